package dev.coppice.server.language.jvm.gradle;

import dev.coppice.server.language.jvm.maven.Workspace;
import dev.coppice.server.resolve.TomlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** A build's version catalogs, by the accessors that scripts use, such as {@code libs.a.b}. */
final class Catalogs {
  private static final String ENDING = ".versions.toml";

  /** Each a {@code group:name:version}; a bundle has several. */
  private final Map<String, List<String>> libraries = new HashMap<>();

  private final Map<String, String> versions = new HashMap<>();

  /** Each an {@code id:version}. */
  private final Map<String, String> plugins = new HashMap<>();

  private final List<String> faults = new ArrayList<>();

  Catalogs(Workspace workspace, Path build) {
    for (Path file : workspace.disk().list(build.resolve("gradle"), "")) {
      String name = String.valueOf(file.getFileName());
      if (name.endsWith(ENDING)) {
        TomlFile toml = TomlFile.parse(file, workspace.text(file));
        if (toml.problem() != null) {
          faults.add(file + " (not valid TOML)");
        }
        read(name.substring(0, name.length() - ENDING.length()) + ".", toml.table());
      }
    }
  }

  List<String> libraries(String accessor) {
    return libraries.getOrDefault(accessor, List.of());
  }

  @Nullable String version(String accessor) {
    return versions.get(accessor);
  }

  @Nullable String plugin(String accessor) {
    return plugins.get(accessor);
  }

  List<String> faults() {
    return faults;
  }

  private void read(String catalog, TomlTable toml) {
    section(toml, "versions")
        .forEach(
            (alias, value) -> versions.put(catalog + "versions." + alias, version(catalog, value)));
    section(toml, "libraries")
        .forEach(
            (alias, value) -> libraries.put(catalog + alias, List.of(notation(catalog, value))));
    section(toml, "plugins")
        .forEach(
            (alias, value) -> plugins.put(catalog + "plugins." + alias, notation(catalog, value)));
    section(toml, "bundles")
        .forEach(
            (alias, value) -> {
              Set<String> members = new LinkedHashSet<>();
              if (value instanceof TomlArray aliases) {
                aliases
                    .toList()
                    .forEach(
                        each -> members.addAll(libraries(catalog + accessor(each.toString()))));
              }
              libraries.put(catalog + "bundles." + alias, List.copyOf(members));
            });
  }

  private String notation(String catalog, Object entry) {
    if (!(entry instanceof TomlTable table)) {
      return entry.toString();
    }
    Object name =
        table.contains("module")
            ? table.get("module")
            : table.contains("id") ? table.get("id") : table.get("group") + ":" + table.get("name");
    return name + ":" + version(catalog, table.get("version"));
  }

  private String version(String catalog, @Nullable Object value) {
    if (!(value instanceof TomlTable table)) {
      return value == null ? "" : value.toString();
    }
    if (table.get("ref") instanceof String alias) {
      return versions.getOrDefault(catalog + "versions." + accessor(alias), "");
    }
    return Stream.of("prefer", "strictly", "require")
        .map(table::get)
        .filter(Objects::nonNull)
        .map(String::valueOf)
        .findFirst()
        .orElse("");
  }

  private static Map<String, Object> section(TomlTable toml, String name) {
    Map<String, Object> entries = new LinkedHashMap<>();
    if (toml.get(name) instanceof TomlTable table) {
      table.entrySet().forEach(entry -> entries.put(accessor(entry.getKey()), entry.getValue()));
    }
    return entries;
  }

  private static String accessor(String alias) {
    return alias.replace('-', '.').replace('_', '.');
  }
}
