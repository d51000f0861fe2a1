package dev.coppice.server.engine;

import java.util.IdentityHashMap;
import java.util.concurrent.CompletableFuture;

/** A set of futures that somebody waits for. Thread-safe. */
final class PendingFutures {
  private final IdentityHashMap<CompletableFuture<?>, Boolean> futures = new IdentityHashMap<>();

  /** Tells whether it is new here. */
  synchronized boolean add(CompletableFuture<?> future) {
    return futures.put(future, true) == null;
  }

  /** Tells whether it was here. */
  synchronized boolean remove(CompletableFuture<?> future) {
    return futures.remove(future) != null;
  }

  /** Waits for those that are here now, and for none added later. */
  CompletableFuture<Void> whenAllDone() {
    return CompletableFuture.allOf(present());
  }

  void cancelAll() {
    for (CompletableFuture<?> future : present()) {
      future.cancel(false);
    }
  }

  private synchronized CompletableFuture<?>[] present() {
    return futures.keySet().toArray(new CompletableFuture<?>[0]);
  }
}
