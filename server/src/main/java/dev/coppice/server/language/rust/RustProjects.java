package dev.coppice.server.language.rust;

import com.google.common.collect.Iterables;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Sources;
import dev.coppice.server.language.rust.Manifest.Dependency;
import dev.coppice.server.resolve.ProjectModel;
import dev.coppice.server.resolve.Versions;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the packages outside the workspace as Cargo would offline: at a path, or in the version
 * that {@code Cargo.lock} names, among the vendored, downloaded and checked out ones. Where no lock
 * file says, the newest installed version that fits is taken.
 */
public final class RustProjects implements ProjectModel {
  private static final String MANIFEST = "Cargo.toml";

  /** How far below the top of a Git repository its packages are sought. */
  private static final int LEVELS_IN_CHECKOUT = 3;

  private final Environment environment;
  private final Disk disk;
  private final RustInstallation installation;
  private final Map<Path, Optional<Manifest>> manifests = new ConcurrentHashMap<>();
  private final Map<Path, Optional<LockFile>> locks = new ConcurrentHashMap<>();
  private final Map<List<Object>, List<SourceFile>> downloaded = new ConcurrentHashMap<>();
  private final Map<Path, CrateIndex> indexes = new ConcurrentHashMap<>();

  private RustProjects(Environment environment) {
    this.environment = environment;
    disk = environment.disk();
    installation = new RustInstallation(environment);
  }

