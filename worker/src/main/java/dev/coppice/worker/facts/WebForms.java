package dev.coppice.worker.facts;

/** What the extractors of pages and stylesheets tell their resolver. */
public final class WebForms {
  /**
   * A URL, where the other imports of a page are its scripts' specifiers. The import's {@code
   * within} is the page's base URL, or empty.
   */
  public static final int URL = 1 << 24;

  private WebForms() {}
}
