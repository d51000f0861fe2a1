package dev.coppice.server.language.rust;

import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.TomlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** One {@code Cargo.toml}. Of a broken one, whatever parsed is still used. Immutable. */
final class Manifest {
  private static final Pattern SERIES = Pattern.compile("[\\s^~=]*(0\\.\\d+|\\d+)");

  private static final List<String> DEPENDENCY_TABLES =
      List.of(
          "dependencies",
          "dev-dependencies",
          "build-dependencies",
          "dev_dependencies",
          "build_dependencies");

  /**
   * An entry of a dependency table.
   *
   * @param renamed whether its key, and not its library's name, is what code calls it
   * @param inherited whether the workspace's entry of that key says the rest
   * @param requirement the versions that it asks for, or empty
   */
  record Dependency(
      String packageName,
      @Nullable Path folder,
      boolean renamed,
      boolean inherited,
      String requirement) {
    /** Whether a version is compatible with the first one that the requirement names. */
    boolean accepts(String version) {
      Matcher series = SERIES.matcher(requirement);
      return !series.lookingAt() || version.startsWith(series.group(1) + ".");
    }
  }

  final Path folder;
  final @Nullable Problem problem;

  /** Each by its key, with underscores for hyphens. */
  final Map<String, Dependency> dependencies = new HashMap<>();

  final Map<String, Dependency> shared = new HashMap<>();
  final Map<String, Dependency> patches = new HashMap<>();

  private final TomlTable toml;

  Manifest(Path file, String text) {
    folder = Objects.requireNonNullElse(file.getParent(), file);
    TomlFile parsed = TomlFile.parse(file, text);
    toml = parsed.table();
    problem = parsed.problem();
    List<Object> holders = entries(value("target"));
    holders.add(toml);
    for (Object holder : holders) {
      DEPENDENCY_TABLES.forEach(table -> read(at(holder, table), dependencies));
    }
    read(value("workspace", "dependencies"), shared);
    entries(value("patch")).forEach(registry -> read(registry, patches));
  }

  static String identifier(String packageName) {
    return packageName.replace('-', '_');
  }

  boolean isWorkspace() {
    return value("workspace") instanceof TomlTable;
  }

  /** The workspace's folder, where the package names one. */
  @Nullable Path workspaceFolder() {
    return pathOf(value("package", "workspace"));
  }

  String packageName() {
    return value("package", "name") instanceof String name ? name : "";
  }

  /** Empty where it is the workspace's. */
  String version() {
    return value("package", "version") instanceof String version ? version : "";
  }

  String libraryName() {
    return identifier(value("lib", "name") instanceof String name ? name : packageName());
  }

  Path library() {
    return Objects.requireNonNullElse(pathOf(value("lib", "path")), folder.resolve("src/lib.rs"));
  }

  /** Whether paths in {@code use} start at the crate's root, as they did before 2018. */
  boolean hasRootedUses(Manifest workspace) {
    Object edition = value("package", "edition");
    edition =
        edition instanceof TomlTable
            ? Objects.requireNonNullElse(
                workspace.value("workspace", "package", "edition"), edition)
            : edition;
    return edition == null ? problem == null && !packageName().isEmpty() : edition.equals("2015");
  }

  /** The roots of crates that are named here, and not found by their place. */
  List<Path> namedTargets() {
    List<Path> paths =
        new ArrayList<>(Stream.ofNullable(pathOf(value("package", "build"))).toList());
    List.of("bin", "test", "example", "bench").forEach(sort -> paths.addAll(targets(sort)));
    return paths;
  }

  /** Those of one sort, such as {@code test}. */
  List<Path> targets(String sort) {
    return entries(value(sort)).stream()
        .flatMap(target -> Stream.ofNullable(pathOf(at(target, "path"))))
        .toList();
  }

  Path buildScript() {
    return Objects.requireNonNullElse(
        pathOf(value("package", "build")), folder.resolve("build.rs"));
  }

  private void read(@Nullable Object entries, Map<String, Dependency> into) {
    for (String key : entries instanceof TomlTable table ? table.keySet() : Set.<String>of()) {
      Object real = at(entries, key, "package");
      Path path = pathOf(at(entries, key, "path"));
      if (path != null || !into.containsKey(identifier(key))) {
        Object version =
            at(entries, key) instanceof String plain ? plain : at(entries, key, "version");
        boolean inherited = at(entries, key, "workspace") != null;
        into.put(
            identifier(key),
            new Dependency(
                real instanceof String name ? name : key,
                path,
                real != null,
                inherited,
                version instanceof String text ? text : ""));
      }
    }
  }

  private @Nullable Object value(String... keys) {
    return at(toml, keys);
  }

  /** What some keys lead to, if all but the last name tables. */
  private static @Nullable Object at(@Nullable Object from, String... keys) {
    for (String key : keys) {
      from = from instanceof TomlTable table ? table.get(List.of(key)) : null;
    }
    return from;
  }

  private @Nullable Path pathOf(@Nullable Object written) {
    return written instanceof String path ? PathProbe.joinWritten(folder, path) : null;
  }

  /** The entries of a table or an array. */
  private static List<Object> entries(@Nullable Object parent) {
    return new ArrayList<>(
        parent instanceof TomlTable table
            ? table.toMap().values()
            : parent instanceof TomlArray array ? array.toList() : List.of());
  }
}