  public static RustProjects of(Environment environment) {
    return environment.memo().get(RustProjects.class, () -> new RustProjects(environment));
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    Path real = Objects.requireNonNullElse(disk.real(file), file);
    for (Path at = real.getParent(); at != null; at = at.getParent()) {
      if (isDownloaded(at)) {
        return library(at);
      }
    }
    for (Path root : environment.roots()) {
      Manifest top = file.startsWith(root) ? null : manifestIn(root);
      for (Dependency each :
          top == null
              ? List.<Dependency>of()
              : Iterables.concat(
                  top.dependencies.values(), top.shared.values(), top.patches.values())) {
        Path folder = each.folder();
        if (folder != null && file.startsWith(folder) && disk.isFile(folder.resolve(MANIFEST))) {
          return library(folder);
        }
      }
    }
    return null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {
    reportStandard();
    Packages packages = Packages.of(snapshot);
    packages.all().forEach(manifest -> report(manifest, packages));
  }

  boolean hasStandard() {
    return installation.standard().isPresent();
  }

  /** A crate of the toolchain, such as {@code std}. */
  @Nullable Library standard(String name) {
    Path folder = installation.standard().map(all -> all.resolve(name)).orElse(null);
    if (folder == null) {
      reportStandard();
    }
    return folder != null && disk.isFolder(folder) ? library(folder) : null;
  }

  boolean isStandard(Library library) {
    return installation
        .standard()
        .filter(all -> all.equals(library.root().getParent()))
        .isPresent();
  }

  /** The manifest of an installed package. Those of the toolchain's crates are of no use. */
  @Nullable Manifest manifestOf(Library library) {
    return isStandard(library) ? null : manifestIn(library.root());
  }

  /** The file at the root of a library's crate. */
  Path rootOf(Library library) {
    Manifest manifest = manifestOf(library);
    return manifest == null ? library.root().resolve("src/lib.rs") : manifest.library();
  }

  /** Some files of a library. A downloaded one's never change, so they are looked at once. */
  List<SourceFile> files(Library library, List<Path> paths, Budget budget) {
    List<SourceFile> found = downloaded.get(List.of(library.root(), paths));
    if (found == null) {
      found = environment.files(library, paths, budget);
      // Of a file that cannot be read, each query must be told.
      if (found.size() == paths.stream().filter(disk::isFile).count()
          && isDownloaded(library.root())) {
        downloaded.put(List.of(library.root(), paths), found);
      }
    }
    return found;
  }

  CrateIndex indexOf(Library library, Sources sources, Budget budget) {
    CrateIndex known = indexes.get(library.root());
    if (known == null) {
      known = new CrateIndex(library.root(), rootOf(library), disk, sources, budget);
      indexes.put(library.root(), known);
    }
    return known;
  }

  /** The installed package whose crate a package's code calls by a name. */
  @Nullable Library dependency(Manifest from, String name, Packages packages) {
    Dependency named = from.dependencies.get(name);
    if (named != null) {
      Library found = find(from, name, named, packages);
      if (found == null && packages.holds(from)) {
        report(from, packages);
      }
      return found;
    }
    // A crate may be named otherwise than its package, as md5 in md-5. Only likely ones are read.
    for (Map.Entry<String, Dependency> each : new TreeMap<>(from.dependencies).entrySet()) {
      if (each.getKey().replace("_", "").contains(name.replace("_", ""))) {
        Library found = find(from, each.getKey(), each.getValue(), packages);
        Manifest manifest = found == null ? null : manifestOf(found);
        if (manifest != null && manifest.libraryName().equals(name)) {
          return found;
        }
      }
    }
    return null;
  }

  private @Nullable Library find(Manifest from, String key, Dependency written, Packages packages) {
    boolean own = packages.holds(from);
    Dependency wanted =
        written.inherited()
            ? workspaceOf(from, packages).shared.getOrDefault(key, written)
            : written;
    Dependency patch =
        own
            ? packages.workspaceOf(from).patches.get(Manifest.identifier(wanted.packageName()))
            : null;
    Path folder = wanted.folder() == null && patch != null ? patch.folder() : wanted.folder();
    if (folder != null && disk.isFile(folder.resolve(MANIFEST))) {
      return library(folder);
    }
    // A library is built with the versions of the workspace that uses it.
    for (Manifest user : own ? List.of(from) : packages.all()) {
      LockFile lock = lockAbove(user.folder).orElse(null);
      LockFile.Entry entry = lock == null ? null : lock.entryOf(from);
      LockFile.Entry locked = lock == null || entry == null ? null : lock.locked(entry, wanted);
      if (locked != null || (entry != null && !own)) {
        return locked == null ? null : installed(locked, packages);
      }
    }
    return inRegistries(wanted.packageName(), wanted::accepts);
  }

  private @Nullable Library installed(LockFile.Entry locked, Packages packages) {
    Stream<Path> elsewhere = Stream.empty();
    if (locked.source().isEmpty()) {
      elsewhere =
          packages.all().stream()
              .filter(each -> each.packageName().equals(locked.name()))
              .map(each -> each.folder);
    } else if (locked.source().startsWith("git+")) {
      elsewhere =
          installation.checkoutsOf(locked.source()).stream()
              .flatMap(top -> packagesBelow(top, locked.name()));
    }
    Path folder = elsewhere.findFirst().orElse(null);
    return folder != null ? library(folder) : inRegistries(locked.name(), locked.version()::equals);
  }

  private @Nullable Library inRegistries(String name, Predicate<String> accepted) {
    for (Path registry : installation.registries()) {
      NavigableMap<String, Path> versions = new TreeMap<>(Versions.ORDER);
      for (Path folder : disk.list(registry, name)) {
        String rest = String.valueOf(folder.getFileName()).substring(name.length());
        // Only one vendored version goes without its number.
        Manifest bare = rest.isEmpty() ? manifestIn(folder) : null;
        String version =
            bare != null ? bare.version() : rest.matches("-\\d+\\.\\d.*") ? rest.substring(1) : "";
        if (!version.isEmpty() && accepted.test(version) && disk.isFile(folder.resolve(MANIFEST))) {
          versions.put(version, folder);
        }
      }
      if (!versions.isEmpty()) {
        return library(versions.lastEntry().getValue());
      }
    }
    return null;
  }

  private Stream<Path> packagesBelow(Path top, String name) {
    return Stream.iterate(List.of(top), this::foldersIn)
        .limit(LEVELS_IN_CHECKOUT + 1)
        .flatMap(List::stream)
        .filter(
            folder ->
                Optional.ofNullable(manifestIn(folder))
                    .filter(each -> each.packageName().equals(name))
                    .isPresent());
  }

  private List<Path> foldersIn(List<Path> folders) {
    return folders.stream()
        .flatMap(folder -> disk.list(folder, "").stream())
        .filter(each -> !each.endsWith(".git") && !each.endsWith("src") && disk.isFolder(each))
        .toList();
  }

  private Manifest workspaceOf(Manifest member, Packages packages) {
    Manifest known = packages.holds(member) ? packages.workspaceOf(member) : member;
    for (Path at = member.folder; at != null && !known.isWorkspace(); at = at.getParent()) {
      known = Objects.requireNonNullElse(manifestIn(at), known);
    }
    return known;
  }

  private Optional<LockFile> lockAbove(Path folder) {
    for (Path at = folder; at != null; at = at.getParent()) {
      Path file = at.resolve("Cargo.lock");
      if (disk.isFile(file)) {
        return locks.computeIfAbsent(
            file, unused -> Optional.ofNullable(disk.consult(file)).map(LockFile::new));
      }
    }
    return Optional.empty();
  }

  private @Nullable Manifest manifestIn(Path folder) {
    Path file = folder.resolve(MANIFEST);
    return manifests
        .computeIfAbsent(
            folder,
            unused -> Optional.ofNullable(disk.consult(file)).map(text -> new Manifest(file, text)))
        .orElse(null);
  }

  /** Whether a folder is a crate of the toolchain, or a package that Cargo has put there. */
  private boolean isDownloaded(Path folder) {
    Path parent = folder.getParent();
    return parent != null
        && (installation.standard().filter(parent::equals).isPresent()
            || ((folder.startsWith(installation.checkouts())
                    || installation.registries().contains(parent))
                && disk.isFile(folder.resolve(MANIFEST))));
  }

  private Library library(Path folder) {
    Path real = Objects.requireNonNullElse(disk.real(folder), folder);
    return new Library(String.valueOf(real.getFileName()), real, Language.RUST);
  }

  private void reportStandard() {
    Optional<Path> folder = installation.standard();
    environment.report(
        new LibraryStatus(
            Language.RUST,
            Path.of("rust-src"),
            folder.map(each -> "the standard library in " + each).orElse(""),
            folder.isPresent() ? List.of() : List.of("the sources of Rust's standard library"),
            "rustup component add rust-src"));
  }

  private void report(Manifest manifest, Packages packages) {
    Set<String> found = new TreeSet<>();
    Set<String> missing = new TreeSet<>();
    manifest.dependencies.forEach(
        (key, wanted) -> {
          Library library = find(manifest, key, wanted, packages);
          if (library == null || !packages.holds(library.root())) {
            (library == null ? missing : found).add(wanted.packageName());
          }
        });
    int count = found.size() + missing.size();
    if (count > 0) {
      environment.report(
          new LibraryStatus(
              Language.RUST,
              manifest.folder.resolve(MANIFEST),
              found.isEmpty() ? "" : found.size() + " of " + count + " dependencies",
              List.copyOf(missing),
              "cargo fetch"));
    }
  }
}
