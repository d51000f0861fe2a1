package dev.coppice.server.resolve;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Memo;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;

/**
 * What a resolver may read beyond its layout, while it resolves one file's imports. For one thread.
 *
 * @param snapshot the current one; the file's edges are found again when what was read of it
 *     changes
 * @param budget takes the causes for which the result may be incomplete, which keep it from being
 *     cached
 * @param memo holds what these imports share, such as a binder
 */
public record Context(Snapshot snapshot, Budget budget, Memo memo) {
  Context(Snapshot snapshot, Budget budget) {
    this(snapshot, budget, new Memo());
  }

  /** The facts of a file of this snapshot. */
  public Unit unit(SourceFile file) {
    return snapshot.unit(file, budget);
  }
}
