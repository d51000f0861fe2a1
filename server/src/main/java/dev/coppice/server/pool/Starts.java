package dev.coppice.server.pool;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How starting workers has gone. After a few failures in a row, tasks fail at once for a while, so
 * that a broken installation gives one answer and no endless forking. Thread-safe.
 */
final class Starts {
  private static final int MOST_FAILURES = 3;
  private static final long BACKOFF_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long GIVE_UP_NANOS = TimeUnit.SECONDS.toNanos(10);

  final CompletableFuture<String> greeting = new CompletableFuture<>();

  private int failures;
  private long failedAt;
  private String reason = "";

  void succeeded(String text) {
    synchronized (this) {
      failures = 0;
    }
    greeting.complete(text);
  }

  void failed(String detail) {
    TaskFailure verdict;
    synchronized (this) {
      failures++;
      failedAt = System.nanoTime();
      reason = "no worker would start: " + detail;
      verdict = verdict();
    }
    if (verdict != null) {
      greeting.completeExceptionally(verdict);
    }
  }

  /** How long to wait before the next start. */
  synchronized long backoffNanos() throws TaskFailure {
    TaskFailure verdict = verdict();
    if (verdict != null) {
      throw verdict;
    }
    return BACKOFF_NANOS * ((1L << Math.min(failures, MOST_FAILURES)) - 1);
  }

  private @Nullable TaskFailure verdict() {
    boolean hopeless = failures >= MOST_FAILURES && System.nanoTime() - failedAt < GIVE_UP_NANOS;
    return hopeless ? new TaskFailure(reason, false) : null;
  }
}
