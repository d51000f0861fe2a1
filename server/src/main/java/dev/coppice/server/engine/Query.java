package dev.coppice.server.engine;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;

/** A question about one snapshot. */
@FunctionalInterface
public interface Query<T> {
  T run(Snapshot snapshot, Budget budget);
}
