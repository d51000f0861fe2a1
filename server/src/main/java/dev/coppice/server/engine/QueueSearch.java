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
final class QueueSearch {
  /** Larger files are searched last: they are mostly generated tables, and slow to read. */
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

  /** {@code suffices} is asked of each hit once it is parsed, and ends the search early. */
  QueueSearch(WorkerPool pool, String word, int mostHits, Predicate<TrackedFile> suffices) {
    this.pool = pool;
    this.word = word;
    this.hitsLeft = new AtomicInteger(mostHits);
    this.suffices = suffices;
  }

  /** Completes when the search is over and its hits are parsed. */
  CompletableFuture<Void> start(List<ReadTask> waiting, long maxFileBytes, Executor helpers) {
    List<ReadTask> ordered = new ArrayList<>();
    List<ReadTask> large = new ArrayList<>();
    for (ReadTask task : waiting) {
      if (task.file.size <= maxFileBytes) {
        (task.file.size < LARGE_BYTES ? ordered : large).add(task);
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

  private void search(List<ReadTask> tasks) {
    WordSearch search = new WordSearch(word);
    for (int i = next.getAndIncrement();
        i < tasks.size() && !done.isDone() && hitsLeft.get() > 0;
        i = next.getAndIncrement()) {
      ReadTask task = tasks.get(i);
      if (task.done.isDone() || !search.mayBeIn(task.file.path)) {
        continue;
      }
      hitsLeft.decrementAndGet();
      outstanding.incrementAndGet();
      pool.promote(task, Priority.AWAITED);
      Threads.after(task.done, () -> countDown(suffices.test(task.file)));
    }
  }

  private void countDown(boolean isEnough) {
    if (outstanding.decrementAndGet() == 0 || isEnough) {
      stop();
    }
  }
}
