package dev.coppice.server.language.python;

import com.google.common.base.Splitter;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.TomlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/**
 * What a {@code pyproject.toml} or a {@code setup.cfg} says about where modules are.
 *
 * @param roots the folders to search, relative to the file's
 * @param packages the folders of packages that are imported under another name than their own
 */
record PythonProject(List<String> roots, Map<String, String> packages, @Nullable Problem problem) {
  private static final List<String> ROOT_KEYS =
      List.of(
          "tool.setuptools.packages.find.where",
          "tool.hatch.build.sources",
          "tool.hatch.build.targets.wheel.sources",
          "tool.pdm.build.package-dir",
          "tool.uv.build-backend.module-root",
          "tool.maturin.python-source",
          "tool.pyright.extraPaths",
          "tool.pyright.stubPath",
          "tool.mypy.mypy_path");

  static PythonProject ofToml(Path file, String text) {
    TomlFile parsed = TomlFile.parse(file, text);
    TomlTable toml = parsed.table();
    List<String> roots = new ArrayList<>();
    Map<String, String> packages = new LinkedHashMap<>();
    if (valueAt(toml, "tool.setuptools.package-dir") instanceof TomlTable folders) {
      for (Map.Entry<String, Object> entry : folders.entrySet()) {
        packageFolder(entry.getKey(), String.valueOf(entry.getValue()), roots, packages);
      }
    }
    for (Object each : listAt(toml, "tool.poetry.packages")) {
      if (each instanceof TomlTable table && valueAt(table, "from") instanceof String folder) {
        roots.add(folder);
      }
    }
    for (Object each : listAt(toml, "tool.hatch.build.targets.wheel.packages")) {
      String folder = String.valueOf(each);
      roots.add(folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1));
    }
    for (String key : ROOT_KEYS) {
      for (Object each : listAt(toml, key)) {
        if (each instanceof String folder) {
          roots.add(folder);
        }
      }
    }
    return new PythonProject(roots, packages, parsed.problem());
  }

  static PythonProject ofSetupConfig(String text) {
    List<String> roots = new ArrayList<>();
    Map<String, String> packages = new LinkedHashMap<>();
    Map<String, Map<String, String>> sections = IniFile.sections(text);
    for (String line : linesAt(sections, "options", "package_dir")) {
      int equals = line.indexOf('=');
      if (equals >= 0) {
        packageFolder(
            line.substring(0, equals).strip(), line.substring(equals + 1).strip(), roots, packages);
      }
    }
    roots.addAll(linesAt(sections, "options.packages.find", "where"));
    return new PythonProject(roots, packages, null);
  }

  private static List<String> linesAt(
      Map<String, Map<String, String>> sections, String section, String key) {
    return sections.getOrDefault(section, Map.of()).getOrDefault(key, "").strip().lines().toList();
  }

  private static void packageFolder(
      String name, String folder, List<String> roots, Map<String, String> packages) {
    if (name.isEmpty()) {
      roots.add(folder);
    } else {
      packages.put(name, folder);
    }
  }

  static List<Object> listAt(TomlTable table, String dottedKey) {
    Object value = valueAt(table, dottedKey);
    if (value instanceof TomlArray array) {
      return array.toList();
    }
    return value == null ? List.of() : List.of(value);
  }

  static @Nullable Object valueAt(TomlTable table, String dottedKey) {
    Object value = table;
    for (String key : Splitter.on('.').split(dottedKey)) {
      value = value instanceof TomlTable inner ? inner.get(List.of(key)) : null;
    }
    return value;
  }
}
