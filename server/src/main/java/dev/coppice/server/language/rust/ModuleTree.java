package dev.coppice.server.language.rust;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.RustFacts.RustForm;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The modules of all crates, found from their roots by {@code mod} declarations. A file that none
 * reaches, being new or declared by a macro, is placed by its path. Immutable once built.
 */
final class ModuleTree {
  private static final List<String> FOLDER_FILES = List.of("mod.rs", "lib.rs", "main.rs");
  private static final List<String> TARGET_FOLDERS =
      List.of("src/bin", "tests", "examples", "benches");

  private record Place(int file, String within) {}

  private record Inclusion(Mod at, SourceFile file) {}

  private final Snapshot layout;
  private final Conditions conditions;
  private final Map<Place, Mod> modules = new HashMap<>();
  private final Queue<Mod> unread = new ArrayDeque<>();
  private final Queue<Inclusion> inclusions = new ArrayDeque<>();
  private boolean hasInclusions;

  /** The roots of libraries, by the name that their package or folder suggests. */
  private final Map<String, Mod> libraries = new HashMap<>();

  ModuleTree(Snapshot layout, Packages packages, Conditions conditions) {
    this.layout = layout;
    this.conditions = conditions;
    for (Manifest manifest : packages.all()) {
      addRoot(layout.file(manifest.library()));
    }
    for (Manifest manifest : packages.all()) {
      for (Path target : manifest.namedTargets()) {
        addRoot(layout.file(target));
      }
    }
    List<SourceFile> rest = new ArrayList<>();
    for (SourceFile file : layout.files(Set.of(Language.RUST))) {
      Manifest manifest = packages.around(file.folder());
      if (isRootByPlace(file, manifest)) {
        addRoot(file);
      } else if (of(file, "") == null) {
        rest.add(file);
      }
      if (file.path().endsWith("lib.rs")) {
        libraries.putIfAbsent(libraryName(file, manifest), at(file, ""));
      }
    }
    // Those that may declare others come first.
    rest.sort(
        Comparator.comparingInt((SourceFile file) -> ownFolder(file).getNameCount())
            .thenComparing(file -> !declaresFiles(file)));
    placeIncluded();
    for (SourceFile file : rest) {
      adopt(file);
      placeIncluded();
    }
  }

  boolean hasInclusions() {
    return hasInclusions;
  }

  /** The path that an {@code include!} names; null if it is none. */
  static @Nullable Path includedPath(SourceFile from, Import include) {
    return PathProbe.joinWritten(from.folder(), include.specifier());
  }

  /** Comes after the {@code mod} declarations, as a build script may include a module's file. */
  private void placeIncluded() {
    while (!inclusions.isEmpty()) {
      Inclusion next = inclusions.remove();
      Mod host = next.at.host();
      if (next.file.id() == host.file.id() || host.included.contains(next.file)) {
        continue;
      }
      hasInclusions = true;
      host.included.add(next.file);
      if (of(next.file, "") == null) {
        add(next.file, next.file.folder(), host, true).isIncluded = true;
        readAll();
      }
    }
  }

  @Nullable Mod of(SourceFile file, String within) {
    return modules.get(new Place(file.id(), within));
  }

  /** The module at a place, or the nearest thing to it for a text that the layout has not seen. */
  Mod at(SourceFile file, String within) {
    Mod known = of(file, within);
    if (known != null) {
      return known;
    }
    Mod outer = within.isEmpty() ? null : at(file, "");
    return new Mod(file, within, file.folder(), outer, false);
  }

  @Nullable Mod library(String name) {
    return libraries.get(name);
  }

  /** The paths at which a {@code mod} declaration's file may be. */
  static List<Path> candidates(Mod parent, Import declaration) {
    Path path = folderOf(parent, declaration);
    if (!declaration.member().isEmpty()) {
      return List.of(path);
    }
    return List.of(path.resolveSibling(path.getFileName() + ".rs"), path.resolve("mod.rs"));
  }

  @Nullable SourceFile fileOf(Mod parent, Import declaration) {
    for (Path path : candidates(parent, declaration)) {
      SourceFile file = layout.file(path);
      if (file != null && file.language() == Language.RUST) {
        return file;
      }
    }
    return null;
  }

  /** What a declaration's name or {@code #[path]} leads to. */
  private static Path folderOf(Mod parent, Import declaration) {
    boolean named = declaration.member().isEmpty();
    Path base = named || !parent.within.isEmpty() ? parent.folder : parent.file.folder();
    String name = declaration.specifier();
    Path path =
        PathProbe.joinWritten(
            base, named ? name.substring(name.startsWith("r#") ? 2 : 0) : declaration.member());
    return path == null ? base : path;
  }

