package dev.coppice.server.language.script;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.resolve.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * What the test runners of one package would run and load, by its scripts and their settings. Where
 * a setting is computed, all usual names of tests count. For one thread.
 */
final class TestSuites {
  private static final Splitter COMMANDS = Splitter.onPattern("&&|\\|\\||;| \\| ");
  private static final Splitter WORDS = Splitter.on(CharMatcher.anyOf(" ='\"")).omitEmptyStrings();
  private static final Set<String> INTERPRETERS = Set.of("node", "tsx", "ts-node", "tape", "uvu");
  private static final Pattern DELEGATES =
      Pattern.compile("\\b(npm|yarn|pnpm|run-[sp]|turbo|lerna|nx|echo)\\b");
  private static final Set<String> LOADING_OPTIONS =
      Set.of(
          "-r",
          "--require",
          "--import",
          "--loader",
          "--file",
          "--setupFiles",
          "--setupFilesAfterEnv",
          "--helper");
  private static final Pattern OTHER_OPTION =
      Pattern.compile(
          "(?i)--(ignore|exclude|reporter|watch-files|.*coverage[\\w.]+|.*ignorePatterns)");
  private static final List<String> LOADING_KEYS =
      List.of(
          "setupFiles",
          "setupFilesAfterEnv",
          "globalSetup",
          "globalTeardown",
          "testEnvironment",
          "environment",
          "preset",
          "resolver",
          "transform",
          "snapshotSerializers",
          "require",
          "file",
          "import",
          "helpers",
          "supportFile",
          "runner",
          "testRunner");
  private static final List<String> ROOT_KEYS = List.of("rootDir", "testDir", "root", "dir");
  private static final List<String> DOT_FILES =
      List.of(".mocharc.json", ".mocharc.jsonc", ".mocharc.yml", ".mocharc.yaml", ".taprc");
  private static final Pattern REGEX = Pattern.compile("/(.+)/[a-z]?");

  private final Inventory inventory;
  private final Path folder;
  private final List<Predicate<Path>> suites = new ArrayList<>();

  /** As they are written, so perhaps without an ending. */
  final List<Path> loaded = new ArrayList<>();

  TestSuites(Inventory inventory, PackageJson manifest, List<SourceFile> sources) {
    this.inventory = inventory;
    this.folder = manifest.folder();
    SetMultimap<TestRunner, Path> settings = LinkedHashMultimap.create();
    Set<TestRunner> started = EnumSet.noneOf(TestRunner.class);
    JsonObject scripts = JsonFile.object(manifest.file().root(), "scripts");
    for (String name : scripts.keySet()) {
      readScript(name, JsonFile.string(scripts, name), started, settings);
    }
    Set<Path> near = new LinkedHashSet<>(inventory.in(folder));
    near.addAll(inventory.in(folder.resolve("test")));
    sources.forEach(file -> near.add(file.path()));
    DOT_FILES.stream()
        .map(folder::resolve)
        .filter(inventory.snapshot().disk()::isFile)
        .forEach(near::add);
    for (TestRunner runner : TestRunner.values()) {
      boolean used =
          started.contains(runner)
              || runner.words.stream().anyMatch(each -> !manifest.dependency(each).isEmpty());
      for (Path path : near) {
        String name = Inventory.nameOf(path);
        if (name.contains(runner == TestRunner.VITEST ? "vite" : runner.key())
            && runner.settings.matcher(name).matches()
            && (used || name.contains(runner.key()))) {
          settings.put(runner, path);
        }
      }
      boolean atHome = false;
      if (manifest.file().root().get(runner.key()) instanceof JsonObject inline) {
        read(runner, manifest.file().path(), inline.toString());
        atHome = true;
      }
      for (Path path : settings.get(runner)) {
        read(runner, path, asScript(path));
        loaded.add(path);
        atHome |= Inventory.folderOf(path).equals(folder);
      }
      // A plain command finds no settings that lie elsewhere.
      if (used && !atHome && (settings.get(runner).isEmpty() || started.contains(runner))) {
        suites.add(anyOf(folder, runner.defaults));
      }
    }
  }

  /** Whether any runner is known. */
  boolean exist() {
    return !suites.isEmpty();
  }

  boolean run(Path file) {
    return suites.stream().anyMatch(each -> each.test(file));
  }

