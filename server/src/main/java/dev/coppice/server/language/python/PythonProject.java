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
          "tool.pytest.ini_options.pythonpath",
          "tool.pytest.pythonpath",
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

  /** Reads the values of {@code package_dir}, {@code where} and {@code pythonpath}. */
  static PythonProject ofSetupConfig(String text) {
    List<String> roots = new ArrayList<>();
    Map<String, String> packages = new LinkedHashMap<>();
    String key = "";
    for (String line : text.lines().toList()) {
      String value = line;
      if (!line.isEmpty() && !Character.isWhitespace(line.charAt(0))) {
        int equals = line.indexOf('=');
        key = line.substring(0, Math.max(equals, 0)).strip();
        value = line.substring(equals + 1);
      }
      int equals = value.indexOf('=');
      if (key.equals("package_dir") && equals >= 0) {
        packageFolder(
            value.substring(0, equals).strip(),
            value.substring(equals + 1).strip(),
            roots,
            packages);
      } else if ((key.equals("where") || key.equals("pythonpath")) && !value.isBlank()) {
        roots.add(value.strip());
      }
    }
    return new PythonProject(roots, packages, null);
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
