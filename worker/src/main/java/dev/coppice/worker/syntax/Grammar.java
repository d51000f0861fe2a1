package dev.coppice.worker.syntax;

/** The tree-sitter grammars that both parsers hold. */
public enum Grammar {
  JAVA,
  JAVASCRIPT,
  TYPESCRIPT,
  TSX,
  PYTHON,
  GO,
  RUST,
  C,
  CPP,
  HTML,
  CSS,
  C_SHARP,
  KOTLIN,
  RUBY,
  PHP
}
