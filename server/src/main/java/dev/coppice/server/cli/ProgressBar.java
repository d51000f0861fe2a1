package dev.coppice.server.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Status;
import dev.coppice.server.query.report.Words;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Shows indexing on a terminal, once it has taken long enough to wonder about. */
final class ProgressBar {
  private static final long FIRST_MILLIS = 400;
  private static final long FRAME_MILLIS = 100;
  private static final int WIDTH = 20;

  private ProgressBar() {}

  /** Returns, with the bar erased, once the future is done. */
  @SuppressWarnings(
      "FutureReturnValueIgnored") // The caller learns of a failure from its own future.
  static void showUntil(CompletableFuture<?> ready, Engine engine, Terminal terminal) {
    CountDownLatch done = new CountDownLatch(1);
    ready.whenComplete((result, failure) -> done.countDown());
    if (await(done, FIRST_MILLIS) || !terminal.redraws()) {
      return;
    }
    do {
      Status status = engine.status();
      long total = Math.max(1L, (long) status.files() + status.pending());
      int filled = (int) ((long) WIDTH * status.files() / total);
      String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
      terminal.redraw(
          "Indexing [" + bar + "] " + Words.number(status.files()) + "/" + Words.number(total));
    } while (!await(done, FRAME_MILLIS));
    terminal.redraw("");
  }

  private static boolean await(CountDownLatch latch, long millis) {
    return Uninterruptibles.awaitUninterruptibly(latch, millis, TimeUnit.MILLISECONDS);
  }
}
