package dev.coppice.server.language.jvm.gradle;

import com.google.common.base.Strings;
import dev.coppice.server.language.jvm.maven.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One project of a Gradle build: the scripts that configure it, and the names that they can use.
 * Besides its own script, those are the blocks for subprojects above it, and convention plugins.
 */
public final class GradleProject {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^${}]*+)}|\\$([\\w.]++)");
  private static final Pattern LAST_NAME = Pattern.compile("(?<!\\w)\\w++(?=\\W*+$)");
  private static final Pattern ALIAS = Pattern.compile("\\balias\\s*+\\(?\\s*+([\\w.]++)");
  private static final Pattern PROPERTY =
      Pattern.compile("^[ \\t]*+([\\w.]++)[ \\t]*+[=:][ \\t]*+(\\S++)", Pattern.MULTILINE);

  /** A longer value is no part of any coordinates, and expanding it could fill the memory. */
  private static final int LONGEST_COORDINATES = 255;

  final Path folder;

  /** The folder of the settings script. */
  final Path build;

  final Catalogs catalogs;
  final List<Script> scripts = new ArrayList<>();

  /** The plugins that apply to it or are declared above it, with their versions where known. */
  private final Map<String, String> plugins = new LinkedHashMap<>();

  private final Workspace workspace;
  private final Map<String, String> variables = new HashMap<>();

  GradleProject(Workspace workspace, Path folder, Function<Path, Catalogs> catalogsOfBuild) {
    this.workspace = workspace;
    this.folder = folder;
    Path top = folder;
    while (top != null && script(workspace, top, "settings") == null) {
      top = top.getParent();
    }
    build = top == null ? folder : top;
    catalogs = catalogsOfBuild.apply(build);
    List<Script> declaring = new ArrayList<>();
    for (Path at = folder; at != null && at.startsWith(build); at = at.getParent()) {
      Script script = Script.of(workspace.text(scriptIn(workspace, at)));
      declaring.add(script);
      scripts.add(
          at.equals(folder)
              ? script.without("buildscript")
              : script.blocks("subprojects|allprojects"));
      PROPERTY
          .matcher(workspace.text(at.resolve("gradle.properties")))
          .results()
          .forEach(each -> variables.putIfAbsent(each.group(1), each.group(2)));
      script.variables().forEach(variables::putIfAbsent);
    }
    addConventions();
    declaring.addAll(scripts);
    declaring.add(Script.of(workspace.text(script(workspace, build, "settings"))));
    declaring.forEach(this::addPlugins);
  }

  /** The build script in a folder, if it has one. Large builds name it after the folder. */
  public static @Nullable Path scriptIn(Workspace workspace, Path folder) {
    Path usual = script(workspace, folder, "build");
    return usual != null || folder.getFileName() == null
        ? usual
        : script(workspace, folder, folder.getFileName().toString());
  }

  /** The version of the first plugin whose id starts so; empty if unknown, and null if absent. */
  @Nullable String pluginVersion(String prefix) {
    return plugins.entrySet().stream()
        .filter(each -> each.getKey().startsWith(prefix))
        .map(Map.Entry::getValue)
        .reduce((first, next) -> first.isEmpty() ? next : first)
        .orElse(null);
  }

  /** A string with its variables filled in. One that is not known becomes a dollar sign. */
  String expand(String text) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            each ->
                Matcher.quoteReplacement(
                    valueOf(Objects.requireNonNullElse(each.group(1), each.group(2)))));
  }

  /** The value of an expression such as {@code rootProject.ext.x} or {@code property("x")}. */
  String valueOf(String expression) {
    String value = catalogs.version(expression.replaceFirst("\\.get(\\(\\))?$", ""));
    Matcher name = LAST_NAME.matcher(expression);
    if (value == null && name.find()) {
      value = variables.get(name.group());
    }
    return value == null || value.length() > LONGEST_COORDINATES ? "$" : value;
  }

  private void addPlugins(Script script) {
    Map<String, String> named = script.plugins();
    for (Matcher alias = ALIAS.matcher(script.text()); alias.find(); ) {
      String[] plugin = Strings.nullToEmpty(catalogs.plugin(alias.group(1))).split(":", 2);
      named.put(plugin[0], plugin.length == 2 ? plugin[1] : "");
    }
    named.forEach(
        (id, written) -> {
          boolean isName = !written.isEmpty() && Character.isLetter(written.charAt(0));
          String version = isName ? valueOf(written) : expand(written);
          plugins.merge(
              id,
              version.contains("$") ? "" : version,
              (first, next) -> first.isEmpty() ? next : first);
        });
  }

  /** A convention plugin is a script that is named after its id, and may apply others. */
  private void addConventions() {
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < scripts.size(); i++) {
      for (String id : scripts.get(i).plugins().keySet()) {
        for (String place : seen.add(id) ? List.of("buildSrc", "build-logic") : List.<String>of()) {
          for (String language : List.of("kotlin", "groovy")) {
            Path file =
                script(workspace, build.resolve(place).resolve("src/main").resolve(language), id);
            if (file != null) {
              scripts.add(Script.of(workspace.text(file)));
            }
          }
        }
      }
    }
  }

  private static @Nullable Path script(Workspace workspace, Path folder, String name) {
    Path kotlin = workspace.buildFile(folder.resolve(name + ".gradle.kts"));
    return kotlin != null ? kotlin : workspace.buildFile(folder.resolve(name + ".gradle"));
  }
}
