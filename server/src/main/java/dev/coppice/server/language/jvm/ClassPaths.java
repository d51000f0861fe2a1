package dev.coppice.server.language.jvm;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import org.jspecify.annotations.Nullable;

/** The class path of each file that one binder meets. Making one costs nothing. For one thread. */
public final class ClassPaths {
  private final Root.Asker asker;
  private @Nullable ClassPath jdk;

  public ClassPaths(Snapshot snapshot, Budget budget) {
    asker = new Root.Asker(snapshot, budget);
  }

  /** The JDK alone. */
  public ClassPath jdk() {
    if (jdk == null) {
      jdk =
          new ClassPath(
              JvmProjects.of(asker.snapshot().environment()).jdk(),
              () -> Roots.NONE,
              asker,
              (file, path) -> {});
    }
    return jdk;
  }

  /** What a file of the workspace or of a library can see. */
  public ClassPath of(SourceFile from) {
    return jdk();
  }
}
