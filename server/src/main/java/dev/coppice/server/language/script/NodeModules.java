package dev.coppice.server.language.script;

import com.google.gson.JsonObject;
import dev.coppice.server.index.Disk;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the file that {@code tsc} takes for a module in {@code node_modules}. It looks only at the
 * disk and at package.json files, and parses no source. Safe for all threads.
 */
final class NodeModules {
  static final String FOLDER = "node_modules";

  private static final Pattern COMPARISON =
      Pattern.compile("([<>]=?)\\s*(\\d{1,4})(?:\\.(\\d{1,4}))?");
  private static final List<String> TYPED = List.of(".ts", ".tsx", ".d.ts");
  private static final List<String> UNTYPED = List.of(".js", ".jsx", ".mjs", ".cjs");

  /**
   * How a module is asked for.
   *
   * @param conditions those that hold in a package's exports
   * @param prefersMain whether {@code exports} counts only where nothing else leads to a file
   * @param typed whether types are sought, or else JavaScript
   */
  record Mode(Set<String> conditions, boolean prefersMain, boolean typed) {
    Mode untyped() {
      return new Mode(conditions, prefersMain, false);
    }

    private boolean holds(String condition) {
      return condition.equals("types") ? typed : conditions.contains(condition);
    }
  }

  private final Disk disk;
  private final Map<Path, Optional<PackageJson>> manifests = new ConcurrentHashMap<>();
  private final Map<List<Object>, Optional<Path>> answers = new ConcurrentHashMap<>();

  private final Map<Path, List<Path>> stores = new ConcurrentHashMap<>();

  NodeModules(Disk disk) {
    this.disk = disk;
  }

  @Nullable PackageJson manifest(Path folder) {
    return manifests
        .computeIfAbsent(
            folder,
            unused ->
                Optional.ofNullable(JsonFile.read(disk, folder.resolve("package.json")))
                    .map(PackageJson::new))
        .orElse(null);
  }

  /** The package.json of a folder or of the nearest one above. */
  @Nullable PackageJson around(Path folder) {
    for (Path at = folder; at != null; at = at.getParent()) {
      if (disk.isFile(at.resolve("package.json"))) {
        return manifest(at);
      }
    }
    return null;
  }

  /** The {@code node_modules} folders that a folder sees, nearest first. */
  List<Path> stores(Path folder) {
    return stores.computeIfAbsent(folder, this::findStores);
  }

  private List<Path> findStores(Path folder) {
    List<Path> found = new ArrayList<>();
    for (Path at = folder; at != null; at = at.getParent()) {
      if (!at.endsWith(FOLDER) && disk.isFolder(at.resolve(FOLDER))) {
        found.add(at.resolve(FOLDER));
      }
    }
    return found;
  }

  /** The real folder of the package that a name means in a folder. */
  @Nullable Path installed(String name, Path folder) {
    return first(stores(folder), store -> packageIn(store, name));
  }

  /** The real path of the file that a specifier means in a folder. */
  @Nullable Path resolve(String specifier, Path folder, Mode mode) {
    List<Object> key = List.of(specifier, folder, mode.conditions, mode.prefersMain, mode.typed);
    Optional<Path> known = answers.get(key);
    if (known == null) {
      known = Optional.ofNullable(find(specifier, folder, mode)).map(disk::real);
      answers.put(key, known);
    }
    return known.orElse(null);
  }

  /** The file that a path means: with an ending left out or as emitted, or as a folder. */
  @Nullable Path at(Path path, Mode mode) {
    Path found = file(path, mode);
    PackageJson owner = found == null && disk.isFolder(path) ? manifest(path) : null;
    if (owner != null) {
      found = first(owner.entries(), entry -> fileOrIndex(owner.resolve(entry), mode));
    }
    return found != null ? found : file(path.resolve("index"), mode);
  }

