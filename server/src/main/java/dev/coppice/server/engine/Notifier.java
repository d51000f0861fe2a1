package dev.coppice.server.engine;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells listeners of changes, many changes at a time, on one thread of its own. */
final class Notifier {
  private static final long PROGRESS_MILLIS = 100;

  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean dueNow = new AtomicBoolean();
  private final AtomicBoolean dueSoon = new AtomicBoolean();
  private final ScheduledExecutorService thread = Threads.single("coppice-listeners");

  void add(Runnable listener) {
    listeners.add(listener);
    now();
  }

  void now() {
    after(0, dueNow);
  }

  /** For progress alone, which can wait a little. */
  void soon() {
    after(PROGRESS_MILLIS, dueSoon);
  }

  void close() {
    thread.shutdownNow();
  }

  private void after(long millis, AtomicBoolean due) {
    if (!listeners.isEmpty() && due.compareAndSet(false, true)) {
      Threads.later(
          thread,
          millis,
          () -> {
            due.set(false);
            listeners.forEach(Threads::runReporting);
          });
    }
  }
}
