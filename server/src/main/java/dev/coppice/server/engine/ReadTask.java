package dev.coppice.server.engine;

import dev.coppice.server.cache.Key;
import dev.coppice.server.workspace.Stamp;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file, from its buffer or the disk, into the index. It takes the file as it is when its
 * turn comes, so one task covers all changes until then. Only the thread that runs it writes to it.
 */
final class ReadTask {
  final TrackedFile file;
  final CompletableFuture<Void> done = new CompletableFuture<>();

  /** Zero until it starts, and then higher than that of every task started before. */
  long generation;

  /** The open buffer's text, or null to read the disk. */
  @Nullable String buffer;

  long identity = Stamp.UNSETTLED;
  @Nullable Key key;

  /** Set if no worker was needed. */
  @Nullable Outcome outcome;

  ReadTask(TrackedFile file) {
    this.file = file;
  }
}
