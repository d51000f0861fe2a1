package dev.coppice.server.language.script;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.resolve.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one package.json says about names and entry points. */
record PackageJson(JsonFile file) {
  private static final List<String> DEPENDENCY_TABLES =
      List.of("dependencies", "devDependencies", "peerDependencies", "optionalDependencies");

  Path folder() {
    return file.folder();
  }

  Path resolve(String written) {
    return Specifiers.resolve(folder(), written);
  }

  String field(String key) {
    return JsonFile.string(file.root(), key);
  }

  /** Whether one of its scripts may write what it publishes. */
  boolean isBuilt() {
    return JsonFile.object(file.root(), "scripts").keySet().stream()
        .anyMatch(name -> name.matches(".*(build|compile|prepare|prepack|prepublish|gen).*"));
  }

  boolean hasExports() {
    return file.root().has("exports") && !file.root().get("exports").isJsonNull();
  }

  /** The version or protocol by which it depends on a package, or empty. */
  String dependency(String name) {
    for (String table : DEPENDENCY_TABLES) {
      String wanted = JsonFile.string(JsonFile.object(file.root(), table), name);
      if (!wanted.isEmpty()) {
        return wanted;
      }
    }
    return "";
  }

  /** The names of all packages that it depends on. */
  List<String> dependencies() {
    return DEPENDENCY_TABLES.stream()
        .flatMap(table -> JsonFile.object(file.root(), table).keySet().stream())
        .toList();
  }

  /** The names of the packages that an install must provide. */
  Set<String> needed() {
    Set<String> names = new TreeSet<>(JsonFile.object(file.root(), "dependencies").keySet());
    names.addAll(JsonFile.object(file.root(), "devDependencies").keySet());
    return names;
  }

  List<String> workspaces() {
    JsonElement listed = file.root().get("workspaces");
    return JsonFile.strings(listed instanceof JsonObject yarn ? yarn.get("packages") : listed);
  }

  /** The files that stand for the package as a whole where {@code exports} does not count. */
  List<String> entries() {
    List<String> entries = new ArrayList<>();
    for (String key : List.of("typings", "types", "main", "source", "module")) {
      if (!field(key).isEmpty()) {
        entries.add(field(key));
      }
    }
    return entries;
  }

  /** The targets of a subpath such as {@code .} or {@code ./x}, in the order to try. */
  List<String> exported(String subpath, Predicate<String> conditions) {
    JsonElement exports = file.root().get("exports");
    if (exports instanceof JsonObject table
        && table.keySet().stream().anyMatch(key -> key.startsWith("."))) {
      return lookUp(table, subpath, conditions);
    }
    List<String> targets = new ArrayList<>();
    if (subpath.equals(".")) {
      addTargets(exports, conditions, targets);
    }
    return targets;
  }

  /** The targets of a specifier that starts with a hash. */
  List<String> imported(String specifier, Predicate<String> conditions) {
    return lookUp(JsonFile.object(file.root(), "imports"), specifier, conditions);
  }

  private static List<String> lookUp(JsonObject table, String key, Predicate<String> conditions) {
    Specifiers.Match match = Specifiers.match(table, key);
    List<String> targets = new ArrayList<>();
    if (match != null) {
      addTargets(table.get(match.key()), conditions, targets);
      targets.replaceAll(match::fill);
    }
    return targets;
  }

  private static void addTargets(
      @Nullable JsonElement target, Predicate<String> conditions, List<String> targets) {
    if (target instanceof JsonObject choices) {
      for (String condition : choices.keySet()) {
        if (conditions.test(condition)) {
          addTargets(choices.get(condition), conditions, targets);
        }
      }
    } else if (target instanceof JsonArray fallbacks) {
      fallbacks.forEach(each -> addTargets(each, conditions, targets));
    } else {
      targets.addAll(JsonFile.strings(target));
    }
  }
}
