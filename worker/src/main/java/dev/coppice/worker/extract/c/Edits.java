package dev.coppice.worker.extract.c;

import dev.coppice.worker.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The text that the parser gets, in which every byte keeps its place, and what was taken out. */
final class Edits {
  /** What a span that was taken out is, which tells {@link Asides} how to read it. */
  enum Role {
    /** Nothing but uses of names. */
    USES,

    /** A macro where a declaration would stand. */
    INVOCATION,
    /** A macro that surely declares a variable. */
    DEFINITION,
    /** A macro that stands for the head of the function whose body follows. */
    HEAD,
    /** Such a head with two words, of which the second is no parameter but names a test. */
    TEST
  }

  /** Bytes that were taken out. */
  record Span(int start, int end, Role role) implements Comparable<Span> {
    @Override
    public int compareTo(Span other) {
      return start - other.start;
    }
  }

  final byte[] text;
  final List<Span> spans = new ArrayList<>();
  private final Tokens tokens;

  Edits(Tokens tokens) {
    this.tokens = tokens;
    this.text = tokens.source.clone();
  }

  /** A copy, from which to start anew. */
  Edits(Edits other) {
    tokens = other.tokens;
    text = other.text.clone();
    spans.addAll(other.spans);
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
      spans.add(new Span(tokens.start(from), tokens.end(to - 1), role));
    }
  }

  /** Replaces a token with a text that is no longer. */
  void write(int token, String shorter) {
    blank(token, token + 1);
    for (int i = 0; i < shorter.length(); i++) {
      text[tokens.start(token) + i] = (byte) shorter.charAt(i);
    }
  }

  /** Sets some tokens aside, and leaves one character in their place. */
  void replace(int from, int to, char with) {
    setAside(from, to);
    overwrite(from, with);
  }

  void overwrite(int token, char with) {
    if (token < tokens.count()) {
      text[tokens.start(token)] = (byte) with;
    }
  }

  /** Puts a character in the white space after a token, if there is any. */
  void append(int token, char with) {
    int at = tokens.end(token);
    if (at < text.length && Bytes.isSpace(text[at])) {
      text[at] = (byte) with;
    }
  }
}
