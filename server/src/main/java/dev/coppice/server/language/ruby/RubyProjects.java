package dev.coppice.server.language.ruby;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.ProjectModel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** To be written. */
public final class RubyProjects implements ProjectModel {
  public static RubyProjects of(Environment environment) {
    return environment.memo().get(RubyProjects.class, RubyProjects::new);
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    return null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {}
}
