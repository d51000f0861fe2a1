package dev.coppice.worker.syntax;

/** Turns UTF-8 bytes into a flat tree. Loads each grammar on first use. Not thread-safe. */
public interface Parser {
  /** Parses {@code source}. The tree stays valid after later calls. */
  FlatTree parse(Grammar grammar, byte[] source);

  /** {@code "optimized"} or {@code "portable"}. */
  String name();
}
