package dev.coppice.server.engine;

import dev.coppice.server.index.Disk;
import dev.coppice.server.workspace.Watcher;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Watches the folders that resolvers looked into and the walk did not: ignored ones, and those
 * outside the workspace. What changes there never needs a walk. For one thread.
 */
final class LookWatcher {
  private static final int MOST_WATCHES = 10_000;

  private final Consumer<Collection<Path>> receiver;
  private @Nullable Watcher watcher;
  private @Nullable Disk followed;
  private int followedLooks;

  /** The receiver is given paths that may have changed, on any thread. */
  LookWatcher(Consumer<Collection<Path>> receiver) {
    this.receiver = receiver;
  }

  /** Catches up with a disk's looks. {@code isWalked} tells the folders that have a watch. */
  void follow(Disk disk, Predicate<Path> isWalked) {
    int looks = disk.lookCount();
    if (disk == followed && looks == followedLooks) {
      return;
    }
    followed = disk;
    followedLooks = looks;
    Set<Path> folders = disk.folders();
    folders.removeIf(isWalked);
    if (watcher == null && !folders.isEmpty()) {
      watcher = new Watcher(MOST_WATCHES, receiver::accept);
    }
    List<Path> added = watcher == null ? List.of() : watcher.watchOnly(folders);
    if (!added.isEmpty()) {
      receiver.accept(added); // They may have changed between the look and the watch.
    }
  }

  /** See {@link Watcher#flush}. */
  CompletableFuture<Boolean> flush() {
    return watcher == null ? CompletableFuture.completedFuture(true) : watcher.flush();
  }

  /** Has the next {@link #follow} choose its folders anew, as when the walk's have changed. */
  void invalidate() {
    followed = null;
  }

  void stop() {
    if (watcher != null) {
      watcher.close();
    }
    watcher = null;
    followed = null;
  }
}
