package dev.coppice.server.language.python;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.ProjectModel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** To be written. */
public final class PythonProjects implements ProjectModel {
  public static PythonProjects of(Environment environment) {
    return environment.memo().get(PythonProjects.class, PythonProjects::new);
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    return null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {}
}
