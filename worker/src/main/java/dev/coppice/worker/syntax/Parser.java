package dev.coppice.worker.syntax;

import dev.coppice.worker.facts.Language;

/** Turns UTF-8 bytes into a flat tree. Loads each grammar on first use. Not thread-safe. */
public interface Parser {
  /** Parses {@code source}. The tree stays valid after later calls. */
  FlatTree parse(Grammar grammar, byte[] source);

  /**
   * Parses an outline language.
   *
   * @throws MissingGrammar unless it {@link #reads} that
   */
  FlatTree parse(Language language, byte[] source);

  boolean reads(Language outlineLanguage);

  /** {@code "optimized"} or {@code "portable"}. */
  String name();
}
