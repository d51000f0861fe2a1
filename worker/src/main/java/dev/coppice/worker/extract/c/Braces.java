package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.CASE;
import static dev.coppice.worker.extract.c.Token.END;
import static dev.coppice.worker.extract.c.Token.NAMESPACE;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.STRING;

import java.util.ArrayDeque;
import java.util.Deque;

/** Closes the braces that a half-typed file leaves open, where its indentation says they end. */
final class Braces {
  private static final int MAX_CLOSED = 16;

  /** The indentation of a namespace, whose content need not be indented. */
  private static final int OUTERMOST = -1;

  private Braces() {}

  static void close(Tokens tokens, Edits edits) {
    int surplus = 0;
    for (int at = 0; at < tokens.count(); at++) {
      surplus += tokens.kind(at) == '{' ? 1 : tokens.kind(at) == '}' ? -1 : 0;
    }
    Deque<Integer> open = new ArrayDeque<>();
    int statement = 0;
    for (int at = 0; surplus > 0 && surplus <= MAX_CLOSED && at <= tokens.count(); at++) {
      int kind = tokens.kind(at);
      int before = tokens.kind(at - 1);
      if (tokens.startsLine(at) && !isLabel(tokens, at)) {
        int column = kind == END ? OUTERMOST : column(tokens, at);
        int room = tokens.end(Math.max(at - 1, 0));
        boolean outdented = !open.isEmpty() && column + (kind == '}' ? 1 : 0) <= open.element();
        if (outdented && room < edits.text.length && Character.isWhitespace(edits.text[room])) {
          tokens.insertBrace(at, room);
          edits.overwrite(at, '}');
          kind = '}';
          surplus--;
        } else if (before == ';' || before == '{' || before == '}') {
          statement = column;
        }
      }
      if (kind == '{') {
        boolean outermost =
            before == STRING
                || before == NAMESPACE
                || tokens.kind(at - 2) == NAMESPACE
                || tokens.kind(at - 2) == SCOPE;
        open.push(outermost ? OUTERMOST : statement);
      } else if (kind == '}') {
        open.poll();
      }
    }
  }

  private static boolean isLabel(Tokens tokens, int token) {
    return tokens.kind(token) == CASE || tokens.kind(token + 1) == ':';
  }

  private static int column(Tokens tokens, int token) {
    int at = tokens.start(token);
    while (at > 0 && (tokens.source[at - 1] == ' ' || tokens.source[at - 1] == '\t')) {
      at--;
    }
    return tokens.start(token) - at;
  }
}