  private static boolean isRootByPlace(SourceFile file, @Nullable Manifest manifest) {
    Path path = file.path();
    if (path.endsWith("lib.rs") || path.endsWith("main.rs")) {
      return true;
    }
    if (manifest == null || path.endsWith("mod.rs")) {
      return false;
    }
    for (String folder : TARGET_FOLDERS) {
      if (file.folder().equals(manifest.folder.resolve(folder))) {
        return true;
      }
    }
    return path.equals(manifest.folder.resolve("build.rs"));
  }

  private static String libraryName(SourceFile root, @Nullable Manifest manifest) {
    if (manifest != null && !manifest.libraryName().isEmpty()) {
      return manifest.libraryName();
    }
    Path folder = root.folder().endsWith("src") ? root.folder().getParent() : root.folder();
    return folder == null ? "" : Manifest.identifier(String.valueOf(folder.getFileName()));
  }

  static Path ownFolder(SourceFile file) {
    return file.path().endsWith("mod.rs") ? file.folder() : file.folder().resolve(file.stem());
  }

  private static boolean declaresFiles(SourceFile file) {
    return file.summary().imports().get().stream().anyMatch(each -> each.is(RustForm.FILE_MODULE));
  }

  private void adopt(SourceFile file) {
    if (of(file, "") != null) {
      return;
    }
    Path folder = ownFolder(file);
    Mod parent = ownerOf(folder.getParent());
    if (parent == null) {
      addRoot(file);
    } else {
      Mod module = add(file, folder, parent, true);
      parent.children.putIfAbsent(
          String.valueOf(folder.getFileName()), new Mod.Child(module, null, false));
      readAll();
    }
  }

  private @Nullable Mod ownerOf(@Nullable Path folder) {
    if (folder == null) {
      return null;
    }
    SourceFile file = layout.file(folder.resolveSibling(folder.getFileName() + ".rs"));
    for (int i = 0; file == null && i < FOLDER_FILES.size(); i++) {
      file = layout.file(folder.resolve(FOLDER_FILES.get(i)));
    }
    return file == null ? null : of(file, "");
  }

  private void addRoot(@Nullable SourceFile file) {
    if (file != null) {
      add(file, file.folder(), null, false);
      readAll();
    }
  }

  private Mod add(SourceFile file, Path folder, @Nullable Mod parent, boolean macroUse) {
    Mod module = of(file, "");
    if (module == null) {
      module = new Mod(file, "", folder, parent, macroUse);
      modules.put(new Place(file.id(), ""), module);
      unread.add(module);
    }
    return module;
  }

  private void readAll() {
    while (!unread.isEmpty()) {
      SourceFile file = unread.remove().file;
      List<Import> imports = file.summary().imports().get();
      Predicate<Import> inactive = conditions.inactiveAmong(file, imports);
      for (Import each : imports) {
        if (each.is(RustForm.FILE_MODULE) || each.is(RustForm.INLINE_MODULE)) {
          declare(at(file, each.within()), each, inactive.test(each));
        } else if (each.is(RustForm.INCLUDE)) {
          Path path = includedPath(file, each);
          SourceFile included = path == null ? null : layout.file(path);
          if (included != null && included.language() == Language.RUST) {
            inclusions.add(new Inclusion(at(file, each.within()), included));
          }
        }
      }
    }
  }

  private void declare(Mod parent, Import declaration, boolean inactive) {
    String name = declaration.specifier();
    boolean macroUse = declaration.is(RustForm.MACRO_USE);
    Mod module;
    if (declaration.is(RustForm.INLINE_MODULE)) {
      String within = parent.within.isEmpty() ? name : parent.within + "::" + name;
      module =
          modules.computeIfAbsent(
              new Place(parent.file.id(), within),
              unused ->
                  new Mod(
                      parent.file, within, folderOf(parent, declaration), parent.host(), macroUse));
    } else {
      SourceFile file = fileOf(parent, declaration);
      if (file == null) {
        return;
      }
      module =
          add(
              file,
              declaration.member().isEmpty() ? ownFolder(file) : file.folder(),
              parent.host(),
              macroUse);
    }
    Mod.Child rival = parent.host().children.get(name);
    if (rival == null || (rival.inactive() && !inactive)) {
      parent.host().children.put(name, new Mod.Child(module, declaration, inactive));
    }
  }
}
