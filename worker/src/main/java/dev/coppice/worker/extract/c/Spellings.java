package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.ARROW;
import static dev.coppice.worker.extract.c.Token.COMPOUND;
import static dev.coppice.worker.extract.c.Token.ELLIPSIS;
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
      int before = tokens.kind(at - 1);
      int next = tokens.kind(at + 1);
      int kind = tokens.kind(at);
      if (before == OPERATOR) {
        continue; // It is part of a function's name.
      }
      if (kind == ARROW && next == '*') {
        edits.blank(at, at + 1);
      } else if (kind == SCOPE && next == '*' && before == WORD && tokens.kind(at - 2) != SCOPE) {
        edits.setAside(at - 1, at + 1); // A pointer to a member becomes a plain one.
      } else if (kind == '*' && (next == '=' || next == ELLIPSIS || (next == '[' && tokens.cpp))) {
        edits.blank(before == '*' ? at - 1 : at, at + 1); // A pointer without a name after it.
      } else if (kind == SUFFIX
          && (before == '(' || before == ',' || before == '?')
          && next != '(') {
        edits.blank(at, at + 1); // A throw inside an expression.
      } else if (kind == QUALIFIER && before == KEYWORD && tokens.reads(at - 1, "new")) {
        edits.blank(at, at + 1);
      } else if (kind == COMPOUND && tokens.cpp && before != '>' && tokens.reads(at, ">=")) {
        edits.write(at, "=="); // In template arguments, it would end them.
      } else if (kind == KEYWORD
          && (tokens.reads(at, "alignof")
              || tokens.reads(at, "_Alignof")
              || tokens.reads(at, "__alignof__"))) {
        edits.write(at, "sizeof"); // This one takes expressions as well as types.
      } else if (kind == REQUIRES && before != ')' && before != QUALIFIER) {
        at = requirements(tokens, edits, at);
      } else if (kind == TYPEOF
          && tokens.reads(at, "decltype")
          && tokens.endOfItem(at + 2, tokens.closer(at + 1)) < tokens.closer(at + 1)) {
        edits.replace(at + 2, tokens.closer(at + 1), '0'); // Expressions with commas between them.
        at = tokens.closer(at + 1);
      }
    }
  }

  /** Makes a constant of a requires-expression, and returns its last token. */
  private static int requirements(Tokens tokens, Edits edits, int keyword) {
    int body = tokens.kind(keyword + 1) == '(' ? tokens.after(keyword + 1) : keyword + 1;
    if (tokens.kind(body) != '{') {
      return keyword;
    }
    edits.setAside(keyword, tokens.after(body));
    edits.write(keyword, "true");
    return tokens.closer(body);
  }
}
