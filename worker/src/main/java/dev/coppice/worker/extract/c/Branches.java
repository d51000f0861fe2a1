package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.WORD;

import dev.coppice.worker.extract.Ints;

/**
 * One {@code #if} with its branches. The parser gets them all, one after the other, where each is
 * made of whole declarations or statements; else it gets the first, and the others are set aside.
 */
final class Branches {
  /** The condition around it, the one that no branch so far was taken, and the present one. */
  final int outer;

  int remaining;
  int current;

  /** Whether it is inside an {@code #if 0}, and whether its present branch is. */
  final boolean inDeadCode;

  boolean dead;

  private final Ints starts = new Ints();

  Branches(int outer, boolean inDeadCode) {
    this.outer = outer;
    this.remaining = outer;
    this.current = outer;
    this.inDeadCode = inDeadCode;
  }

  void begin(int token) {
    starts.add(token);
  }

  void end(Tokens code, Edits edits) {
    starts.add(code.count());
    int second = -1;
    int filled = 0;
    for (int i = 0; i + 1 < starts.size(); i++) {
      if (starts.get(i) < starts.get(i + 1) && ++filled == 2) {
        second = starts.get(i);
      }
    }
    for (int i = 0; second >= 0 && i + 1 < starts.size(); i++) {
      if (!isWhole(code, starts.get(i), starts.get(i + 1))) {
        edits.setAside(second, code.count());
        code.truncate(second);
        return;
      }
    }
  }

  private static boolean isWhole(Tokens code, int from, int to) {
    if (from == to) {
      return true;
    }
    int depth = 0;
    boolean ended = false;
    for (int at = from; at < to && depth >= 0; at++) {
      int kind = code.kind(at);
      depth += Tokens.isOpener(kind) ? 1 : kind == ')' || kind == '}' || kind == ']' ? -1 : 0;
      ended |= depth == 0 && (kind == ';' || kind == '}');
    }
    int last = code.kind(to - 1);
    boolean endsInMacro = ended && (last == ')' || last == WORD);
    boolean continues =
        code.reads(from, "else")
            || code.kind(from) == '='
            || code.kind(from) == ':'
            || (code.kind(from) == '{'
                && (code.kind(from - 1) == ')' || code.kind(from - 1) >= WORD));
    return depth == 0
        && !continues
        && (last == ';' || last == '}' || last == ',' || last == ':' || endsInMacro);
  }
}
