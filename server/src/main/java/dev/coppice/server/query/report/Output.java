package dev.coppice.server.query.report;

/**
 * Where a {@link Report} goes. It is given a workspace's text as it is, and must keep that inert.
 */
public interface Output {
  /** Prints these parts, each {@link Styled} or else plain, and ends the line. */
  void line(Object... parts);

  /** Prints a line of code or of a diff, whose tabs and carriage return must stay as they are. */
  default void code(String text) {
    line(Style.CODE.of(text));
  }

  /** Prints a result. */
  default void entry(Entry entry) {
    line(entry.line());
  }

  /**
   * Whether it gathers entries under their files and headings. Such an output is for a reader who
   * pays for each word, and so wants nothing said twice.
   */
  default boolean groups() {
    return false;
  }

  /** Tells of an error or a caveat. */
  void note(String text);

  /** Continues a note. */
  void detail(String text);
}
