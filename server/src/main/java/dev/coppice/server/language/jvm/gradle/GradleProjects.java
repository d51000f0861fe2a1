package dev.coppice.server.language.jvm.gradle;

import dev.coppice.server.language.jvm.maven.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads each Gradle project and catalog once, however many others use it. For one thread at a time.
 */
public final class GradleProjects {
  final Workspace workspace;
  private final Map<Path, GradleProject> projects = new HashMap<>();
  private final Map<Path, Catalogs> catalogs = new HashMap<>();

  public GradleProjects(Workspace workspace) {
    this.workspace = workspace;
  }

  GradleProject in(Path folder) {
    return projects.computeIfAbsent(
        folder, unused -> new GradleProject(workspace, folder, this::catalogsOf));
  }

  private Catalogs catalogsOf(Path build) {
    return catalogs.computeIfAbsent(build, unused -> new Catalogs(workspace, build));
  }
}
