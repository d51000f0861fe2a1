package dev.coppice.server.lsp;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Runs an action a while after it is asked to, once for all the requests of that while. Any thread
 * may ask, and none waits. All actions share one thread.
 */
final class Throttle implements Runnable {
  private static final ScheduledExecutorService TIMER =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "lsp-updates");
            thread.setDaemon(true);
            return thread;
          });

  private final long delayMillis;
  private final Runnable action;
  private final AtomicBoolean due = new AtomicBoolean();

  Throttle(long delayMillis, Runnable action) {
    this.delayMillis = delayMillis;
    this.action = action;
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The action's failures are logged.
  public void run() {
    if (due.compareAndSet(false, true)) {
      TIMER.schedule(this::act, delayMillis, TimeUnit.MILLISECONDS);
    }
  }

  private void act() {
    due.set(false);
    try {
      action.run();
    } catch (RuntimeException e) {
      Log.failure("a background update failed", e);
    }
  }
}
