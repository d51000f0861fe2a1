package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The libraries' crates as one binder sees them. A crate has no tree of modules, as that would take
 * all of its files: a module's file is read when a path names it, and a file's place says whose
 * module it is.
 */
final class LibraryCrates {
  private static final List<String> STANDARD = List.of("core", "alloc", "std");

  private final Binder binder;

  private final RustProjects projects;
  private final Packages packages;
  private final Map<List<Object>, Mod> modules = new HashMap<>();
  private final Map<List<Object>, Optional<SourceFile>> crates = new HashMap<>();
  private final Map<List<Object>, List<SourceFile>> batches = new HashMap<>();

  LibraryCrates(Binder binder) {
    this.binder = binder;
    projects = RustProjects.of(binder.snapshot().environment());
    packages = Packages.of(binder.snapshot());
  }

  /** The library that a file belongs to, unless it is the workspace's or a stub. */
  static @Nullable Library of(SourceFile file) {
    return file.isStub() ? null : file.library();
  }

  static boolean holds(Decl decl) {
    return of(decl.file()) != null;
  }

  boolean hasStandard() {
    return projects.hasStandard();
  }

  boolean isStandard(Decl decl) {
    Library library = of(decl.file());
    return library != null && projects.isStandard(library);
  }

  /** The root file of the installed crate that a crate's code calls by a name. */
  @Nullable SourceFile crate(Mod from, String name) {
    SourceFile root = from.root.file;
    return crates
        .computeIfAbsent(
            List.of(root, name),
            unused -> Optional.ofNullable(dependency(root, name)).map(this::rootOf))
        .orElse(null);
  }

  /** The package that a library's crate means by a name, installed or not; else empty. */
  String packageNamed(Mod from, String name) {
    Library own = of(from.file);
    Manifest manifest = own == null ? null : projects.manifestOf(own);
    Manifest.Dependency listed = manifest == null ? null : manifest.dependencies.get(name);
    return listed != null ? listed.packageName() : ModulePaths.STANDARD.contains(name) ? name : "";
  }

  /** The module that a library's file is, or one that is written in it. */
  Mod moduleAt(Library library, SourceFile file, String within) {
    Mod known = modules.get(List.of(file, within));
    if (known == null) {
      known = within.isEmpty() ? placed(library, file) : inline(library, file, within);
      modules.put(List.of(file, within), known);
    }
    return known;
  }

  /** The file that a {@code mod} declaration in a library leads to. */
  @Nullable SourceFile fileOf(Library library, Mod parent, Import declaration) {
    List<Path> paths = new ArrayList<>(ModuleTree.candidates(parent, declaration));
    // A file that a #[path] names has its modules beside it.
    paths.addAll(
        ModuleTree.candidates(
            new Mod(parent.file, parent.within, parent.file.folder(), null, false), declaration));
    return firstOf(library, paths);
  }

  boolean hasRootedUses(Library library) {
    Manifest manifest = projects.manifestOf(library);
    return manifest != null && manifest.hasRootedUses(manifest);
  }

  /** The files of a library that may define a macro. */
  List<SourceFile> definingMacro(Library library, String name) {
    return read(library, indexOf(library).definingMacro(name));
  }

  /** The files that may extend a library's type. Those of the toolchain extend each other's. */
  List<FileTable> extending(Decl type) {
    Library own = of(type.file());
    return own != null && !projects.isStandard(own)
        ? List.of(new FileTable(read(own, indexOf(own).extending(type.name(), type.file().path()))))
        : extendingStandard(type.name(), type.file());
  }

  /** The toolchain's files that may extend a type, which is built in if the stubs declare it. */
  List<FileTable> extendingStandard(String name, SourceFile declaring) {
    Library own = of(declaring);
    int first = own == null ? 0 : Math.max(0, STANDARD.indexOf(own.name()));
    List<SourceFile> found = new ArrayList<>(own == null ? List.of() : List.of(declaring));
    for (String crate :
        hasStandard() ? STANDARD.subList(first, STANDARD.size()) : List.<String>of()) {
      Library library = projects.standard(crate);
      if (library != null) {
        found.addAll(read(library, indexOf(library).extending(name, declaring.path())));
      }
    }
    return found.isEmpty() ? List.of() : List.of(new FileTable(found));
  }

