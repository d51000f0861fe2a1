package dev.coppice.server.language.ruby;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.ProjectModel;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workspace's Bundler projects, and the gems and the Ruby that are installed for each. */
public final class RubyProjects implements ProjectModel {
  private final Environment environment;
  private final Map<Path, Bundle> bundles = new ConcurrentHashMap<>();

  private RubyProjects(Environment environment) {
    this.environment = environment;
  }

  public static RubyProjects of(Environment environment) {
    return environment.memo().get(RubyProjects.class, () -> new RubyProjects(environment));
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    LoadPath holder = holding(file);
    return holder == null ? null : holder.libraryOf(file);
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {
    for (SourceFile file : snapshot.files(Set.of(Language.RUBY))) {
      budget.check();
      var unused = loadPathOf(file);
    }
  }

  /** What a file can load. A library's file has the load path of a project that uses it. */
  @Nullable LoadPath loadPathOf(SourceFile file) {
    Path project = file.isLibrary() ? null : projectOf(file.path());
    if (project == null) {
      return holding(file.path());
    }
    Bundle bundle = bundle(project);
    environment.report(bundle.status());
    return bundle.loadPath();
  }

  /** The nearest folder above that has a lock file, else the workspace folder. */
  private @Nullable Path projectOf(Path file) {
    Path outermost = null;
    for (Path at = file.getParent(); at != null; at = at.getParent()) {
      if (environment.roots().stream().anyMatch(at::startsWith)) {
        if (isLocked(at)) {
          return at;
        }
        outermost = at;
      }
    }
    return outermost;
  }

  /** Tries the projects above a file, then the workspace folders and the projects right in them. */
  private @Nullable LoadPath holding(Path file) {
    List<Path> projects = new ArrayList<>();
    for (Path at = projectOf(file); at != null; at = projectOf(at)) {
      projects.add(0, at);
    }
    projects.addAll(environment.roots());
    Stream<Path> inner =
        environment.roots().stream()
            .flatMap(root -> environment.disk().list(root, "").stream())
            .filter(this::isLocked);
    return Stream.concat(projects.stream(), inner)
        .map(project -> bundle(project).loadPath())
        .filter(loadPath -> loadPath.libraryOf(file) != null)
        .findFirst()
        .orElse(null);
  }

  private boolean isLocked(Path folder) {
    return environment.disk().isFile(folder.resolve("Gemfile.lock"))
        || environment.disk().isFile(folder.resolve("gems.locked"));
  }

  private Bundle bundle(Path project) {
    return bundles.computeIfAbsent(project, unused -> new Bundle(environment, project));
  }
}
