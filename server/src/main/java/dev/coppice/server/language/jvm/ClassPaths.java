package dev.coppice.server.language.jvm;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The class path of each file that one binder meets. A library's file has that of the project which
 * led to it, or else of the first that uses the library. Making one costs nothing. For one thread.
 */
public final class ClassPaths {
  private final Root.Asker asker;
  private final Map<SourceFile, ClassPath> byFile = new HashMap<>();
  private final Map<Path, ClassPath> byLibrary = new HashMap<>();
  private final Map<Project, ClassPath> ofMain = new HashMap<>();
  private final Map<Project, ClassPath> ofTests = new HashMap<>();
  private @Nullable ClassPath jdk;

  public ClassPaths(Snapshot snapshot, Budget budget) {
    asker = new Root.Asker(snapshot, budget);
  }

  /** The JDK alone. */
  public ClassPath jdk() {
    if (jdk == null) {
      jdk = with(() -> Roots.NONE);
    }
    return jdk;
  }

  /** What a file of the workspace or of a library can see. */
  public ClassPath of(SourceFile from) {
    return byFile.computeIfAbsent(from, this::find);
  }

  private ClassPath find(SourceFile from) {
    Library library = from.library();
    if (from.isStub() || (library != null && projects().jdk().owns(library.root()))) {
      return jdk();
    }
    if (library != null && projects().isUnpacked(library)) {
      return byLibrary.computeIfAbsent(library.root(), root -> with(() -> rootsUsing(root)));
    }
    Project project = projects().builds(asker.snapshot()).projectOf(from.folder()).orElse(null);
    if (project == null) {
      return jdk();
    }
    boolean forTests =
        library != null
            || !project.isMain(from.path(), asker.snapshot().standing(from) == Standing.TEST);
    return (forTests ? ofTests : ofMain)
        .computeIfAbsent(project, unused -> with(() -> project.roots(forTests, asker.budget())));
  }

  private Roots rootsUsing(Path libraryRoot) {
    Builds builds = projects().builds(asker.snapshot());
    for (Path manifest : builds.manifests()) {
      Project project = builds.projectOf(manifest.getParent()).orElse(null);
      if (project != null && project.uses(libraryRoot, asker.budget())) {
        return project.roots(true, asker.budget());
      }
    }
    return Roots.NONE;
  }

  private ClassPath with(Supplier<Roots> dependencies) {
    return new ClassPath(
        projects().jdk(),
        dependencies,
        asker,
        (file, path) -> byLibrary.putIfAbsent(Objects.requireNonNull(file.library()).root(), path));
  }

  private JvmProjects projects() {
    return JvmProjects.of(asker.snapshot().environment());
  }
}
