package dev.coppice.server.language.jvm.gradle;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Host;
import dev.coppice.server.language.jvm.maven.Mediation;
import dev.coppice.server.language.jvm.maven.Poms;
import dev.coppice.server.language.jvm.maven.Resolved;
import dev.coppice.server.language.jvm.maven.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.model.Exclusion;
import org.apache.maven.model.Model;
import org.jspecify.annotations.Nullable;

/**
 * Translates what a Gradle project declares into a Maven model, and has that resolved in Gradle's
 * cache. A lock file is taken as it is.
 */
public final class GradleBuild {
  private static final String KOTLIN = "org.jetbrains.kotlin";
  private static final String SPRING_BOOT = "org.springframework.boot";

  /** A configuration's name, and the rest of its line with those that continue it. */
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?<!\\w)[\"']?(\\w*?(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untimeOnly)|mavenBom)[\"']?(?=[\\s(])((?:[,(]\\s*+|[^\\n;])*+)");

  /** Among dependencies, one of a configuration that the build has made up, or that code adds. */
  private static final Pattern OTHER_DECLARATION =
      Pattern.compile(
          "(?m)(^|\\{)\\s*+(?!exclude|because|version|strictly|classpath|developmentOnly|kapt"
              + "|\\w*[aA]nnotationProcessor)\\w++\\s*+[(\"'\\w]");

  private static final Pattern STRING =
      Pattern.compile("\"((?:\\$\\{[^${}]*+}|[^\"\\n])*+)\"|'([^'\\n]*+)'");
  private static final Pattern NAMED =
      Pattern.compile(
          "\\b(group|name|version|classifier)\\s*+[:=]\\s*+(?:[\"']([^\"']*+)[\"']|([\\w.]++))");
  private static final Pattern ACCESSOR = Pattern.compile("(?<![\\w.])\\w++(?:\\.\\w++)++");
  private static final Pattern LOCKED =
      Pattern.compile("^([^#:=\\s]++):([^:=\\s]++):([^=\\s]++)=(.*+)", Pattern.MULTILINE);

  private final Workspace workspace;
  private final GradleProjects all;
  private final Cancellation cancellation;
  private final Map<String, Dependency> dependencies = new LinkedHashMap<>();
  private final DependencyManagement managed = new DependencyManagement();

  /** The projects that it uses, each with the scope in which it does. */
  private final Map<Path, String> projects = new LinkedHashMap<>();

  private final List<Resolved.Jar> files = new ArrayList<>();

  private boolean mayNeedMore;

  private GradleBuild(GradleProjects all, Cancellation cancellation) {
    this.workspace = all.workspace;
    this.all = all;
    this.cancellation = cancellation;
  }

  /** The folder in which Gradle keeps what it has fetched. */
  public static Path cache(Host host) {
    return Objects.requireNonNullElse(host.path("GRADLE_USER_HOME"), host.home().resolve(".gradle"))
        .resolve("caches/modules-2/files-2.1");
  }

  public static Resolved resolve(
      GradleProjects all, Path folder, Poms poms, Cancellation cancellation) {
    GradleBuild build = new GradleBuild(all, cancellation);
    build.addProject(folder, "compile");
    build.applyLocks(all.workspace.text(folder.resolve("gradle.lockfile")));
    Model model = new Model();
    model.setDependencies(new ArrayList<>(build.dependencies.values()));
    model.setDependencyManagement(build.managed);
    Resolved resolved = Mediation.of(model, poms, cancellation);
    List<String> missing = new ArrayList<>(all.in(folder).catalogs.faults());
    missing.addAll(resolved.missing());
    build.files.addAll(resolved.jars());
    build.projects.remove(folder);
    return new Resolved(
        build.files,
        List.copyOf(build.projects.keySet()),
        missing,
        resolved.missingForTests(),
        build.mayNeedMore);
  }

  /** A project's tests are its own, but all that its main code uses is passed on. */
  private void addProject(Path folder, String scope) {
    String before = projects.get(folder);
    if (!workspace.holds(folder) || scope.equals(before) || "compile".equals(before)) {
      return;
    }
    boolean isOwn = projects.isEmpty();
    projects.put(folder, scope);
    GradleProject project = all.in(folder);
    mayNeedMore |= GradleProject.scriptIn(workspace, folder) == null;
    for (Script script : project.scripts) {
      String declared = DECLARATION.matcher(script.blocks("dependencies").text()).replaceAll("");
      mayNeedMore |= OTHER_DECLARATION.matcher(declared).find();
      for (Matcher each = DECLARATION.matcher(script.without("constraints").text());
          each.find(); ) {
        String configuration = each.group(1).toLowerCase(Locale.ROOT);
        boolean isMain = !configuration.contains("test") && !configuration.endsWith("runtimeonly");
        if (isOwn || isMain) {
          declare(
              project, each.group(2), isMain ? scope : "test", configuration.equals("mavenbom"));
        }
      }
      for (Matcher each = DECLARATION.matcher(script.blocks("constraints").text()); each.find(); ) {
        named(project, each.group(2)).stream()
            .filter(one -> one.getVersion() != null)
            .forEach(managed::addDependency);
      }
    }
    String kotlin = project.pluginVersion(KOTLIN + ".");
    if (kotlin != null) {
      add(dependency(KOTLIN, "kotlin-stdlib", kotlin), scope);
    }
    String boot = project.pluginVersion(SPRING_BOOT);
    if (!Strings.isNullOrEmpty(boot)) {
      addPlatform(dependency(SPRING_BOOT, "spring-boot-dependencies", boot));
    }
  }

  private void declare(GradleProject project, String arguments, String scope, boolean isBom) {
    cancellation.check();
    Matcher string = STRING.matcher(arguments);
    String first = string.find() ? textOf(string) : "";
    Matcher accessor = ACCESSOR.matcher(arguments);
    Path other = null;
    if (calls(arguments, "project")) {
      other = Workspace.resolve(project.build, first.replace(':', '/').replaceFirst("^/", ""));
    } else if (accessor.find() && accessor.group().startsWith("projects.")) {
      other = projectOf(project.build, accessor.group());
      mayNeedMore |= other == null;
    } else if (calls(arguments, "files") || calls(arguments, "fileTree")) {
      int before = files.size();
      STRING
          .matcher(arguments)
          .results()
          .forEach(each -> addFiles(Workspace.resolve(project.folder, textOf(each)), scope));
      mayNeedMore |= files.size() == before;
    } else if (isBom || calls(arguments, "platform") || calls(arguments, "enforcedPlatform")) {
      named(project, arguments).forEach(this::addPlatform);
    } else {
      List<Dependency> named = named(project, arguments);
      named.forEach(each -> add(each, scope));
      mayNeedMore |= named.isEmpty();
    }
    if (other != null) {
      addProject(other, scope);
    }
  }

  /** The libraries that a declaration's arguments name. */
  private static List<Dependency> named(GradleProject project, String written) {
    String arguments = written.split("\\bexclude\\b", 2)[0];
    Map<String, String> parts = new HashMap<>();
    NAMED
        .matcher(arguments)
        .results()
        .forEach(
            each ->
                parts.put(
                    each.group(1),
                    each.group(2) != null
                        ? project.expand(each.group(2))
                        : project.valueOf(each.group(3))));
    List<String> strings =
        STRING.matcher(arguments).results().map(each -> project.expand(textOf(each))).toList();
    Set<String> notations = new LinkedHashSet<>();
    if (parts.containsKey("group") && parts.containsKey("name")) {
      notations.add(
          String.join(
              ":",
              parts.get("group"),
              parts.get("name"),
              parts.getOrDefault("version", ""),
              parts.getOrDefault("classifier", "")));
    } else if (calls(arguments, "kotlin") && !strings.isEmpty()) {
      notations.add(
          KOTLIN
              + ":kotlin-"
              + strings.get(0)
              + ":"
              + Strings.nullToEmpty(project.pluginVersion(KOTLIN + ".")));
    } else if (strings.size() > 1 && strings.stream().noneMatch(each -> each.contains(":"))) {
      notations.add(String.join(":", strings));
    } else {
      notations.addAll(strings);
      for (Matcher each = ACCESSOR.matcher(STRING.matcher(arguments).replaceAll(""));
          each.find(); ) {
        List<String> listed = project.catalogs.libraries(each.group().replaceFirst("\\.get$", ""));
        notations.addAll(
            listed.isEmpty() ? List.of(project.expand(project.valueOf(each.group()))) : listed);
      }
    }
    List<Dependency> found = new ArrayList<>();
    for (String notation : notations) {
      String[] ids = notation.replaceFirst("@.*", "").split(":", -1);
      if (ids.length >= 2 && !ids[0].isEmpty() && !notation.contains(" ")) {
        Dependency dependency = dependency(ids[0], ids[1], ids.length > 2 ? ids[2] : "");
        dependency.setClassifier(ids.length > 3 ? Strings.emptyToNull(ids[3]) : null);
        found.add(dependency);
      }
    }
    return found;
  }

  /** Each part of a type-safe accessor is a folder's name in camel case. */
  private @Nullable Path projectOf(Path build, String accessor) {
    Path folder = build;
    for (String part : Splitter.on('.').split(accessor.substring("projects.".length()))) {
      folder =
          workspace.disk().list(folder, "").stream()
              .filter(
                  each ->
                      String.valueOf(each.getFileName())
                          .replaceAll("[-_]", "")
                          .equalsIgnoreCase(part))
              .findFirst()
              .orElse(null);
      if (folder == null) {
        return null;
      }
    }
    return folder;
  }

  private void addFiles(@Nullable Path path, String scope) {
    if (path != null && workspace.holds(path)) {
      for (Path each :
          workspace.disk().isFolder(path) ? workspace.disk().list(path, "") : List.of(path)) {
        Path jar = workspace.jar(each);
        if (jar != null) {
          files.add(new Resolved.Jar(jar, scope.equals("compile")));
        }
      }
    }
  }

  private void add(Dependency dependency, String scope) {
    dependency.setScope(scope);
    Dependency first = dependencies.putIfAbsent(dependency.getManagementKey(), dependency);
    if (first != null) {
      first.setScope(scope.equals("compile") ? scope : first.getScope());
      first.setVersion(first.getVersion() == null ? dependency.getVersion() : first.getVersion());
    }
  }

  private void addPlatform(Dependency bom) {
    bom.setType("pom");
    bom.setScope("import");
    bom.setVersion(Objects.requireNonNullElse(bom.getVersion(), "LATEST"));
    managed.addDependency(bom);
  }

  /** A lock file lists the transitive dependencies too, each with its configurations. */
  private void applyLocks(String lockFile) {
    Exclusion everything = new Exclusion();
    everything.setGroupId("*");
    everything.setArtifactId("*");
    Map<String, Dependency> locked = new LinkedHashMap<>();
    for (Matcher line = LOCKED.matcher(lockFile); line.find(); ) {
      List<String> configurations =
          Splitter.on(',').trimResults().splitToList(line.group(4).toLowerCase(Locale.ROOT));
      if (configurations.stream().anyMatch(each -> each.endsWith("compileclasspath"))) {
        boolean isMain =
            configurations.stream()
                .anyMatch(each -> each.endsWith("compileclasspath") && !each.contains("test"));
        Dependency dependency = dependency(line.group(1), line.group(2), line.group(3));
        dependency.setScope(isMain ? "compile" : "test");
        dependency.addExclusion(everything);
        locked.merge(
            dependency.getManagementKey(), dependency, (first, next) -> isMain ? next : first);
      }
    }
    if (!locked.isEmpty()) {
      dependencies.clear();
      dependencies.putAll(locked);
    }
  }

  /** Gradle's dynamic versions become Maven's ranges, and one that is not known is left out. */
  private static Dependency dependency(String group, String name, String version) {
    Dependency dependency = new Dependency();
    dependency.setGroupId(group);
    dependency.setArtifactId(name);
    if (version.equals("+") || version.startsWith("latest.")) {
      dependency.setVersion("LATEST");
    } else if (version.endsWith(".+")) {
      dependency.setVersion("[" + version.replace('+', '*') + "]");
    } else if (!version.isEmpty() && !version.contains("$")) {
      dependency.setVersion(version.replace("!!", ""));
    }
    return dependency;
  }

  private static boolean calls(String arguments, String function) {
    return arguments.contains(function + "(");
  }

  private static String textOf(MatchResult string) {
    return Objects.requireNonNullElse(string.group(1), string.group(2));
  }
}
