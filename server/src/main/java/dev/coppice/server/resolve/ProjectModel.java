package dev.coppice.server.resolve;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What one ecosystem's manifests and installed packages let a file see beyond the workspace. One
 * serves an {@link Environment}, from any thread, and looks at the disk only through that. Making
 * one costs nothing: it reads what a question needs, and tells the environment what it found.
 */
public interface ProjectModel {
  /**
   * The library that a file on the disk belongs to, if any. It is asked when an editor opens a file
   * that is not indexed, so it must be quick.
   */
  @Nullable Library libraryOf(Path file);

  /** Looks for the libraries of all the workspace's projects, so that each is reported. */
  void survey(Snapshot snapshot, Budget budget);
}
