package dev.coppice.server.language.go;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.ProjectModel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** To be written. */
public final class GoProjects implements ProjectModel {
  public static GoProjects of(Environment environment) {
    return environment.memo().get(GoProjects.class, GoProjects::new);
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    return null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {}
}
