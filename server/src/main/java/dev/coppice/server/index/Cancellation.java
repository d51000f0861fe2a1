package dev.coppice.server.index;

/** Lets a long query stop once nobody waits for it. Any thread may check. */
public interface Cancellation {
  Cancellation NEVER = () -> {};

  /** Throws {@link java.util.concurrent.CancellationException} if the query was cancelled. */
  void check();
}
