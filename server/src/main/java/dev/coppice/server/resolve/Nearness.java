package dev.coppice.server.resolve;

import dev.coppice.server.index.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among files of the same name by how much of their path they share with the file that
 * asks.
 */
public final class Nearness {
  private Nearness() {}

  /** How many leading names two paths have in common. */
  public static int shared(Path one, Path other) {
    int limit = Math.min(one.getNameCount(), other.getNameCount());
    int count = 0;
    while (count < limit && one.getName(count).equals(other.getName(count))) {
      count++;
    }
    return count;
  }

  /** What a folder has in a map, or else the nearest folder above it. */
  public static <T> @Nullable T above(Map<Path, T> byFolder, @Nullable Path folder) {
    T found = null;
    for (Path at = folder; at != null && found == null; at = at.getParent()) {
      found = byFolder.get(at);
    }
    return found;
  }

  /** The nearest of some files; of equally near ones, the first. */
  public static SourceFile nearest(List<SourceFile> candidates, SourceFile from) {
    SourceFile best = candidates.get(0);
    for (int i = 1; i < candidates.size(); i++) {
      if (shared(candidates.get(i).path(), from.path()) > shared(best.path(), from.path())) {
        best = candidates.get(i);
      }
    }
    return best;
  }
}
