package dev.coppice.server.query.report;

/**
 * Where a {@link Report} goes. It is given a workspace's text as it is, and must keep that inert.
 */
public interface Output {
  /** Prints these parts, each {@link Styled} or else plain, and ends the line. */
  void line(Object... parts);

  /** Tells of an error or a caveat. */
  void note(String text);

  /** Continues a note. */
  void detail(String text);
}