  private @Nullable Path find(String specifier, Path folder, Mode mode) {
    if (Specifiers.isRelative(specifier)) {
      Path path = Specifiers.resolve(folder, specifier);
      boolean isFolder = specifier.endsWith("/") || specifier.endsWith(".");
      return at(isFolder ? path.resolve("index") : path, mode);
    }
    if (specifier.startsWith("#")) {
      PackageJson owner = around(folder);
      return owner == null
          ? null
          : first(owner.imported(specifier, mode::holds), to -> file(owner.resolve(to), mode));
    }
    String name = Specifiers.packageOf(specifier);
    String subpath = "." + specifier.substring(name.length());
    List<String> names = mode.typed ? List.of(name, typesPackage(name)) : List.of(name);
    for (Path store : stores(folder)) {
      for (String each : names) {
        Path root = packageIn(store, each);
        Path found = root == null ? null : inPackage(root, subpath, mode);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  /** The types of {@code @a/b} are {@code @types/a__b}. */
  private static String typesPackage(String name) {
    return "@types/" + (name.startsWith("@") ? name.substring(1).replace("/", "__") : name);
  }

  private @Nullable Path packageIn(Path store, String name) {
    Path path = Specifiers.resolve(store, name);
    boolean inside = path.startsWith(store) && !path.equals(store);
    return inside && disk.isFolder(path) ? disk.real(path) : null;
  }

  private @Nullable Path inPackage(Path root, String subpath, Mode mode) {
    PackageJson owner = manifest(root);
    if (owner == null) {
      return at(Specifiers.resolve(root, subpath), mode);
    }
    Path plain = owner.hasExports() && !mode.prefersMain ? null : byPath(owner, subpath, mode);
    return plain != null
        ? plain
        : first(owner.exported(subpath, mode::holds), target -> file(owner.resolve(target), mode));
  }

  /** Enters a package without its exports, through its {@code typesVersions} if it has any. */
  private @Nullable Path byPath(PackageJson owner, String subpath, Mode mode) {
    List<String> written = new ArrayList<>(subpath.equals(".") ? owner.entries() : List.of());
    written.add(subpath.equals(".") ? "index" : subpath);
    JsonObject table = mode.typed ? typesVersion(owner) : new JsonObject();
    List<String> places = new ArrayList<>();
    for (String each : written) {
      Specifiers.Match match = Specifiers.match(table, each.replaceFirst("^\\./", ""));
      if (match != null) {
        JsonFile.strings(table.get(match.key())).forEach(to -> places.add(match.fill(to)));
      }
      places.add(each);
    }
    return first(places, place -> at(owner.resolve(place), mode));
  }

  /** The first table of {@code typesVersions} whose range admits the installed TypeScript. */
  private JsonObject typesVersion(PackageJson owner) {
    JsonObject ranges = JsonFile.object(owner.file().root(), "typesVersions");
    for (String range : ranges.keySet()) {
      if (admits(range, compilerVersion(owner.folder()))) {
        return JsonFile.object(ranges, range);
      }
    }
    return new JsonObject();
  }

  /** Without an installed compiler, one that is newer than any. */
  private int compilerVersion(Path folder) {
    Path root = installed(ScriptProjects.COMPILER, folder);
    PackageJson compiler = root == null ? null : manifest(root);
    Matcher version = COMPARISON.matcher(compiler == null ? "" : ">" + compiler.field("version"));
    return version.find() ? versionOf(version) : Integer.MAX_VALUE;
  }

  private static boolean admits(String range, int version) {
    boolean admitted = true;
    for (Matcher each = COMPARISON.matcher(range); each.find(); ) {
      int order = Integer.compare(version, versionOf(each));
      String sign = each.group(1);
      admitted &= order == 0 ? sign.endsWith("=") : sign.startsWith(order < 0 ? "<" : ">");
    }
    return admitted;
  }

  /** The major and the minor version as one number. */
  private static int versionOf(Matcher comparison) {
    String minor = Objects.requireNonNullElse(comparison.group(3), "0");
    return Integer.parseInt(comparison.group(2)) * 10_000 + Integer.parseInt(minor);
  }

  private @Nullable Path fileOrIndex(Path path, Mode mode) {
    Path found = file(path, mode);
    return found != null ? found : file(path.resolve("index"), mode);
  }

  private @Nullable Path file(Path path, Mode mode) {
    String text = path.toString();
    List<String> names = new ArrayList<>(ModuleFiles.sourcesOf(text));
    (mode.typed ? TYPED : UNTYPED).forEach(ending -> names.add(text + ending));
    for (String name : names) {
      Language language = Language.ofFileName(name);
      boolean fits =
          mode.typed
              ? language == Language.TYPESCRIPT || language == Language.TSX
              : language != null && language.isKin(Language.TYPESCRIPT);
      if (fits && disk.isFile(Path.of(name))) {
        return Path.of(name);
      }
    }
    return null;
  }

  private static <T> @Nullable Path first(List<T> candidates, Function<T, @Nullable Path> find) {
    return ModuleFiles.first(candidates, find);
  }
}
