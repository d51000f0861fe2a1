package dev.coppice.worker.facts;

import java.util.List;

/**
 * The ranges of a file's syntax, outermost first and in source order, for folding and selection.
 */
public record Shape(List<Span> spans) {
  /** What a span is, as far as folding cares. */
  public enum Role {
    CODE,
    COMMENT,
    /** A body, a list or an element: code that is worth folding when it spans lines. */
    BLOCK
  }

  public record Span(Range range, Role role) {}
}
