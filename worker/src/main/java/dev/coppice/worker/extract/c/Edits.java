package dev.coppice.worker.extract.c;

import dev.coppice.worker.extract.Ints;
import java.util.Arrays;

/** The text that the parser gets, in which every byte keeps its place, and what was taken out. */
final class Edits {
  /** What a span that was taken out is, which tells {@link Asides} how to read it. */
  enum Role {
    /** Nothing but uses of names. */
    USES,
    /** Two arguments of a macro: a tagged type, and a field of it. */
    FIELD,
    /** A macro where a declaration would stand. */
    INVOCATION,
    /** A macro that surely declares a variable. */
    DEFINITION,
    /** A macro that stands for the head of the function whose body follows. */
    HEAD
  }

  private static final Role[] ROLES = Role.values();

  final byte[] text;
  private final Tokens tokens;
  private final Ints spans = new Ints();
  private long[] order = {};

  Edits(Tokens tokens) {
    this.tokens = tokens;
    this.text = tokens.source.clone();
  }

  /** A copy, from which to start anew. */
  Edits(Edits other) {
    tokens = other.tokens;
    text = other.text.clone();
    for (int i = 0; i < other.spans.size(); i++) {
      spans.add(other.spans.get(i));
    }
  }

  void blankBytes(int start, int end) {
    Arrays.fill(text, start, end, (byte) ' ');
  }

  void blank(int from, int to) {
    if (from < to) {
      blankBytes(tokens.start(from), tokens.end(to - 1));
    }
  }

  void setAside(int from, int to) {
    setAside(from, to, Role.USES);
  }

  void setAside(int from, int to, Role role) {
    if (from < to && from < tokens.count()) {
      blank(from, to);
      spans.add(tokens.start(from));
      spans.add(tokens.end(to - 1));
      spans.add(role.ordinal());
    }
  }

  void write(int token, String shorter) {
    for (int i = 0; i < shorter.length(); i++) {
      text[tokens.start(token) + i] = (byte) shorter.charAt(i);
    }
  }

  void overwrite(int token, char with) {
    if (token < tokens.count()) {
      text[tokens.start(token)] = (byte) with;
    }
  }

  /** Puts a character in the white space after a token, if there is any. */
  void append(int token, char with) {
    int at = tokens.end(token);
    if (at < text.length && text[at] >= 0 && text[at] <= ' ') {
      text[at] = (byte) with;
    }
  }

  /** Orders the spans by their starts, and returns how many there are. */
  int sortSpans() {
    order = new long[spans.size() / 3];
    for (int span = 0; span < order.length; span++) {
      order[span] = (long) spans.get(span * 3) << Integer.SIZE | span * 3L;
    }
    Arrays.sort(order);
    return order.length;
  }

  int start(int span) {
    return span < order.length ? spans.get((int) order[span]) : Integer.MAX_VALUE;
  }

  int end(int span) {
    return spans.get((int) order[span] + 1);
  }

  Role role(int span) {
    return ROLES[spans.get((int) order[span] + 2)];
  }
}
