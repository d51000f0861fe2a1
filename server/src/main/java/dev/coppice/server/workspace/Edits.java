package dev.coppice.server.workspace;

import dev.coppice.worker.facts.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies an editor's changes, whose positions are lines and UTF-16 columns, to its text. */
public final class Edits {
  /** New text for a range, or with null for the whole. */
  public record Change(@Nullable Range range, String text) {}

  private Edits() {}

  /** The text after each change in turn; null as long as there is no text to change a part of. */
  public static @Nullable String apply(@Nullable String text, List<Change> changes) {
    for (Change change : changes) {
      if (change.range == null) {
        text = change.text;
      } else if (text != null) {
        text = replace(text, change.range, change.text);
      }
    }
    return text;
  }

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
