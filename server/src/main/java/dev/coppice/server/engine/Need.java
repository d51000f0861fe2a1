package dev.coppice.server.engine;

import java.nio.file.Path;

/**
 * What a query waits for, besides every edit and save that came before it. Once the index is
 * complete, all needs are met.
 */
public sealed interface Need {
  Need NOW = Extent.NOW;
  Need COMPLETE = Extent.COMPLETE;

  /** Nothing more, or the whole index. */
  enum Extent implements Need {
    NOW,
    COMPLETE
  }

  record Search(String name) implements Need {}

  record File(Path file) implements Need {}

  record Identifier(Path file, int line, int column, boolean everyUse) implements Need {}

  /** The files that may declare a symbol matching a word. */
  static Need search(String name) {
    return new Search(name);
  }

  static Need file(Path file) {
    return new File(file);
  }

  /** A file, and what the identifier at a zero-based position in it may lead to. */
  static Need position(Path file, int line, int column) {
    return new Identifier(file, line, column, false);
  }

  /** As {@link #position}, and every file that holds that identifier. */
  static Need uses(Path file, int line, int column) {
    return new Identifier(file, line, column, true);
  }
}
