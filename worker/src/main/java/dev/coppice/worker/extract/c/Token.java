package dev.coppice.worker.extract.c;

/** The kinds of tokens. Punctuation of one character is its own kind. */
final class Token {
  static final int END = 0;
  static final int NUMBER = 1;
  static final int STRING = 2;
  static final int CHARACTER = 3;
  static final int SCOPE = 4;
  static final int ARROW = 5;
  static final int ELLIPSIS = 6;
  static final int PASTE = 7;
  static final int AND = 8;
  static final int OR = 9;

  /** Any other operator of several characters. */
  static final int COMPOUND = 10;

  /** An identifier. All kinds above it are keywords, grouped by what they do to a declaration. */
  static final int WORD = 128;

  static final int PRIMITIVE = 129;
  static final int QUALIFIER = 130;
  static final int TAG = 131;
  static final int ENUM = 132;
  static final int TYPEOF = 133;

  /** Takes parentheses, and says nothing of names or types. */
  static final int ATTRIBUTE = 134;

  /** An extension without arguments, which the grammars know in some places or none. */
  static final int NOISE = 135;

  static final int ASM = 136;

  /** Starts a statement with a head in parentheses. */
  static final int CONTROL = 137;

  /** Is followed by a statement. */
  static final int ELSE = 138;

  static final int CASE = 139;
  static final int JUMP = 140;
  static final int NAMESPACE = 141;
  static final int TEMPLATE = 142;

  /** Starts a declaration that has no declarator. */
  static final int USING = 143;

  static final int ACCESS = 144;
  static final int OPERATOR = 145;

  /** Follows a function's parameters. */
  static final int SUFFIX = 146;

  static final int REQUIRES = 147;

  /** Is part of an expression. */
  static final int KEYWORD = 148;

  /** Added to a keyword that is an identifier in C. */
  static final int CPP_ONLY = 256;

  private Token() {}
}
