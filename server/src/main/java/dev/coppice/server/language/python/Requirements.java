package dev.coppice.server.language.python;

import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.resolve.TomlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tomlj.TomlTable;

/** Which of the packages that a project always needs are not installed. */
final class Requirements {
  /** A requirement without a marker. One with a marker may be meant for another machine. */
  private static final Pattern REQUIREMENT =
      Pattern.compile("\\s*([A-Za-z0-9][\\w.-]*+)\\s*+([\\[(<>=!~@][^;]*+)?(#.*)?");

  private static final Pattern METADATA = Pattern.compile("([^-]+?)(-.*)?\\.(dist-info|egg-.+)");

  private Requirements() {}

  /** The names of the packages that a project always needs. */
  static List<String> of(Environment environment, Path project) {
    List<String> lines = new ArrayList<>();
    Path manifest = project.resolve("pyproject.toml");
    TomlTable toml = TomlFile.parse(manifest, textOf(environment, manifest)).table();
    PythonProject.listAt(toml, "project.dependencies").forEach(each -> lines.add(each.toString()));
    if (PythonProject.valueAt(toml, "tool.poetry.dependencies") instanceof TomlTable table) {
      for (Map.Entry<String, Object> each : table.entrySet()) {
        // A table may make it optional, or tie it to a platform.
        if (each.getValue() instanceof String && !each.getKey().equals("python")) {
          lines.add(each.getKey());
        }
      }
    }
    lines.addAll(textOf(environment, project.resolve("requirements.txt")).lines().toList());
    return lines.stream()
        .map(REQUIREMENT::matcher)
        .filter(Matcher::matches)
        .map(each -> each.group(1))
        .toList();
  }

  static List<String> missing(Environment environment, Path project, Installation installation) {
    Disk disk = environment.disk();
    Set<String> known = new HashSet<>();
    for (Path site : installation.sites()) {
      for (Path each : disk.list(site, "")) {
        Matcher metadata = METADATA.matcher(String.valueOf(each.getFileName()));
        if (metadata.matches()) {
          known.add(normalized(metadata.group(1)));
        }
      }
    }
    List<String> missing = new ArrayList<>();
    for (String name : of(environment, project)) {
      if (known.add(normalized(name))) {
        missing.add(name);
      }
    }
    return missing;
  }

  /** The command that installs a project's packages, by the tool whose files it has. */
  static String remedy(Disk disk, Path project) {
    if (disk.isFile(project.resolve("uv.lock"))) {
      return "uv sync";
    }
    if (disk.isFile(project.resolve("poetry.lock"))) {
      return "poetry install";
    }
    return disk.isFile(project.resolve("requirements.txt"))
        ? "pip install -r requirements.txt"
        : "pip install -e .";
  }

  static String normalized(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[-_.]+", "-");
  }

  /** Its lines are shown to the user, so a link must not lead out of the workspace. */
  private static String textOf(Environment environment, Path file) {
    Disk disk = environment.disk();
    Path real = disk.isFile(file) ? disk.real(file) : null;
    boolean inside = real != null && environment.roots().stream().anyMatch(real::startsWith);
    return Objects.requireNonNullElse(inside ? disk.consult(file) : null, "");
  }
}
