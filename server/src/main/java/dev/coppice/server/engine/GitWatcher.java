package dev.coppice.server.engine;

import dev.coppice.server.workspace.Watcher;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Watches git's index, configuration and excludes. They lie outside the walk and often outside the
 * workspace, where an editor reports nothing. For one thread.
 */
final class GitWatcher {
  private static final int MOST_WATCHES = 10_000;

  private final Runnable receiver;
  private @Nullable Watcher watcher;

  /** The receiver is told that something may have changed, on any thread. */
  GitWatcher(Runnable receiver) {
    this.receiver = receiver;
  }

  /** Watches exactly these folders. Call it after each report too, as one may be new or gone. */
  void follow(Set<Path> folders) {
    if (watcher == null && !folders.isEmpty()) {
      watcher = new Watcher(MOST_WATCHES, paths -> receiver.run());
    }
    if (watcher != null && !watcher.watchOnly(folders).isEmpty()) {
      receiver.run(); // They may have changed before the watch began.
    }
  }

  void stop() {
    if (watcher != null) {
      watcher.close();
    }
    watcher = null;
  }
}