  /** The files of a trait's own crate that may implement it for a type. */
  List<SourceFile> implementing(Decl trait, String type) {
    Library library = of(trait.file());
    return library == null
        ? List.of()
        : read(library, indexOf(library).implementing(trait.name(), type));
  }

  private @Nullable Library dependency(SourceFile from, String name) {
    Library own = of(from);
    Manifest manifest =
        from.isStub()
            ? null
            : own == null ? packages.around(from.folder()) : projects.manifestOf(own);
    if (ModulePaths.STANDARD.contains(name)
        && (manifest == null || !manifest.dependencies.containsKey(name))) {
      return projects.standard(name);
    }
    return manifest == null ? null : projects.dependency(manifest, name, packages);
  }

  /** A library may depend on a package of the workspace, where that patches it. */
  private @Nullable SourceFile rootOf(Library library) {
    Path path = projects.rootOf(library);
    SourceFile indexed = binder.snapshot().file(path);
    return indexed != null ? indexed : firstOf(library, List.of(path));
  }

  private Mod inline(Library library, SourceFile file, String within) {
    int split = within.lastIndexOf("::");
    Mod parent = moduleAt(library, file, split < 0 ? "" : within.substring(0, split));
    Path folder = PathProbe.join(parent.folder, within.substring(split < 0 ? 0 : split + 2));
    return new Mod(file, within, Objects.requireNonNullElse(folder, parent.folder), parent, false);
  }

  /** A file's parent is the nearest one that owns a folder around it, or a module in that. */
  private Mod placed(Library library, SourceFile file) {
    Path rootPath = projects.rootOf(library);
    SourceFile root = firstOf(library, List.of(rootPath));
    if (root == null || root == file) {
      return new Mod(file, "", file.folder(), null, false);
    }
    Path folder = ModuleTree.ownFolder(file);
    List<String> passed = new ArrayList<>();
    SourceFile owner = null;
    for (Path at = folder.getParent();
        owner == null && at != null && at.startsWith(root.folder());
        at = at.getParent()) {
      owner =
          at.equals(root.folder())
              ? root
              : firstOf(
                  library,
                  List.of(at.resolveSibling(at.getFileName() + ".rs"), at.resolve("mod.rs")));
      if (owner == null) {
        passed.add(0, String.valueOf(at.getFileName()));
      }
    }
    // Only links can make a file its own ancestor.
    boolean above =
        owner != null && ModuleTree.ownFolder(owner).getNameCount() < folder.getNameCount();
    owner = owner != null && above ? owner : root;
    boolean written =
        !passed.isEmpty()
            && binder.unit(owner).root().declared(passed.get(0)).stream()
                .anyMatch(decl -> decl.kind() == Kind.MODULE && !decl.has(Flag.BODILESS));
    return new Mod(
        file,
        "",
        folder,
        moduleAt(library, owner, written ? String.join("::", passed) : ""),
        false);
  }

  private CrateIndex indexOf(Library library) {
    return projects.indexOf(library, binder.snapshot().sources(), binder.budget());
  }

  private List<SourceFile> read(Library library, List<Path> paths) {
    return paths.isEmpty()
        ? List.of()
        : batches.computeIfAbsent(
            List.of(library.root(), paths),
            unused -> projects.files(library, paths, binder.budget()));
  }

  private @Nullable SourceFile firstOf(Library library, List<Path> paths) {
    for (Path path : paths) {
      List<SourceFile> found = read(library, List.of(path));
      if (!found.isEmpty()) {
        return found.get(0);
      }
    }
    return null;
  }
}
