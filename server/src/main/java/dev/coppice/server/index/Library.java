package dev.coppice.server.index;

/**
 * A body of code that the workspace uses but does not own. Its files are read-only, and search,
 * references and the graph pass them over.
 *
 * @param name what users know it by
 */
public record Library(String name) {
  /**
   * The stubs that come with Coppice. They list only the standard members through which a
   * workspace's types flow, and have no text to show.
   */
  public static final Library STUBS = new Library("the standard library");
}
