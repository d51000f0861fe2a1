package dev.coppice.server.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The part of a cached record that a start needs: a file's summary, or why it has none. */
public record Head(boolean failed, byte[] bytes) {
  public static Head ofSummary(byte[] summary) {
    return new Head(false, summary);
  }

  public static Head ofFailure(String reason) {
    return new Head(true, reason.getBytes(UTF_8));
  }

  public String reason() {
    return new String(bytes, UTF_8);
  }
}
