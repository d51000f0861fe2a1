package dev.coppice.server.lsp;

import dev.coppice.server.engine.Status;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Shows the first index, and any large batch after it, as work-done progress. Reports wait for the
 * client to accept the token. For one thread.
 */
final class Progress {
  /** Fewer files than this are done before a bar could be read. */
  private static final int WORTH_SHOWING = 20;

  private final Session session;
  private final boolean supported;
  private @Nullable CompletableFuture<?> sent;
  private int round;
  private int done;
  private int lastPending;
  private int percentage;

  Progress(Session session) {
    this.session = session;
    this.supported = session.supports("window", "workDoneProgress");
  }

  void show(Status status) {
    if (sent == null && supported && status.pending() >= (round == 0 ? 1 : WORTH_SHOWING)) {
      round++;
      done = round == 1 ? status.files() : 0;
      lastPending = status.pending();
      percentage = 0;
      sent = session.client().request("window/workDoneProgress/create", Map.of("token", token()));
      send(Map.of("kind", "begin", "title", "Indexing", "percentage", 0));
    }
    if (status.pending() == 0) {
      send(Map.of("kind", "end", "message", status.files() + " files"));
      sent = null;
      round = Math.max(round, 1);
    } else if (sent != null) {
      done = round == 1 ? status.files() : done + Math.max(0, lastPending - status.pending());
      lastPending = status.pending();
      int total = done + status.pending();
      // The walk may still raise the total, and the protocol wants a rising percentage.
      percentage = Math.max(percentage, (int) (100L * done / total));
      send(
          Map.of(
              "kind",
              "report",
              "message",
              done + "/" + total + " files",
              "percentage",
              percentage));
    }
  }

  private String token() {
    return "coppice-index-" + round;
  }

  private void send(Map<String, Object> value) {
    if (sent != null) {
      Map<String, Object> params = Map.of("token", token(), "value", value);
      sent = sent.thenRun(() -> session.client().notify("$/progress", params));
    }
  }
}
