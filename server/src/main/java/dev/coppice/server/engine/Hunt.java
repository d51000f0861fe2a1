package dev.coppice.server.engine;

import dev.coppice.server.pool.Priority;
import dev.coppice.server.pool.WorkerPool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** One search for a word in the bytes of waiting files, which promotes each hit as it is found. */
final class Hunt {
  /** Larger files are mostly generated tables: many of the bytes, few of the wanted names. */
  private static final long LARGE_BYTES = 256 * 1024;

  private static final int MOST_THREADS = 8;

  private final WorkerPool pool;
  private final String word;
  private final Predicate<TrackedFile> suffices;
  private final AtomicInteger hitsLeft;
  private final AtomicInteger next = new AtomicInteger();

  /** The searching threads and the hits that are not parsed yet. */
  private final AtomicInteger outstanding = new AtomicInteger();

  private final CompletableFuture<Void> done = new CompletableFuture<>();

  /** {@code suffices} is asked of each hit once it is parsed, and ends the hunt early. */
  Hunt(WorkerPool pool, String word, int mostHits, Predicate<TrackedFile> suffices) {
    this.pool = pool;
    this.word = word;
    this.hitsLeft = new AtomicInteger(mostHits);
    this.suffices = suffices;
  }

  /** Completes when the search is over and its hits are parsed. */
  CompletableFuture<Void> start(List<Reading> waiting, long maxFileBytes, Executor helpers) {
    List<Reading> ordered = new ArrayList<>();
    List<Reading> large = new ArrayList<>();
    for (Reading reading : waiting) {
      if (reading.file.size <= maxFileBytes) {
        (reading.file.size < LARGE_BYTES ? ordered : large).add(reading);
      }
    }
    ordered.addAll(large);
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
    outstanding.set(threads);
    for (int i = 0; i < threads; i++) {
      helpers.execute(
          () -> {
            Threads.runReporting(() -> search(ordered));
            countDown(false);
          });
    }
    return done;
  }

  void stop() {
    done.complete(null);
  }

  private void search(List<Reading> readings) {
    WordSearch search = new WordSearch(word);
    for (int i = next.getAndIncrement();
        i < readings.size() && !done.isDone() && hitsLeft.get() > 0;
        i = next.getAndIncrement()) {
      Reading reading = readings.get(i);
      if (reading.done.isDone() || !search.mayBeIn(reading.file.path)) {
        continue;
      }
      hitsLeft.decrementAndGet();
      outstanding.incrementAndGet();
      pool.promote(reading, Priority.AWAITED);
      Threads.after(reading.done, () -> countDown(suffices.test(reading.file)));
    }
  }

  private void countDown(boolean isEnough) {
    if (outstanding.decrementAndGet() == 0 || isEnough) {
      stop();
    }
  }
}
