package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.AND;
import static dev.coppice.worker.extract.c.Token.ARROW;
import static dev.coppice.worker.extract.c.Token.CHARACTER;
import static dev.coppice.worker.extract.c.Token.COMPOUND;
import static dev.coppice.worker.extract.c.Token.ELLIPSIS;
import static dev.coppice.worker.extract.c.Token.NUMBER;
import static dev.coppice.worker.extract.c.Token.OR;
import static dev.coppice.worker.extract.c.Token.PASTE;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.STRING;

/** Cuts bytes into tokens. A quote that is not closed ends with its line, as in prose. */
final class Lexer {
  private static final int MAX_RAW_DELIMITER = 16;
  private static final boolean[] IN_WORD = new boolean[256];

  static {
    for (int b = 0; b < IN_WORD.length; b++) {
      IN_WORD[b] = b >= 128 || b == '_' || b == '$' || Character.isLetterOrDigit(b);
    }
  }

  private final byte[] source;

  Lexer(byte[] source) {
    this.source = source;
  }

  /** Reads code, and returns the place of the next directive, or the limit. */
  int code(Tokens into, int from, int limit) {
    boolean byteOrderMark = from == 0 && peek(0) == (byte) 0xef && peek(1) == (byte) 0xbb;
    return read(into, byteOrderMark ? 3 : from, limit, false);
  }

  /** Reads one directive, and returns the end of its last line. */
  int directive(Tokens into, int from) {
    return read(into, from, source.length, true);
  }

  private int read(Tokens into, int from, int limit, boolean directive) {
    byte[] text = source;
    boolean startsLine = true;
    int at = from;
    while (at < limit) {
      byte b = text[at];
      if (b == ' ' || b == '\t') {
        at++;
      } else if (b == '\n' || b == '\r') {
        if (directive) {
          return at;
        }
        startsLine = true;
        at++;
      } else if (b == '\\') {
        at = afterEscape(at);
      } else if (b == '/' && (peek(at + 1) == '*' || peek(at + 1) == '/')) {
        at = peek(at + 1) == '*' ? afterComment(at + 2) : afterQuote(at + 2, '\n');
      } else if (b == '#' && startsLine && !directive) {
        return at;
      } else if (b >= 0 && b < ' ') {
        at++;
      } else {
        at = IN_WORD[b & 0xff] ? word(into, at, startsLine) : punctuation(into, at, startsLine);
        startsLine = false;
      }
    }
    return limit;
  }

  private int word(Tokens into, int start, boolean startsLine) {
    byte[] text = source;
    int end = start + 1;
    while (end < text.length && IN_WORD[text[end] & 0xff]) {
      end++;
    }
    int kind;
    byte next = peek(end);
    if (text[start] >= '0' && text[start] <= '9') {
      kind = NUMBER;
      while (peek(end) == '.'
          || IN_WORD[peek(end) & 0xff]
          || (peek(end) == '\'' && IN_WORD[peek(end + 1) & 0xff])) {
        end++;
      }
    } else if ((next == '"' || next == '\'') && isLiteralPrefix(start, end)) {
      kind = next == '"' ? STRING : CHARACTER;
      end = text[end - 1] == 'R' ? afterRawString(end + 1) : afterQuote(end + 1, next);
    } else {
      kind = Keywords.kindOf(text, start, end);
    }
    into.add(kind, start, end, startsLine);
    return end;
  }

  private int punctuation(Tokens into, int start, boolean startsLine) {
    int first = source[start];
    int second = peek(start + 1);
    int kind =
        switch (first) {
          case '"' -> STRING;
          case '\'' -> CHARACTER;
          case ':' -> second == ':' ? SCOPE : first;
          case '#' -> second == '#' ? PASTE : first;
          case '.' -> second == '.' && peek(start + 2) == '.' ? ELLIPSIS : first;
          case '&' -> second == '&' ? AND : second == '=' ? COMPOUND : first;
          case '|' -> second == '|' ? OR : second == '=' ? COMPOUND : first;
          case '-' -> second == '>' ? ARROW : second == '-' || second == '=' ? COMPOUND : first;
          case '+', '<', '=' -> second == first || second == '=' ? COMPOUND : first;
          case '!', '*', '/', '%', '^', '>' -> second == '=' ? COMPOUND : first;
          default -> first;
        };
    int end = start + (kind == first ? 1 : kind == ELLIPSIS ? 3 : 2);
    if (kind == STRING || kind == CHARACTER) {
      end = afterQuote(start + 1, first);
      while (kind == STRING
          && into.cpp
          && (peek(end) == '_' || peek(end) >= 'a')
          && peek(end) <= 'z') {
        end++; // The suffix of a user-defined literal.
      }
    }
    into.add(kind, start, end, startsLine);
    return end;
  }

  private boolean isLiteralPrefix(int start, int end) {
    int length = end - start - (source[end - 1] == 'R' ? 1 : 0);
    byte first = source[start];
    return length == 0
        || (length == 1 && (first == 'L' || first == 'u' || first == 'U'))
        || (length == 2 && first == 'u' && source[start + 1] == '8');
  }

  private int afterComment(int from) {
    byte[] text = source;
    for (int at = from + 1; at < text.length; at++) {
      if (text[at] == '/' && text[at - 1] == '*') {
        return at + 1;
      }
    }
    return text.length;
  }

  private int afterQuote(int from, int quote) {
    byte[] text = source;
    int at = from;
    while (at < text.length && text[at] != '\n' && text[at] != '\r') {
      if (text[at] == quote) {
        return at + 1;
      }
      at = text[at] == '\\' ? afterEscape(at) : at + 1;
    }
    return at;
  }

  private int afterEscape(int backslash) {
    int length = peek(backslash + 1) == '\r' && peek(backslash + 2) == '\n' ? 3 : 2;
    return Math.min(backslash + length, source.length);
  }

  private int afterRawString(int delimiter) {
    int length = 0;
    while (length <= MAX_RAW_DELIMITER && peek(delimiter + length) != '(') {
      length++;
    }
    if (length > MAX_RAW_DELIMITER) {
      return afterQuote(delimiter, '"');
    }
    for (int at = delimiter + length + 1; at < source.length; at++) {
      int same = source[at] == ')' ? 0 : length + 1;
      while (same < length && peek(at + 1 + same) == source[delimiter + same]) {
        same++;
      }
      if (same == length && peek(at + 1 + length) == '"') {
        return at + length + 2;
      }
    }
    return source.length;
  }

  private byte peek(int at) {
    return at < source.length ? source[at] : 0;
  }
}
