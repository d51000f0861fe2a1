package dev.coppice.worker.facts;

/** A stretch of a file, in 0-based lines and UTF-16 columns. The end is exclusive. */
public record Range(int line, int column, int endLine, int endColumn) {
  public static final Range START = new Range(0, 0, 0, 0);

  /** Whether a cursor at this place is inside the range or touches one of its ends. */
  public boolean touches(int atLine, int atColumn) {
    return (atLine > line || (atLine == line && atColumn >= column))
        && (atLine < endLine || (atLine == endLine && atColumn <= endColumn));
  }
}
