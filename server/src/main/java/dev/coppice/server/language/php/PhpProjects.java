package dev.coppice.server.language.php;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.ProjectModel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** To be written. */
public final class PhpProjects implements ProjectModel {
  public static PhpProjects of(Environment environment) {
    return environment.memo().get(PhpProjects.class, PhpProjects::new);
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    return null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {}
}
