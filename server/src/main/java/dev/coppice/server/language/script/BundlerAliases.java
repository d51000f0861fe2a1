package dev.coppice.server.language.script;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.JsonFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The aliases in the configs of Vite, webpack and their kin, of Babel's resolver, and of Jest. */
record BundlerAliases(Snapshot layout, Packages packages) implements Aliases.Tool {
  private static final List<String> BUNDLERS =
      List.of(
          "vite.config",
          "webpack.config",
          "webpack.common",
          "rspack.config",
          "rsbuild.config",
          "vue.config",
          "craco.config",
          "astro.config");

  /** A regular expression that is a plain name, and then perhaps a group for the rest. */
  private static final Pattern PLAIN =
      Pattern.compile("\\^?((?:[\\w@~#/-]|\\\\[$./-])++)(\\(\\.[*+]\\))?(\\$)?");

  @Override
  public List<Alias> in(Path folder) {
    List<Alias> aliases = new ArrayList<>();
    if (packages.in(folder) == null && !layout.roots().contains(folder)) {
      addConfig(folder, "vite.config", aliases);
      return aliases;
    }
    BUNDLERS.forEach(name -> addConfig(folder, name, aliases));
    addConfig(folder, "babel.config", aliases);
    List<Alias> ofTests = new ArrayList<>();
    addConfig(folder, "vitest.config", ofTests);
    addJest(folder, ofTests);
    // What tests put in a package's place is a stand-in, which other code does not load.
    ofTests.removeIf(each -> packages.dependsOn(folder, Specifiers.packageOf(each.name())));
    aliases.addAll(ofTests);
    return aliases;
  }

  private void addConfig(Path folder, String name, List<Alias> aliases) {
    ConfigScript config = Aliases.script(layout, folder, name);
    if (config == null) {
      return;
    }
    // Bundlers take a relative target from the importing file, so it names no one place.
    boolean relative = name.equals("babel.config") || name.equals("rsbuild.config");
    Path root = Specifiers.resolve(folder, name.equals("vite.config") ? config.string("root") : "");
    for (JsonElement table : config.values("alias")) {
      if (table instanceof JsonObject object) {
        object.asMap().forEach((key, value) -> add(key, targets(value, root, relative), aliases));
      } else if (table instanceof JsonArray list) {
        for (JsonElement each : list) {
          if (each instanceof JsonObject entry) {
            add(
                JsonFile.string(entry, "find"),
                targets(entry.get("replacement"), root, relative),
                aliases);
          }
        }
      }
    }
  }

  private void addJest(Path folder, List<Alias> aliases) {
    ConfigScript script = Aliases.script(layout, folder, "jest.config");
    PackageJson own = packages.in(folder);
    JsonObject listed = own == null ? new JsonObject() : JsonFile.object(own.file().root(), "jest");
    String rootDir = script == null ? JsonFile.string(listed, "rootDir") : script.string("rootDir");
    String root = Specifiers.resolve(folder, rootDir).toString();
    List<JsonElement> tables =
        script == null
            ? List.of(JsonFile.object(listed, "moduleNameMapper"))
            : script.values("moduleNameMapper");
    for (JsonElement table : tables) {
      if (table instanceof JsonObject object) {
        for (String pattern : object.keySet()) {
          List<String> targets = JsonFile.strings(object.get(pattern));
          targets.replaceAll(each -> each.replace("<rootDir>", root));
          targets.removeIf(each -> !isAbsolute(each));
          addPattern(pattern, targets, false, aliases);
        }
      }
    }
  }

  private static List<String> targets(@Nullable JsonElement value, Path root, boolean relative) {
    List<String> targets = new ArrayList<>();
    for (String written : JsonFile.strings(value)) {
      String slash = written.endsWith("/") ? "/" : "";
      if (written.startsWith("/") || (relative && Specifiers.isRelative(written))) {
        targets.add(Specifiers.resolve(root, "./" + written) + slash);
      }
      if (isAbsolute(written)) {
        targets.add(written);
      }
    }
    return targets;
  }

  private static boolean isAbsolute(String written) {
    return Specifiers.resolve(Path.of(""), written).isAbsolute();
  }

  private static void add(String name, List<String> targets, List<Alias> aliases) {
    if (name.startsWith("/^") && name.endsWith("/")) {
      addPattern(name.substring(1, name.length() - 1), targets, true, aliases);
    } else if (name.length() > 1 && name.endsWith("$")) {
      aliases.add(new Alias(name.substring(0, name.length() - 1), false, targets));
    } else if (!name.isEmpty()) {
      aliases.addAll(
          Alias.of(
              name, targets.stream().map(each -> Specifiers.resolve(Path.of(""), each)).toList()));
    }
  }

  /**
   * Adds a regular expression. Vite keeps the part of a specifier after the match; Jest drops it.
   */
  private static void addPattern(
      String pattern, List<String> targets, boolean keepsRest, List<Alias> aliases) {
    Matcher plain = PLAIN.matcher(pattern);
    if (!plain.matches() || targets.isEmpty()) {
      return;
    }
    String name = plain.group(1).replace("\\", "");
    if (plain.group(2) == null) {
      aliases.add(new Alias(name, keepsRest && plain.group(3) == null, targets));
    } else if (targets.stream().allMatch(each -> each.endsWith("$1"))) {
      aliases.add(
          new Alias(name, true, targets.stream().map(each -> each.replace("$1", "")).toList()));
    }
  }
}
