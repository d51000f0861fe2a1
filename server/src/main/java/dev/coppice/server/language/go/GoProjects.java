package dev.coppice.server.language.go;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.go.ModuleFile.Release;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.ProjectModel;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the packages outside the workspace as the go command would: in GOROOT, in a {@code vendor}
 * folder that is not indexed, in a replacement, in the module cache, or without modules in GOPATH.
 */
public final class GoProjects implements ProjectModel {
  /** A library's package. */
  record Located(Library library, Path folder) {}

  private static final String STANDARD = "the Go standard library";
  private static final Pattern IMPORT_PATH =
      Pattern.compile("[^./\\\\][^/\\\\]*+(?:/[^./\\\\][^/\\\\]*+)*+");

  private final Environment environment;
  private final Disk disk;
  private final Supplier<GoInstallation> installation;
  private final Map<List<Object>, FileTable> tables = new ConcurrentHashMap<>();

  private GoProjects(Environment environment) {
    this.environment = environment;
    disk = environment.disk();
    installation = Suppliers.memoize(() -> new GoInstallation(environment));
  }

  public static GoProjects of(Environment environment) {
    return environment.memo().get(GoProjects.class, () -> new GoProjects(environment));
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    GoInstallation go = installation.get();
    Path real = Objects.requireNonNullElse(disk.real(file), file);
    if (go.standard != null && real.startsWith(go.standard)) {
      return library(STANDARD, go.standard);
    }
    for (Path at = real.getParent(); at != null; at = at.getParent()) {
      String name = String.valueOf(at.getFileName());
      if (at.startsWith(go.moduleCache) && name.contains("@")) {
        return name.startsWith("toolchain@") ? library(STANDARD, at.resolve("src")) : cached(at);
      }
      if (name.equals("vendor") && disk.isFile(at.resolve("modules.txt"))) {
        return library("vendor", at);
      }
    }
    for (Path root : environment.roots()) {
      for (Path manifest : List.of(root.resolve("go.work"), root.resolve("go.mod"))) {
        ModuleFile parsed =
            new ModuleFile(manifest, Objects.requireNonNullElse(disk.consult(manifest), ""));
        for (Path folder : Iterables.concat(parsed.replaced.values(), parsed.used)) {
          if (file.startsWith(folder) && !file.startsWith(root) && isModule(folder)) {
            return replacement(folder);
          }
        }
      }
      if (file.startsWith(root)) {
        return null;
      }
    }
    return inGopath().filter(each -> file.startsWith(each.root())).findFirst().orElse(null);
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {
    standard(snapshot);
    GoModules all = GoModules.of(snapshot);
    for (ModuleFile module : all.modules.values()) {
      // The go command ignores the modules that are a test's data.
      if (!("/" + snapshot.relative(module.file)).contains("/testdata/")) {
        all.buildList(module.folder).ifPresent(list -> report(module, list, all));
      }
    }
  }

  /** The standard library, if a toolchain is installed. */
  @Nullable Library standard(Snapshot snapshot) {
    GoInstallation go = installation.get();
    GoModules all = GoModules.of(snapshot);
    Path sources = null;
    for (ModuleFile each : Iterables.concat(all.workspaces.values(), all.modules.values())) {
      sources = sources != null ? sources : go.downloaded(each.toolchain);
    }
    sources = sources != null ? sources : go.standard;
    environment.report(
        new LibraryStatus(
            Language.GO,
            Path.of("GOROOT"),
            sources == null ? "" : "the standard library in " + sources,
            sources == null ? List.of(STANDARD) : List.of(),
            "install Go, or set GOROOT"));
    return sources == null ? null : library(STANDARD, sources);
  }

  /** The library's package that a file means by an import path. */
  @Nullable Located locate(
      Snapshot snapshot, SourceFile from, String path, @Nullable Library standard) {
    if (!IMPORT_PATH.matcher(path).matches()) {
      return null;
    }
    Library own = from.library();
    if (own != null && isStandard(own)) {
      Located found = in(own, path);
      return found != null ? found : in(own, "vendor/" + path);
    }
    boolean hasHost = Splitter.on('/').split(path).iterator().next().contains(".");
    Located found = standard == null || hasHost ? null : in(standard, path);
    GoModules all = GoModules.of(snapshot);
    List<BuildList> lists = found == null ? buildLists(all, from) : List.of();
    for (BuildList list : lists) {
      found = found != null ? found : inModules(list, path);
    }
    if (found == null && lists.isEmpty()) {
      return inGopath()
          .map(each -> in(each, path))
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(null);
    }
    ModuleFile module =
        found == null && own == null ? Nearness.above(all.modules, from.folder()) : null;
    if (module != null && hasHost) {
      report(module, lists.get(0), all);
    }
    return found;
  }

  static boolean isStandard(Library library) {
    return library.name().equals(STANDARD);
  }

  /** The name of a package. Reads its files only until one that is built tells. */
  String nameOf(Located where, Budget budget) {
    String name = "";
    for (Path path : sources(where.folder)) {
      SourceFile file = environment.file(where.library, path, budget);
      if (file != null) {
        name = file.summary().packageName();
        if (!name.isEmpty() && !name.equals("main") && !Build.isIgnored(file.unit())) {
          break;
        }
      }
    }
    return name;
  }

  /** The files of a package whose names allow them in a build. */
  FileTable files(Located where, Build build, Budget budget) {
    List<Object> key = List.of(where.folder, build.system(), build.processor());
    FileTable known = tables.get(key);
    // Only a replacement's files and the like may be edited.
    if (known != null
        && (isStandard(where.library) || where.folder.startsWith(installation.get().moduleCache))) {
      return known;
    }
    List<Path> paths = new ArrayList<>(sources(where.folder));
    paths.removeIf(path -> !build.allows(path, budget));
    List<SourceFile> files = environment.files(where.library, paths, budget);
    FileTable table = known != null && known.files().equals(files) ? known : new FileTable(files);
    if (files.size() == paths.size()) { // Else each query must be told what is left out.
      tables.put(key, table);
    }
    return table;
  }

  /** A library is built with the versions of the workspace's module that uses it. */
  private List<BuildList> buildLists(GoModules all, SourceFile from) {
    Library library = from.library();
    List<BuildList> lists = new ArrayList<>();
    if (!installation.get().usesModules()) {
      return lists;
    }
    if (library == null) {
      ModuleFile module = Nearness.above(all.modules, from.folder());
      return module == null ? lists : all.buildList(module.folder).stream().toList();
    }
    all.modules.keySet().forEach(folder -> all.buildList(folder).ifPresent(lists::add));
    Optional<BuildList> own = all.buildList(library.root());
    if (lists.size() > 1) {
      lists.sort(Comparator.comparing(list -> !uses(list, library)));
    }
    own.ifPresent(lists::add);
    return lists;
  }

  private static boolean uses(BuildList list, Library library) {
    int at = library.name().indexOf('@');
    Release release = at < 0 ? null : list.releaseOf(library.name().substring(0, at), true);
    return library.root().equals(list.vendor)
        || (release != null && release.toString().equals(library.name()));
  }

  /** Of the modules whose paths start an import path, the longest that has the package. */
  private @Nullable Located inModules(BuildList list, String path) {
    Located found = in(library("vendor", list.vendor), path);
    for (boolean listed : List.of(true, false)) {
      for (int end = path.length();
          found == null && end > 0;
          end = path.lastIndexOf('/', end - 1)) {
        Library module = module(list, path.substring(0, end), listed);
        found = module == null ? null : in(module, "." + path.substring(end));
      }
    }
    return found;
  }

  private @Nullable Library module(BuildList list, String module, boolean listed) {
    Path folder = list.folderOf(module);
    if (folder != null) {
      return isModule(folder) ? replacement(folder) : null;
    }
    Release release = list.releaseOf(module, listed);
    folder = release == null ? null : installation.get().folderOf(release);
    return folder == null ? null : cached(folder);
  }

  private void report(ModuleFile module, BuildList list, GoModules all) {
    Set<String> wanted = new LinkedHashSet<>(module.required.keySet());
    wanted.removeAll(module.indirect);
    ModuleFile workspace = all.workspaceOf(module);
    if (workspace != null) {
      all.membersOf(workspace).forEach(member -> wanted.remove(member.path));
    }
    boolean vendored = disk.isFile(list.vendor.resolve("modules.txt"));
    List<String> missing =
        wanted.stream().filter(each -> !vendored && module(list, each, true) == null).toList();
    int count = wanted.size() - missing.size();
    Path place = vendored ? list.vendor : installation.get().moduleCache;
    String found =
        count == 0 ? "" : count + " of " + wanted.size() + " required modules in " + place;
    if (!wanted.isEmpty()) {
      environment.report(
          new LibraryStatus(Language.GO, module.file, found, missing, "go mod download"));
    }
  }

  private @Nullable Located in(Library library, String below) {
    Path folder = PathProbe.join(library.root(), below);
    // The files that are read have their real paths, and a package is known by its folder.
    Path real = folder == null ? null : disk.real(folder);
    return real == null || sources(real).isEmpty() ? null : new Located(library, real);
  }

  private List<Path> sources(Path folder) {
    return disk.list(folder, "").stream().filter(GoResolver::isImported).toList();
  }

  private boolean isModule(Path folder) {
    return disk.isFile(folder.resolve("go.mod"));
  }

  private Stream<Library> inGopath() {
    return installation.get().gopath.stream().map(each -> library("GOPATH", each.resolve("src")));
  }

  private Library cached(Path folder) {
    String escaped =
        installation.get().moduleCache.relativize(folder).toString().replace('\\', '/');
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < escaped.length(); i++) {
      boolean capital = escaped.charAt(i) == '!' && i + 1 < escaped.length();
      name.append(capital ? Character.toUpperCase(escaped.charAt(++i)) : escaped.charAt(i));
    }
    return library(name.toString(), folder);
  }

  private static Library replacement(Path folder) {
    return library(String.valueOf(folder.getFileName()), folder);
  }

  private static Library library(String name, Path root) {
    return new Library(name, root, Language.GO);
  }
}
