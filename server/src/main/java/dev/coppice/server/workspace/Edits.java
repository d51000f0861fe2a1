package dev.coppice.server.workspace;

import dev.coppice.worker.facts.Range;

/** Applies an editor's changes, whose positions are lines and UTF-16 columns, to its text. */
public final class Edits {
  private Edits() {}

  /** A position past the end of its line, or of the text, means that end. */
  public static String replace(String text, Range range, String replacement) {
    int start = offset(text, range.line(), range.column());
    int end = offset(text, range.endLine(), range.endColumn());
    return text.substring(0, Math.min(start, end))
        + replacement
        + text.substring(Math.max(start, end));
  }

  public static int offset(String text, int line, int column) {
    int start = 0;
    for (int passed = 0; passed < line && start < text.length(); passed++) {
      int end = lineEnd(text, start);
      start = Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
    }
    return start + Math.max(0, Math.min(column, lineEnd(text, start) - start));
  }

  private static int lineEnd(String text, int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return end;
  }
}
