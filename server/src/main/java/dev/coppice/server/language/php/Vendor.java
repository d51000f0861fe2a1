package dev.coppice.server.language.php;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import com.google.common.io.MoreFiles;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.PhpFacts.PhpForm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The packages that Composer installed for one project, and which of their files may declare a
 * name. It parses no PHP, and reads each map only once a name needs it. Thread-safe.
 */
final class Vendor {
  /** The package that declares PHP's own classes and functions, and its map of them. */
  private static final String BUILT_INS = "jetbrains/phpstorm-stubs";

  private static final String BUILT_INS_MAP = "PhpStormStubsMap.php";

  private final Environment environment;
  private final Disk disk;
  private final Path folder;

  /** By their real roots. */
  private final Map<Path, Library> libraries = new HashMap<>();

  private final Autoload autoload = new Autoload();
  private final Supplier<NameMap> classMap;
  private final Supplier<NameMap> builtIns;
  private final Supplier<NameMap> preloaded;
  private final LibraryStatus status;

  Vendor(Environment environment, JsonFile manifest) {
    this.environment = environment;
    disk = environment.disk();
    folder = vendorFolder(manifest);
    JsonFile lock = JsonFile.read(disk, manifest.path().resolveSibling("composer.lock"));
    JsonFile installed = JsonFile.read(disk, folder.resolve("composer/installed.json"));
    // Composer 1 wrote its list in another form; the lock file says the same.
    List<JsonObject> listed = packagesIn(installed);
    Set<String> missing = wanted(manifest, lock);
    for (JsonObject each : listed.isEmpty() ? packagesIn(lock) : listed) {
      if (add(each) || JsonFile.string(each, "type").equals("metapackage")) {
        missing.remove(JsonFile.string(each, "name"));
      }
    }
    if (lock != null && lock.problem() != null) {
      missing.add("a readable composer.lock");
    }
    String found =
        libraries.isEmpty() ? "no packages" : libraries.size() + " packages in " + folder;
    status =
        new LibraryStatus(
            Language.PHP, manifest.path(), found, List.copyOf(missing), "composer install");
    classMap =
        Suppliers.memoize(
            () -> NameMap.ofTable(disk, folder.resolve("composer/autoload_classmap.php"), folder));
    Path stubs = folder.resolve(BUILT_INS);
    builtIns = Suppliers.memoize(() -> NameMap.ofTable(disk, stubs.resolve(BUILT_INS_MAP), stubs));
    preloaded =
        Suppliers.memoize(
            () -> NameMap.ofSources(disk, autoload.files(), file -> libraryOf(file) != null));
  }

  /** The packages that a lock file or a list of installed ones describes. */
  static List<JsonObject> packagesIn(@Nullable JsonFile file) {
    List<JsonObject> packages = new ArrayList<>();
    for (String key : List.of("packages", "packages-dev")) {
      if (file != null && file.root().get(key) instanceof JsonArray list) {
        Iterables.addAll(packages, Iterables.filter(list, JsonObject.class));
      }
    }
    return packages;
  }

  LibraryStatus status() {
    return status;
  }

  boolean isEmpty() {
    return libraries.isEmpty();
  }

  /** The package that holds a real path. */
  @Nullable Library libraryOf(Path file) {
    Path at = file;
    while (at != null && !libraries.containsKey(at)) {
      at = at.getParent();
    }
    return libraries.get(at);
  }

  /** The real paths of the files that may declare a fully qualified name, the likeliest first. */
  List<Path> candidates(PhpForm form, String name) {
    Set<Path> found = new LinkedHashSet<>(existing(builtIns.get().files(name)));
    if (form == PhpForm.CLASS) {
      found.addAll(existing(autoload.classPaths(name)));
      if (found.isEmpty()) {
        found.addAll(existing(classMap.get().files(name)));
      }
    }
    if (form != PhpForm.CLASS || found.isEmpty()) {
      found.addAll(preloaded.get().files(name.substring(name.lastIndexOf('\\') + 1)));
    }
    return List.copyOf(found);
  }

  boolean hasNamespace(String name) {
    int last = name.lastIndexOf('\\') + 1;
    return autoload.innerNamespaces(name.substring(0, last)).anyMatch(name.substring(last)::equals)
        || !folders(name + "\\").isEmpty();
  }

  /** What may be declared in a namespace, whose name is empty or ends in a backslash. */
  List<String> namesIn(String namespace, Predicate<String> wanted) {
    Stream<String> files =
        folders(namespace).stream()
            .flatMap(each -> disk.list(each, "").stream())
            .map(MoreFiles::getNameWithoutExtension);
    return Streams.concat(
            files,
            autoload.innerNamespaces(namespace),
            classMap.get().namesIn(namespace),
            builtIns.get().namesIn(namespace),
            namespace.isEmpty() ? preloaded.get().namesIn("") : Stream.empty())
        .filter(wanted)
        .distinct()
        .sorted()
        .toList();
  }

  /** Parses those of some files that lie in a package, side by side within each package. */
  List<SourceFile> read(List<Path> paths, Budget budget) {
    return environment.files(paths, this::libraryOf, budget);
  }

  private List<Path> folders(String namespace) {
    return existing(autoload.folders(namespace)).stream()
        .filter(each -> disk.isFolder(each) && libraryOf(each) != null)
        .toList();
  }

  private List<Path> existing(List<Path> paths) {
    return paths.stream().map(disk::real).filter(Objects::nonNull).toList();
  }

  private Path vendorFolder(JsonFile manifest) {
    String configured = JsonFile.string(JsonFile.object(manifest.root(), "config"), "vendor-dir");
    String written = environment.host().variables().getOrDefault("COMPOSER_VENDOR_DIR", configured);
    Path chosen = written.isEmpty() ? null : PathProbe.joinWritten(manifest.folder(), written);
    return chosen == null ? manifest.folder().resolve("vendor") : chosen;
  }

  /** The locked packages; without a lock, the required ones. PHP and its extensions are none. */
  private static Set<String> wanted(JsonFile manifest, @Nullable JsonFile lock) {
    Set<String> names = new TreeSet<>();
    packagesIn(lock).forEach(each -> names.add(JsonFile.string(each, "name")));
    if (lock == null) {
      names.addAll(JsonFile.object(manifest.root(), "require").keySet());
      names.addAll(JsonFile.object(manifest.root(), "require-dev").keySet());
    }
    names.removeIf(name -> !name.contains("/"));
    return names;
  }

  /** Takes in a package, if it is on the disk. */
  private boolean add(JsonObject described) {
    String name = JsonFile.string(described, "name");
    String place = JsonFile.string(described, "install-path");
    Path written = PathProbe.joinWritten(folder, place.isEmpty() ? name : "composer/" + place);
    Path root = written == null || name.isEmpty() ? null : disk.real(written);
    if (root == null || !isPackage(root, name)) {
      return false;
    }
    String version = JsonFile.string(described, "version");
    libraries.put(root, new Library((name + " " + version).strip(), root, Language.PHP));
    autoload.add(root, JsonFile.object(described, "autoload"));
    return true;
  }

  /** A workspace may name any folder, so one outside it must itself say that it is that package. */
  private boolean isPackage(Path root, String name) {
    if (environment.roots().stream().anyMatch(root::startsWith)) {
      return disk.isFolder(root);
    }
    JsonFile own = JsonFile.read(disk, root.resolve("composer.json"));
    return own != null && JsonFile.string(own.root(), "name").equalsIgnoreCase(name);
  }
}
