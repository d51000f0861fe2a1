package dev.coppice.worker.text;

/**
 * One way to write a comment or a string.
 *
 * @param open the text that starts it
 * @param close the text that ends it, where the body has a fixed one
 * @param oneLine whether the end of the line ends it too
 * @param hole the text that starts interpolated code, which a brace ends; or empty
 */
record Delimiter(String open, String close, Body body, boolean oneLine, String hole) {
  /** How the end is found. */
  enum Body {
    /** At the first closer. */
    PLAIN,
    /** At the first closer that no backslash escapes. */
    ESCAPED,
    /** At the first closer that is not written twice. */
    DOUBLED,
    /** At the closer that balances the opener. */
    NESTED,
    /** Three or more quotes, up to as many again. */
    QUOTE_FENCE,
    /** Rust's {@code r#"a"#}. */
    HASH_FENCE,
    /** C++'s {@code R"tag(a)tag"}. */
    TAG_FENCE,
    /** Rust's {@code 'a'}, which starts as a lifetime does. */
    CHARACTER,
    /** {@code /a/}, where no operand comes before it. */
    REGEX,
    /** Ruby's {@code %w(a b)}. */
    PERCENT,
    /** {@code <<TAG}, whose text is on the following lines. */
    HEREDOC
  }

  /** A comment that ends with its line. */
  static Delimiter line(String open) {
    return new Delimiter(open, "", Body.PLAIN, true, "");
  }

  /** A string on one line, with escapes. */
  static Delimiter quoted(String quote) {
    return of(quote, quote, Body.ESCAPED).onOneLine();
  }

  static Delimiter of(String open, Body body) {
    return of(open, "", body);
  }

  static Delimiter of(String open, String close, Body body) {
    return new Delimiter(open, close, body, false, "");
  }

  Delimiter onOneLine() {
    return new Delimiter(open, close, body, true, hole);
  }

  Delimiter withHoles(String start) {
    return new Delimiter(open, close, body, oneLine, start);
  }
}
