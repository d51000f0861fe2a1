package dev.coppice.server.language.python;

import dev.coppice.server.resolve.TomlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlTable;

/**
 * What pytest is told about a folder.
 *
 * @param roots the folders to import from, relative to the file's
 * @param files the patterns for the names of test files
 * @param classes the prefixes or patterns for the names of test classes
 * @param paths where it looks for tests unless it is given paths; none for everywhere
 */
record PytestConfig(
    List<String> roots,
    List<String> files,
    List<String> classes,
    List<String> paths,
    boolean runsDoctests) {
  /** In one folder, only the first of these that configures pytest counts. */
  static final List<String> FILE_NAMES =
      List.of(
          "pytest.toml",
          ".pytest.toml",
          "pytest.ini",
          ".pytest.ini",
          "pyproject.toml",
          "tox.ini",
          "setup.cfg");

  static final PytestConfig DEFAULT = of(key -> List.of());

  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|(\\S+)");

  /** Null if the file is shared with other tools and says nothing to pytest. */
  static @Nullable PytestConfig read(Path file, String text) {
    String name = String.valueOf(file.getFileName());
    boolean own = name.contains("pytest");
    if (!own && !text.contains("pytest")) {
      return null;
    }
    if (name.endsWith(".toml")) {
      TomlTable toml = TomlFile.parse(file, text).table();
      if (PythonProject.valueAt(toml, own ? "pytest" : "tool.pytest") instanceof TomlTable table) {
        TomlTable options = table.get("ini_options") instanceof TomlTable inner ? inner : table;
        return of(
            key ->
                options.get(key) instanceof String line
                    ? words(line)
                    : PythonProject.listAt(options, key).stream().map(String::valueOf).toList());
      }
    } else {
      Map<String, String> options =
          IniFile.sections(text).get(name.equals("setup.cfg") ? "tool:pytest" : "pytest");
      if (options != null) {
        return of(key -> words(options.getOrDefault(key, "")));
      }
    }
    return own ? DEFAULT : null;
  }

  boolean collectsFile(Path file) {
    String path = file.toString().replace('\\', '/');
    String name = String.valueOf(file.getFileName());
    return files.stream()
        .anyMatch(each -> each.contains("/") ? matches("*/" + each, path) : matches(each, name));
  }

  /** Takes the folder of this configuration. */
  boolean searches(Path folder, Path file) {
    String path = folder.relativize(file).toString().replace('\\', '/') + "/";
    return paths.isEmpty()
        || paths.stream()
            .map(each -> (each + "/").replaceAll("^\\./|(?<=/)/|\\*\\*/", ""))
            .anyMatch(each -> matches(each + "*", path) || matches("*/" + each + "*", path));
  }

  boolean collectsClass(String name) {
    return classes.stream().anyMatch(each -> name.startsWith(each) || matches(each, name));
  }

  private static PytestConfig of(Function<String, List<String>> option) {
    List<String> files = option.apply("python_files");
    List<String> classes = option.apply("python_classes");
    return new PytestConfig(
        option.apply("pythonpath"),
        files.isEmpty() ? List.of("test_*.py", "*_test.py") : files,
        classes.isEmpty() ? List.of("Test") : classes,
        option.apply("testpaths"),
        option.apply("addopts").contains("--doctest-modules"));
  }

  /** Splits at white space outside quotes. */
  private static List<String> words(String value) {
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(value); word.find(); ) {
      words.add(word.group(word.start(1) >= 0 ? 1 : word.start(2) >= 0 ? 2 : 3));
    }
    return words;
  }

  /** Matches {@code *} and {@code ?}, going back only to the latest star. */
  static boolean matches(String pattern, String text) {
    int next = 0;
    int star = -1;
    int covered = 0;
    for (int at = 0; at < text.length(); ) {
      if (pattern.startsWith("*", next)) {
        star = next++;
        covered = at;
      } else if (pattern.startsWith("?", next) || pattern.regionMatches(next, text, at, 1)) {
        next++;
        at++;
      } else if (star >= 0) {
        next = star + 1;
        at = ++covered;
      } else {
        return false;
      }
    }
    return pattern.chars().skip(next).allMatch(each -> each == '*');
  }
}
