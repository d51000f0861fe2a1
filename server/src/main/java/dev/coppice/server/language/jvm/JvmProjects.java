package dev.coppice.server.language.jvm;

import com.google.common.base.Suppliers;
import dev.coppice.server.archive.Unpacked;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.jvm.maven.Workspace;
import dev.coppice.server.resolve.ProjectModel;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The JDK, and the Maven and Gradle projects of a workspace. Binders use {@link ClassPaths}. */
public final class JvmProjects implements ProjectModel {
  private static final Set<String> MANIFESTS =
      Set.of("pom.xml", "build.gradle", "build.gradle.kts");

  private record Manifests(List<Path> paths) {}

  private final Workspace workspace;
  private final Path cache;
  private final Supplier<Jdk> jdk;
  private @Nullable Builds builds;

  private JvmProjects(Environment environment) {
    workspace = new Workspace(environment);
    cache = environment.host().unpacked().resolve("jvm");
    jdk = Suppliers.memoize(() -> new Jdk(environment, cache));
  }

  public static JvmProjects of(Environment environment) {
    return environment.memo().get(JvmProjects.class, () -> new JvmProjects(environment));
  }

  static Library unpackedLibrary(Path folder) {
    return new Library(Unpacked.labelOf(folder), folder, Language.JAVA);
  }

  boolean isUnpacked(Library library) {
    return library.root().startsWith(cache);
  }

  Jdk jdk() {
    return jdk.get();
  }

  /** They are made anew when a manifest comes or goes, since that may be a module of another. */
  synchronized Builds builds(Snapshot snapshot) {
    List<Path> manifests =
        snapshot.layoutMemo().get(Manifests.class, () -> manifestsIn(snapshot)).paths;
    if (builds == null || !builds.manifests().equals(manifests)) {
      builds = new Builds(workspace, manifests, cache, () -> jdk().version());
    }
    return builds;
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      Path above = folder.getParent();
      if (above != null && isCache(above)) {
        return unpackedLibrary(cache.resolve(String.valueOf(folder.getFileName())));
      }
      Library generated = Generated.libraryAt(workspace, folder);
      if (generated != null) {
        return generated;
      }
    }
    return null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {
    jdk();
    Builds all = builds(snapshot);
    Set<Project> projects = new LinkedHashSet<>();
    for (SourceFile file : snapshot.files(Set.of(Language.JAVA, Language.KOTLIN))) {
      all.projectOf(file.folder()).ifPresent(projects::add);
    }
    projects.forEach(project -> project.roots(true, budget));
  }

  /**
   * An editor may know the cache by its real path. The disk is asked last, since it would remember
   * that the folder was absent before anything was unpacked.
   */
  private boolean isCache(Path folder) {
    return folder.equals(cache)
        || (folder.endsWith(cache.subpath(cache.getNameCount() - 2, cache.getNameCount()))
            && folder.equals(workspace.disk().real(cache)));
  }

  private static Manifests manifestsIn(Snapshot snapshot) {
    return new Manifests(
        snapshot.projectFiles().stream()
            .filter(file -> MANIFESTS.contains(String.valueOf(file.getFileName())))
            .sorted()
            .toList());
  }
}
