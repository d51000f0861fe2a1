package dev.coppice.worker.extract.rust;

import java.util.Arrays;

/**
 * Mends what would cost the grammar the items after it: a dot that nothing follows yet, and syntax
 * newer than the grammar. Every byte keeps its place.
 */
final class Repairs {
  private static final String[] STATEMENTS = {"let", "if", "for", "while", "match", "return"};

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
          if (ofExtern) {
            blank(tokens, token, text);
          }
        }
        default -> {}
      }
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
