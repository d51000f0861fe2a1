package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.ARROW;
import static dev.coppice.worker.extract.c.Token.COMPOUND;
import static dev.coppice.worker.extract.c.Token.ELLIPSIS;
import static dev.coppice.worker.extract.c.Token.JUMP;
import static dev.coppice.worker.extract.c.Token.KEYWORD;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.QUALIFIER;
import static dev.coppice.worker.extract.c.Token.REQUIRES;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.SUFFIX;
import static dev.coppice.worker.extract.c.Token.TYPEOF;
import static dev.coppice.worker.extract.c.Token.WORD;

/** Respells single tokens that the grammars reject in valid code, wherever they stand. */
final class Spellings {
  private Spellings() {}

  static void repair(Tokens tokens, Edits edits) {
    for (int at = 0; at < tokens.count(); at++) {
      int next = tokens.kind(at + 1);
      switch (tokens.kind(at)) {
        case ARROW -> {
          if (next == '*' && tokens.kind(at - 1) != OPERATOR) {
            edits.blank(at, at + 1);
          }
        }
        case SCOPE -> {
          if (next == '*' && tokens.kind(at - 1) == WORD && tokens.kind(at - 2) != SCOPE) {
            edits.setAside(at - 1, at + 1); // A pointer to a member becomes a plain one.
          }
        }
        case '*' -> {
          if ((next == '=' || next == ELLIPSIS || (next == '[' && tokens.cpp))
              && tokens.kind(at - 1) != OPERATOR) {
            edits.blank(
                tokens.kind(at - 1) == '*' ? at - 1 : at,
                at + 1); // A pointer without a name after it.
          }
        }
        case SUFFIX -> {
          if ((tokens.kind(at - 1) == '('
                  || tokens.kind(at - 1) == ','
                  || tokens.kind(at - 1) == '?')
              && next != '(') {
            edits.blank(at, at + 1); // A throw inside an expression.
          }
        }
        case QUALIFIER -> {
          if (tokens.kind(at - 1) == KEYWORD && tokens.reads(at - 1, "new")) {
            edits.blank(at, at + 1);
          }
        }
        case COMPOUND -> {
          if (tokens.cpp && tokens.reads(at, ">=") && tokens.kind(at - 1) != '>') {
            edits.write(at, "=="); // In template arguments, it would end them.
          }
        }
        case REQUIRES -> {
          int body = next == '(' ? tokens.after(at + 1) : at + 1;
          if (tokens.kind(body) == '{'
              && tokens.kind(at - 1) != ')'
              && tokens.kind(at - 1) != QUALIFIER) {
            edits.setAside(at, tokens.after(body));
            edits.write(at, "true");
            at = tokens.closer(body);
          }
        }
        case TYPEOF -> {
          int close = tokens.closer(at + 1);
          if (tokens.reads(at, "decltype") && tokens.endOfItem(at + 2, close) < close) {
            edits.replace(at + 2, close, '0');
            at = close;
          }
        }
        case JUMP -> {
          if (next == '*' && tokens.reads(at, "goto")) {
            edits.blank(at, at + 1);
          }
        }
        case KEYWORD -> {
          if (tokens.reads(at, "alignof")
              || tokens.reads(at, "_Alignof")
              || tokens.reads(at, "__alignof__")) {
            edits.write(at, "sizeof"); // This one takes expressions as well as types.
          } else if (next == '[' && tokens.kind(at - 1) != OPERATOR && tokens.reads(at, "delete")) {
            edits.blank(at + 1, tokens.after(at + 1));
          }
        }
        default -> {}
      }
    }
  }
}