  static Predicate<Path> usual(Path folder) {
    return anyOf(folder, TestRunner.Usual.GLOBS);
  }

  private void readScript(
      String name, String script, Set<TestRunner> started, SetMultimap<TestRunner, Path> settings) {
    boolean known = false;
    for (String command : COMMANDS.split(script)) {
      List<String> words = WORDS.splitToList(command);
      TestRunner runner =
          Stream.of(TestRunner.values())
              .filter(each -> !Collections.disjoint(each.words, words))
              .findFirst()
              .orElse(null);
      if (runner != null
          || (name.startsWith("test") && !Collections.disjoint(INTERPRETERS, words))) {
        Path named = readArguments(runner, words);
        if (runner != null && named != null) {
          settings.put(runner, named);
        } else if (runner != null) {
          started.add(runner);
        }
      }
      known |= runner != null;
    }
    if (name.equals("test") && !known && !DELEGATES.matcher(script).find()) {
      suites.add(usual(folder));
    }
  }

  /** Returns the settings that a command names, if any. */
  private @Nullable Path readArguments(@Nullable TestRunner runner, List<String> words) {
    // To these, an argument only filters what they would run anyway.
    boolean filters = runner != null && runner.includes.matches("testMatch|include");
    boolean started = false;
    Path settings = null;
    for (int at = 0; at < words.size(); at++) {
      String word = words.get(at);
      String before = at == 0 ? "" : words.get(at - 1);
      Path path = Specifiers.resolve(folder, word.replace("<rootDir>", "."));
      if (LOADING_OPTIONS.contains(before)) {
        loaded.add(path);
      } else if (started && (before.equals("--config") || before.equals("-c"))) {
        settings = path;
      } else if (before.equals("--testRegex")) {
        suites.add(regex(word).orElse(usual(folder)));
      } else if (word.equals("--recursive")) {
        suites.add(anyOf(folder, List.of("test/**")));
      } else if (started
          && !word.startsWith("-")
          && (filters ? before.equals("--testMatch") : !OTHER_OPTION.matcher(before).matches())) {
        suites.add(glob(folder, word));
      }
      started |= runner == null ? INTERPRETERS.contains(word) : runner.words.contains(word);
    }
    return settings;
  }

  private void read(TestRunner runner, Path file, String text) {
    ConfigScript script = new ConfigScript(file, text);
    // Vite and its coverage have settings of the same names.
    Function<String, List<JsonElement>> own =
        runner != TestRunner.VITEST
            ? script::values
            : key ->
                script.values("test").stream()
                    .filter(JsonElement::isJsonObject)
                    .flatMap(each -> Stream.ofNullable(each.getAsJsonObject().get(key)))
                    .toList();
    Path home = runner == TestRunner.JASMINE ? folder.resolve("spec") : Inventory.folderOf(file);
    List<Path> roots = new ArrayList<>();
    for (String key : ROOT_KEYS) {
      strings(own.apply(key)).forEach(each -> roots.add(Specifiers.resolve(home, each)));
    }
    boolean isPlain = script.values("projects").isEmpty() && script.values("workspace").isEmpty();
    if (roots.isEmpty() || !isPlain) {
      roots.add(home);
    }
    if (runner == TestRunner.VITEST && !home.equals(folder)) {
      roots.add(folder); // It starts from the working folder.
    }
    for (Path root : roots) {
      for (String key : LOADING_KEYS) {
        for (String written : strings(script.values(key))) {
          loaded.add(Specifiers.resolve(root, written.replace("<rootDir>", ".")));
        }
      }
      Predicate<Path> excluded = isPlain ? excluded(own, root) : path -> false;
      suites.add(included(runner, own, root, isPlain).and(excluded.negate()));
    }
  }

