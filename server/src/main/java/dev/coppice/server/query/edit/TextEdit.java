package dev.coppice.server.query.edit;

import dev.coppice.worker.facts.Range;
import org.jspecify.annotations.Nullable;

/**
 * New text for a range of a file. An empty range inserts.
 *
 * @param doubt why a person should review it; null for an edit that is sure
 */
public record TextEdit(Range range, String text, @Nullable String doubt)
    implements Comparable<TextEdit> {
  public TextEdit(Range range, String text) {
    this(range, text, null);
  }

  /** By position. An insertion comes before a replacement that starts at the same place. */
  @Override
  public int compareTo(TextEdit other) {
    int order = range.line() - other.range.line();
    order = order != 0 ? order : range.column() - other.range.column();
    order = order != 0 ? order : range.endLine() - other.range.endLine();
    return order != 0 ? order : range.endColumn() - other.range.endColumn();
  }
}
