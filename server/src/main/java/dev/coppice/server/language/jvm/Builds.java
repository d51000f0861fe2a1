package dev.coppice.server.language.jvm;

import dev.coppice.server.archive.Zip;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.language.jvm.gradle.GradleBuild;
import dev.coppice.server.language.jvm.gradle.GradleProject;
import dev.coppice.server.language.jvm.gradle.GradleProjects;
import dev.coppice.server.language.jvm.maven.MavenSettings;
import dev.coppice.server.language.jvm.maven.Mediation;
import dev.coppice.server.language.jvm.maven.Poms;
import dev.coppice.server.language.jvm.maven.Reactor;
import dev.coppice.server.language.jvm.maven.Repository;
import dev.coppice.server.language.jvm.maven.Resolved;
import dev.coppice.server.language.jvm.maven.Workspace;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The Maven and Gradle projects of a workspace, and the jars that they share. Maven's classes are
 * loaded only once a project is resolved. Thread-safe.
 */
final class Builds {
  /** What came of resolving a manifest, and the command that installs what it lacks. */
  record Outcome(Path manifest, Resolved resolved, Path repository, String remedy) {}

  private record Repositories(MavenSettings settings, boolean gradle) {}

  private record Output(Path project, boolean forTests) {}

  private final Workspace workspace;
  private final List<Path> manifests;
  private final Path cache;
  private final Supplier<String> javaVersion;
  private final Map<Path, Optional<Project>> projects = new ConcurrentHashMap<>();
  private final Map<Path, Compiled> jars = new ConcurrentHashMap<>();
  private final Map<Output, Root> generated = new ConcurrentHashMap<>();

  // Guarded by this.
  private final Map<Repositories, Poms> poms = new HashMap<>();
  private @Nullable Reactor reactor;
  private final GradleProjects gradleProjects;

  Builds(Workspace workspace, List<Path> manifests, Path cache, Supplier<String> javaVersion) {
    this.workspace = workspace;
    this.gradleProjects = new GradleProjects(workspace);
    this.manifests = manifests;
    this.cache = cache;
    this.javaVersion = javaVersion;
  }

  /** The workspace's manifests when this was made, sorted. */
  List<Path> manifests() {
    return manifests;
  }

  /** The nearest project at or above a folder of the workspace. */
  Optional<Project> projectOf(@Nullable Path folder) {
    if (folder == null || !workspace.holds(folder)) {
      return Optional.empty();
    }
    Optional<Project> known = projects.get(folder);
    if (known != null) {
      return known;
    }
    Optional<Project> found =
        workspace.disk().isFile(folder.resolve("pom.xml"))
                || GradleProject.scriptIn(workspace, folder) != null
            ? Optional.of(new Project(this, folder))
            : projectOf(folder.getParent());
    return Objects.requireNonNullElse(projects.putIfAbsent(folder, found), found);
  }

  Compiled jar(Path file) {
    return jars.computeIfAbsent(
        file,
        unused -> {
          String name = String.valueOf(file.getFileName());
          return new Compiled(
              name.substring(0, name.length() - ".jar".length()),
              () -> new Zip(file),
              () -> Repository.sourcesOf(workspace.disk(), file),
              cache);
        });
  }

  Root generated(Path project, boolean forTests) {
    return generated.computeIfAbsent(
        new Output(project, forTests), unused -> new Generated(workspace, project, forTests));
  }

  /** Of a project that has both kinds of manifest, the one counts that lacks less. */
  synchronized Outcome resolve(Path folder, Cancellation cancellation) {
    MavenSettings settings = MavenSettings.of(workspace, folder);
    Path pom = folder.resolve("pom.xml");
    Path script = GradleProject.scriptIn(workspace, folder);
    Outcome maven = null;
    if (script == null || workspace.disk().isFile(pom)) {
      maven =
          new Outcome(
              pom,
              Mediation.of(pom, poms(settings, false), cancellation),
              settings.repository(),
              "mvn dependency:resolve");
      if (script == null || maven.resolved.missing().isEmpty()) {
        return maven;
      }
    }
    Resolved gradle =
        GradleBuild.resolve(gradleProjects, folder, poms(settings, true), cancellation);
    return maven != null && maven.resolved.jars().size() >= gradle.jars().size()
        ? maven
        : new Outcome(
            script,
            gradle,
            GradleBuild.cache(workspace.environment().host()),
            "gradle testClasses");
  }

  void report(Outcome outcome, List<String> missing) {
    int count = outcome.resolved.jars().size();
    String found =
        count == 0 ? "" : count + (count == 1 ? " jar in " : " jars in ") + outcome.repository;
    workspace
        .environment()
        .report(
            new LibraryStatus(
                Language.JAVA, outcome.manifest, found, List.copyOf(missing), outcome.remedy));
  }

  private Poms poms(MavenSettings settings, boolean gradle) {
    if (reactor == null) {
      reactor =
          new Reactor(
              workspace, manifests.stream().filter(each -> each.endsWith("pom.xml")).toList());
    }
    Reactor modules = gradle ? new Reactor(workspace, List.of()) : reactor;
    Path gradleCache = gradle ? GradleBuild.cache(workspace.environment().host()) : null;
    return poms.computeIfAbsent(
        new Repositories(settings, gradle),
        unused ->
            new Poms(
                workspace,
                new Repository(workspace.disk(), settings.repository(), gradleCache),
                modules,
                settings,
                javaVersion.get()));
  }
}
