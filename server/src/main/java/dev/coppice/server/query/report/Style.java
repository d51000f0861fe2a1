package dev.coppice.server.query.report;

/** How a part of a line stands out, where the output can show it. */
public enum Style {
  PLACE,
  STRONG,
  FAINT,
  MATCH,
  /** A whole line of a file, whose tabs and last carriage return stay as they are. */
  CODE;

  public Styled of(String text) {
    return new Styled(this, text);
  }
}
