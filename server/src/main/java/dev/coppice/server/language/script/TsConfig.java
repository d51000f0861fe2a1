package dev.coppice.server.language.script;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.resolve.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A tsconfig or jsconfig together with all that it extends. Immutable. */
final class TsConfig {
  static final TsConfig NONE = new TsConfig(Path.of(""), Map.of(), List.of());

  private static final String OWN_FOLDER = "${configDir}";
  private static final List<String> TOP_LEVEL_KEYS = List.of("files", "include", "exclude");

  /** A value, and the folder of the file that gives it, from which its paths start. */
  private record Setting(JsonElement value, Path folder) {}

  private final Path folder;
  private final Map<String, Setting> settings;
  private final List<Path> references;

  private TsConfig(Path folder, Map<String, Setting> settings, List<Path> references) {
    this.folder = folder;
    this.settings = settings;
    this.references = references;
  }

  /** Takes a file and then the files that it extends; earlier ones override later ones. */
  static TsConfig of(List<JsonFile> chain) {
    Map<String, Setting> settings = new HashMap<>();
    for (JsonFile file : chain) {
      JsonFile.object(file.root(), "compilerOptions")
          .asMap()
          .forEach((key, value) -> settings.putIfAbsent(key, new Setting(value, file.folder())));
      for (String key : TOP_LEVEL_KEYS) {
        if (file.root().has(key)) {
          settings.putIfAbsent(key, new Setting(file.root().get(key), file.folder()));
        }
      }
    }
    JsonFile own = chain.get(0);
    List<Path> references = new ArrayList<>();
    if (own.root().get("references") instanceof JsonArray array) {
      for (JsonElement each : array) {
        if (each instanceof JsonObject reference) {
          String written = JsonFile.string(reference, "path");
          Path path = Specifiers.resolve(own.folder(), written);
          references.add(written.endsWith(".json") ? path : path.resolve("tsconfig.json"));
        }
      }
    }
    return new TsConfig(own.folder(), settings, references);
  }

  List<Path> references() {
    return references;
  }

  List<String> strings(String option) {
    Setting setting = settings.get(option);
    return JsonFile.strings(setting == null ? null : setting.value);
  }

  Path folder() {
    return folder;
  }

  boolean isSet(String option) {
    return settings.containsKey(option);
  }

  /** Whether an option has one of some values, in whatever case. */
  boolean has(String option, String... anyOf) {
    return strings(option).stream()
        .anyMatch(own -> Arrays.stream(anyOf).anyMatch(own::equalsIgnoreCase));
  }

  /** Whether a file's package decides if its imports are those of CommonJS. */
  boolean followsNode() {
    return has(
        isSet("moduleResolution") ? "moduleResolution" : "module",
        "node16",
        "node18",
        "node20",
        "nodenext");
  }

  boolean isOn(String option) {
    return strings(option).contains("true");
  }

  /** The paths that an option names. */
  List<Path> paths(String option) {
    Setting setting = settings.get(option);
    List<Path> paths = new ArrayList<>();
    if (setting != null) {
      for (String written : JsonFile.strings(setting.value)) {
        paths.add(resolve(setting.folder, written));
      }
    }
    return paths;
  }

  /** Whether the compiler keeps an import of which no value is used. */
  boolean keepsImports() {
    List<String> older = strings("importsNotUsedAsValues");
    return isOn("verbatimModuleSyntax")
        || isOn("preserveValueImports")
        || older.contains("preserve")
        || older.contains("error");
  }

  /** Whether packages are entered by {@code main} even where they have {@code exports}. */
  boolean ignoresExports() {
    return has("moduleResolution", "node", "node10");
  }

  boolean hasAliases() {
    return settings.containsKey("paths") || settings.containsKey("baseUrl");
  }

  /** Where {@code paths} sends a specifier, in the order to try. */
  List<Path> aliased(String specifier) {
    Setting table = settings.get("paths");
    if (table == null || !(table.value instanceof JsonObject patterns)) {
      return List.of();
    }
    Specifiers.Match match = Specifiers.match(patterns, specifier);
    List<Path> found = new ArrayList<>();
    if (match != null) {
      List<Path> baseUrl = paths("baseUrl");
      for (String target : JsonFile.strings(patterns.get(match.key()))) {
        found.add(resolve(baseUrl.isEmpty() ? table.folder : baseUrl.get(0), match.fill(target)));
      }
    }
    return found;
  }

  /** The entries of {@code paths} that are plain names or end in their star. */
  List<Alias> aliases() {
    List<Alias> found = new ArrayList<>();
    Setting table = settings.get("paths");
    if (table != null && table.value instanceof JsonObject patterns) {
      for (String key : patterns.keySet()) {
        String name = key.replaceFirst("\\*$", "");
        String slash = name.equals(key) ? "" : "/";
        List<String> targets = aliased(name).stream().map(each -> each + slash).toList();
        found.add(new Alias(name, !name.equals(key), targets));
      }
    }
    return found;
  }

  boolean includes(Path file) {
    if (paths("files").contains(file)) {
      return true;
    }
    boolean included =
        settings.containsKey("include")
            ? matches("include", file)
            : !settings.containsKey("files") && file.startsWith(folder);
    return included && !matches("exclude", file);
  }

  private boolean matches(String key, Path file) {
    Setting setting = settings.get(key);
    if (setting != null) {
      for (String glob : JsonFile.strings(setting.value)) {
        Path base = glob.startsWith(OWN_FOLDER) ? folder : setting.folder;
        if (Specifiers.globMatches(base, glob.replace(OWN_FOLDER, "."), file, true)) {
          return true;
        }
      }
    }
    return false;
  }

  private Path resolve(Path base, String written) {
    return Specifiers.resolve(
        written.startsWith(OWN_FOLDER) ? folder : base, written.replace(OWN_FOLDER, "."));
  }
}
