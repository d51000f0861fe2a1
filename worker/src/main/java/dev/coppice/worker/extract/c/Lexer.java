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

import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;

/** Cuts bytes into tokens, and tells code from directives. */
final class Lexer {
  private final byte[] source;
  private final Scanner scanner;

  Lexer(byte[] source) {
    this.source = source;
    this.scanner = new Scanner(Lexicon.C, source);
  }

  /** Reads code, and returns the place of the next directive, or the limit. */
  int code(Tokens into, int from, int limit) {
    return read(into, from == 0 ? scanner.first() : from, limit, false);
  }

  /** Reads one directive, and returns the end of its last line. */
  int directive(Tokens into, int from) {
    return read(into, from, source.length, true);
  }

  /** Replaces some tokens with the code in a range of bytes, passing over its directives. */
  void allCode(Tokens into, int from, int limit) {
    into.truncate(0);
    for (int at = code(into, from, limit); at < limit; at = code(into, at, limit)) {
      int count = into.count();
      at = directive(into, at);
      into.truncate(count);
    }
    into.pair();
  }

  private int read(Tokens into, int from, int limit, boolean directive) {
    byte[] text = source;
    boolean startsLine = true;
    int at = from;
    while (at < limit) {
      byte b = text[at];
      if (b >= 0 && b <= ' ') {
        if (b == '\n' || b == '\r') {
          if (directive) {
            return at;
          }
          startsLine = true;
        }
        at++;
      } else if (b == '\\') {
        at = Math.min(at + (Bytes.reads(text, at + 1, "\r\n") ? 3 : 2), text.length);
      } else if (b == '/' && (peek(at + 1) == '*' || peek(at + 1) == '/')) {
        at = scanner.afterComment(at);
      } else if (b == '#' && startsLine && !directive) {
        return at;
      } else {
        at =
            Bytes.isWordByte(b) || b == '$'
                ? word(into, at, startsLine)
                : punctuation(into, at, startsLine);
        startsLine = false;
      }
    }
    return limit;
  }

  private int word(Tokens into, int start, boolean startsLine) {
    boolean number = Bytes.isDigit(source[start]);
    int end = Bytes.wordEnd(source, start + 1);
    byte next = peek(end);
    while (next == '$'
        || (number && (next == '.' || (next == '\'' && Bytes.isWordByte(peek(end + 1)))))) {
      end = Bytes.wordEnd(source, end + 1);
      next = peek(end);
    }
    int kind = number ? NUMBER : Token.kindOf(source, start, end);
    if ((next == '"' || next == '\'')
        && end - start <= "u8R".length()
        && "LuUR".indexOf(source[start]) >= 0) {
      kind = next == '"' ? STRING : CHARACTER;
      end = Math.max(end, scanner.afterString(source[end - 1] == 'R' ? start : end));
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
      end = scanner.afterString(start);
      boolean suffixed = kind == STRING && into.cpp && peek(end) >= '_';
      end = suffixed ? Bytes.wordEnd(source, end) : end; // A user-defined literal.
    }
    into.add(kind, start, end, startsLine);
    return end;
  }

  private byte peek(int at) {
    return Bytes.at(source, at);
  }
}
