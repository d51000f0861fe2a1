package dev.coppice.server.lsp;

import com.google.common.base.Throwables;

/** Writes to stderr, which editors keep as the server's log. */
final class Log {
  private Log() {}

  static void line(String text) {
    System.err.println("coppice: " + text);
  }

  static void failure(String what, Throwable cause) {
    line(what + ": " + Throwables.getStackTraceAsString(cause));
  }
}
