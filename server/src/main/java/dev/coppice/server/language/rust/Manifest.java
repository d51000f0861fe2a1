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
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** One {@code Cargo.toml}. Of a broken one, whatever parsed is still used. Immutable. */
final class Manifest {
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
   */
  record Dependency(
      String packageName, @Nullable Path folder, boolean renamed, boolean inherited) {}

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
    List<TomlTable> holders = tablesIn(toml.get(List.of("target")));
    holders.add(toml);
    for (TomlTable holder : holders) {
      for (String table : DEPENDENCY_TABLES) {
        read(holder.get(List.of(table)), dependencies);
      }
    }
    read(value("workspace", "dependencies"), shared);
    for (TomlTable registry : tablesIn(toml.get(List.of("patch")))) {
      read(registry, patches);
    }
  }

  static String identifier(String packageName) {
    return packageName.replace('-', '_');
  }

  boolean isWorkspace() {
    return toml.get(List.of("workspace")) instanceof TomlTable;
  }

  /** The workspace's folder, where the package names one. */
  @Nullable Path workspaceFolder() {
    return pathOf(value("package", "workspace"));
  }

  String packageName() {
    return value("package", "name") instanceof String name ? name : "";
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
    if (edition instanceof TomlTable
        && workspace.value("workspace", "package") instanceof TomlTable all) {
      edition = all.get(List.of("edition"));
    }
    return edition == null ? problem == null && !packageName().isEmpty() : edition.equals("2015");
  }

  /** The roots of crates that are named here, and not found by their place. */
  List<Path> namedTargets() {
    List<Path> paths = new ArrayList<>();
    addPath(value("package", "build"), paths);
    for (String sort : List.of("bin", "test", "example", "bench")) {
      if (toml.get(List.of(sort)) instanceof TomlArray targets) {
        for (Object target : targets.toList()) {
          addPath(target instanceof TomlTable table ? table.get(List.of("path")) : null, paths);
        }
      }
    }
    return paths;
  }

  private void addPath(@Nullable Object written, List<Path> paths) {
    Path path = pathOf(written);
    if (path != null) {
      paths.add(path);
    }
  }

  private void read(@Nullable Object entries, Map<String, Dependency> into) {
    if (!(entries instanceof TomlTable table)) {
      return;
    }
    for (String key : table.keySet()) {
      Dependency dependency = new Dependency(key, null, false, false);
      if (table.get(List.of(key)) instanceof TomlTable details) {
        Object real = details.get(List.of("package"));
        dependency =
            new Dependency(
                real instanceof String name ? name : key,
                pathOf(details.get(List.of("path"))),
                real != null,
                details.contains(List.of("workspace")));
      }
      if (dependency.folder != null || !into.containsKey(identifier(key))) {
        into.put(identifier(key), dependency);
      }
    }
  }

  private @Nullable Object value(String table, String key) {
    return toml.get(List.of(table)) instanceof TomlTable found ? found.get(List.of(key)) : null;
  }

  private @Nullable Path pathOf(@Nullable Object written) {
    return written instanceof String path ? PathProbe.joinWritten(folder, path) : null;
  }

  private static List<TomlTable> tablesIn(@Nullable Object parent) {
    List<TomlTable> tables = new ArrayList<>();
    if (parent instanceof TomlTable table) {
      for (String key : table.keySet()) {
        if (table.get(List.of(key)) instanceof TomlTable child) {
          tables.add(child);
        }
      }
    }
    return tables;
  }
}
