package dev.coppice.server.language;

import dev.coppice.worker.facts.Language;

/** The markup of a language's doc comments. */
public enum DocFormat {
  JAVADOC,
  KDOC,
  JSDOC,
  PHPDOC,
  DOXYGEN,
  YARD,
  XML,
  DOCSTRING,
  GODOC,
  RUSTDOC,
  /** Markdown, with the block tags that most formats share. */
  USUAL;

  public static DocFormat of(Language language) {
    return switch (language.family()) {
      case JAVA -> JAVADOC;
      case KOTLIN -> KDOC;
      case TYPESCRIPT -> JSDOC;
      case PHP -> PHPDOC;
      case CPP -> DOXYGEN;
      case RUBY -> YARD;
      case C_SHARP -> XML;
      case PYTHON -> DOCSTRING;
      case GO -> GODOC;
      case RUST -> RUSTDOC;
      default -> USUAL;
    };
  }

  /** Whether the whole text is HTML or XML, and not Markdown with some tags in it. */
  public boolean isTagged() {
    return this == JAVADOC || this == XML;
  }

  /** Whether a name in brackets refers to a declaration. */
  public boolean linksNames() {
    return this == RUSTDOC || this == GODOC || this == KDOC;
  }
}