  private Predicate<Path> included(
      TestRunner runner, Function<String, List<JsonElement>> own, Path root, boolean isPlain) {
    List<JsonElement> globs = own.apply(runner.includes);
    List<JsonElement> regexes = own.apply("testRegex");
    List<Predicate<Path>> tests = new ArrayList<>();
    for (String each : strings(globs)) {
      boolean anywhere = runner == TestRunner.PLAYWRIGHT && !each.startsWith("/");
      tests.add(each.startsWith("!") ? path -> false : glob(root, anywhere ? "**/" + each : each));
    }
    for (String each : strings(regexes)) {
      tests.add(regex(each).orElse(usual(root)).and(path -> path.startsWith(root)));
    }
    if (tests.isEmpty() || !isPlain) {
      tests.add(anyOf(root, runner.defaults));
    }
    if (!own.apply("recursive").isEmpty()) {
      tests.add(glob(root, "test"));
    }
    for (String each : strings(own.apply("includeSource"))) {
      tests.add(glob(root, each).and(path -> inventory.text(path).contains("import.meta.vitest")));
    }
    if (Stream.concat(globs.stream(), regexes.stream()).anyMatch(TestSuites::isComputed)) {
      tests.add(usual(folder));
    }
    return path -> tests.stream().anyMatch(each -> each.test(path));
  }

  private Predicate<Path> excluded(Function<String, List<JsonElement>> own, Path root) {
    List<Predicate<Path>> tests = new ArrayList<>();
    List<JsonElement> patterns = own.apply("testPathIgnorePatterns");
    // Two values are alternatives, of which either may hold.
    for (String each : patterns.size() == 1 ? strings(patterns) : List.<String>of()) {
      regex(each.replace("<rootDir>", "^" + Pattern.quote(slashed(root)))).ifPresent(tests::add);
    }
    for (String key : List.of("exclude", "testIgnore")) {
      List<JsonElement> globs = own.apply(key);
      if (globs.size() == 1) {
        strings(globs).forEach(each -> tests.add(glob(root, each)));
      }
    }
    return path -> tests.stream().anyMatch(each -> each.test(path));
  }

  private Optional<Predicate<Path>> regex(String written) {
    try {
      Pattern pattern = Pattern.compile(written);
      Path above = Inventory.folderOf(folder);
      // The folders above the package must not match by chance.
      return Optional.of(
          path ->
              pattern
                  .matcher(
                      written.startsWith("^")
                          ? slashed(path)
                          : "/" + slashed(above.relativize(path)).replaceFirst("^[^/]*/", ""))
                  .find());
    } catch (PatternSyntaxException e) {
      return Optional.empty();
    }
  }

  /** A folder stands for all below it. */
  private Predicate<Path> glob(Path root, String written) {
    String plain = written.replace("<rootDir>", ".").replace('\\', '/');
    Matcher literal = REGEX.matcher(written);
    if (plain.startsWith(slashed(folder) + "/")) {
      return glob(folder, plain.substring(slashed(folder).length() + 1));
    } else if (literal.matches()) {
      return regex(literal.group(1)).orElse(usual(root)).and(path -> path.startsWith(root));
    }
    return Globs.matcher(root, plain)
        .or(Globs.matcher(root, plain.endsWith("*") ? plain : plain + "/**"));
  }

  private static Predicate<Path> anyOf(Path root, List<String> globs) {
    Supplier<List<Predicate<Path>>> matchers =
        Suppliers.memoize(() -> globs.stream().map(each -> Globs.matcher(root, each)).toList());
    return path -> matchers.get().stream().anyMatch(each -> each.test(path));
  }

  private String asScript(Path settings) {
    String text = inventory.text(settings);
    if (!Inventory.nameOf(settings).matches(".*\\.(ya?ml|taprc)")) {
      return text;
    }
    try {
      LoaderOptions options = new LoaderOptions();
      options.setMaxAliasesForCollections(0); // They could expand without bound.
      return new Gson().toJson((Object) new Yaml(new SafeConstructor(options)).load(text));
    } catch (YAMLException e) {
      return ""; // The defaults hold.
    }
  }

  private static boolean isComputed(JsonElement value) {
    return value.isJsonNull()
        || (value instanceof JsonArray list && list.contains(JsonNull.INSTANCE));
  }

  /** All strings among some values, at any depth. */
  static List<String> strings(Iterable<JsonElement> values) {
    List<String> strings = new ArrayList<>();
    for (JsonElement value : values) {
      if (value instanceof JsonObject table) {
        strings.addAll(strings(table.asMap().values()));
      } else if (value instanceof JsonArray list) {
        strings.addAll(strings(list));
      } else {
        strings.addAll(JsonFile.strings(value));
      }
    }
    return strings;
  }

  private static String slashed(Path path) {
    return path.toString().replace('\\', '/');
  }
}
