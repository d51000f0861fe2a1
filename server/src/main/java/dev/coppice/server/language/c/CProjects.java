package dev.coppice.server.language.c;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.ProjectModel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** To be written. */
public final class CProjects implements ProjectModel {
  public static CProjects of(Environment environment) {
    return environment.memo().get(CProjects.class, CProjects::new);
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    return null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {}
}
