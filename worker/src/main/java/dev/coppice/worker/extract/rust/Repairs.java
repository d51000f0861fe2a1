package dev.coppice.worker.extract.rust;

import java.util.Arrays;

/**
 * Mends what would cost the grammar the items after it: a dot that nothing follows yet, and syntax
 * newer than the grammar. Every byte keeps its place.
 */
final class Repairs {
  private static final String[] STATEMENTS = {"let", "if", "for", "while", "match", "return"};

  private static final String[] CONST_ITEMS = {"trait", "impl"};

  private Repairs() {}

  static void apply(Tokens tokens, byte[] text) {
    for (int token = 0; token < tokens.count(); token++) {
      switch (tokens.kind(token)) {
        case '.', Tokens.COLONS -> {
          if (endsExpression(tokens, token + 1) && tokens.kind(token - 1) != Tokens.ATOM) {
            blank(tokens, token, text);
            text[tokens.start(token)] = (byte) (tokens.kind(token + 1) == Tokens.WORD ? ';' : ' ');
          }
        }

        case Tokens.WORD -> {
          boolean ofExtern =
              tokens.is(token, "safe")
                  ? tokens.is(token + 1, "fn") || tokens.is(token + 1, "static")
                  : tokens.is(token, "unsafe") && opensExternBlock(tokens, token + 1);
          if (ofExtern || isUnstableModifier(tokens, token)) {
            blank(tokens, token, text);
          } else if (tokens.is(token, "const") && isConstBound(tokens, token)) {
            blank(tokens, token - 1, text);
            blank(tokens, token, text);
            if (tokens.kind(token - 1) == '[') {
              blank(tokens, token + 1, text);
            }
          } else if (tokens.is(token, "macro")
              && tokens.kind(token + 1) == Tokens.WORD
              && tokens.opens(token + 2)) {
            macroAsFunction(tokens, token, text);
            token = tokens.after(token + 2) - 1;
          }
        }
        default -> {}
      }
    }
  }

  /** The standard library's sources have {@code const trait}, {@code impl const} and the like. */
  private static boolean isUnstableModifier(Tokens tokens, int token) {
    if (tokens.is(token, "const")) {
      int next = tokens.is(token + 1, "unsafe") ? token + 2 : token + 1;
      return tokens.isAny(next, CONST_ITEMS)
          || tokens.is(token - 1, "impl")
          || (tokens.kind(token + 1) == Tokens.WORD
              && (tokens.kind(token - 1) == '>'
                  || tokens.kind(token - 1) == ':'
                  || tokens.kind(token - 1) == '+'));
    }
    return (tokens.is(token + 1, "trait") && tokens.is(token, "auto"))
        || (tokens.is(token + 1, "fn") && tokens.is(token, "final"))
        || (tokens.is(token + 1, "let") && tokens.is(token, "super"));
  }

  /** Whether a {@code const} is that of {@code ~const Trait} or {@code [const] Trait}. */
  private static boolean isConstBound(Tokens tokens, int token) {
    return tokens.kind(token - 1) == '~'
        || (tokens.kind(token - 1) == '[' && tokens.kind(token + 1) == ']');
  }

  /** The grammar has no {@code macro name(..) {..}}, so it is given {@code fn name();}. */
  private static void macroAsFunction(Tokens tokens, int keyword, byte[] text) {
    int body = tokens.kind(keyword + 2) == '{' ? keyword + 2 : tokens.after(keyword + 2);
    int open = tokens.start(keyword + 2);
    int end = tokens.partner(body) < tokens.count() ? tokens.end(tokens.partner(body)) : open;
    if (tokens.kind(body) == '{' && end - open >= "();".length()) {
      blank(tokens, keyword, text);
      text[tokens.start(keyword)] = 'f';
      text[tokens.start(keyword) + 1] = 'n';
      Arrays.fill(text, open, end, (byte) ' ');
      text[open] = '(';
      text[open + 1] = ')';
      text[end - 1] = ';';
    }
  }

  private static boolean endsExpression(Tokens tokens, int token) {
    int kind = tokens.kind(token);
    return kind == '}'
        || kind == ')'
        || kind == ';'
        || kind == ','
        || tokens.isAny(token, STATEMENTS);
  }

  private static boolean opensExternBlock(Tokens tokens, int token) {
    return tokens.is(token, "extern") && (tokens.opens(token + 1) || tokens.opens(token + 2));
  }

  private static void blank(Tokens tokens, int token, byte[] text) {
    Arrays.fill(text, tokens.start(token), tokens.end(token), (byte) ' ');
  }
}
