package dev.coppice.worker.extract.rust;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A file as Rust's macros and attributes see it: words, literals and punctuation, with brackets
 * paired. Far cheaper than a parse, so macros can be made parseable before the only one. A token is
 * its index; its kind is its own character or one of the constants, and 0 beyond either end.
 */
final class Tokens {
  static final char WORD = 'w';
  static final char STRING = 's';

  /** A number, a character or a lifetime. */
  static final char ATOM = 'a';

  static final char COLONS = 'c';
  static final char FAT_ARROW = 'f';

  /** Any of {@code == != .. ->}. */
  static final char OPERATOR = 'o';

  /** How many unclosed brackets a closing one may pass over to find its partner. */
  private static final int MAX_UNCLOSED = 4;

  private final byte[] source;
  private byte[] kinds;
  private int[] starts;
  private int[] ends;
  private final int[] partners;
  private int count;

  Tokens(byte[] source) {
    this.source = source;
    int capacity = source.length / 6 + 16;
    kinds = new byte[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
    int at = byteAt(0) == (byte) 0xef && byteAt(1) == (byte) 0xbb ? 3 : 0;
    while (at < source.length) {
      at = source[at] >= 0 && source[at] <= ' ' ? at + 1 : read(at);
    }
    partners = new int[count];
    pairBrackets();
  }

  int count() {
    return count;
  }

  int kind(int token) {
    return token < 0 || token >= count ? 0 : kinds[token];
  }

  int start(int token) {
    return token < count ? starts[token] : source.length;
  }

  int end(int token) {
    return token < count ? ends[token] : source.length;
  }

  /** The other bracket of a pair; {@link #count} if unclosed, and else the token itself. */
  int partner(int token) {
    return token < 0 || token >= count ? token : partners[token];
  }

  /** The token after this one, or after the group that it opens. */
  int after(int token) {
    return Math.max(token, partner(token)) + 1;
  }

  boolean opens(int token) {
    int kind = kind(token);
    return kind == '(' || kind == '[' || kind == '{';
  }

  /** The first token that starts at or after a byte. */
  int at(int offset) {
    int found = Arrays.binarySearch(starts, 0, count, offset);
    return found >= 0 ? found : -found - 1;
  }

  boolean is(int token, String word) {
    return kind(token) == WORD
        && ends[token] - starts[token] == word.length()
        && startsWith(token, word);
  }

  boolean isAny(int token, String[] words) {
    for (String word : words) {
      if (is(token, word)) {
        return true;
      }
    }
    return false;
  }

  boolean startsWith(int token, String prefix) {
    for (int i = 0; i < prefix.length(); i++) {
      if (byteAt(start(token) + i) != prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  String text(int token) {
    return new String(source, start(token), end(token) - start(token), UTF_8);
  }

  /** What stands between the quotes of a string; empty for any other token. */
  String content(int token) {
    String text = kind(token) == STRING ? text(token) : "";
    int from = text.indexOf('"') + 1;
    return text.substring(from, Math.max(from, text.lastIndexOf('"')));
  }

  /** The first token of the path that ends in this word. */
  int pathStart(int word) {
    while (kind(word - 1) == COLONS) {
      if (kind(word - 2) != WORD) {
        return word - 1;
      }
      word -= 2;
    }
    return word;
  }

  static boolean isWordByte(int b) {
    return b < 0 || b == '_' || ((b | 0x20) >= 'a' && (b | 0x20) <= 'z') || isDigit(b);
  }

  private static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  private int read(int at) {
    int first = source[at];
    int second = byteAt(at + 1);
    if (isWordByte(first)) {
      return word(at);
    }
    if (first == '/' && (second == '/' || second == '*')) {
      return second == '/' ? lineEnd(at) : commentEnd(at);
    }
    if (first == '"') {
      return add(STRING, at, quoteEnd(at + 1, '"'));
    }
    if (first == '\'') {
      int end = wordEnd(at + 1);
      boolean isLifetime = end > at + 1 && byteAt(end) != '\'';
      boolean isCharacter = second == '\\' || byteAt(Math.max(end, at + 2)) == '\'';
      return add(ATOM, at, isCharacter && !isLifetime ? quoteEnd(at + 1, '\'') : end);
    }
    if (first == ':' && second == ':') {
      return add(COLONS, at, at + 2);
    }
    if (second == '>' && (first == '=' || first == '-')) {
      return add(first == '=' ? FAT_ARROW : OPERATOR, at, at + 2);
    }
    boolean isOperator =
        second == '=' ? first == '=' || first == '!' : first == '.' && second == '.';
    return isOperator ? add(OPERATOR, at, at + 2) : add(first, at, at + 1);
  }

  private int word(int at) {
    int end = wordEnd(at);
    boolean raw =
        source[end - 1] == 'r'
            && (end == at + 1 || (end == at + 2 && (source[at] == 'b' || source[at] == 'c')));
    if (raw) {
      int quote = end;
      while (byteAt(quote) == '#') {
        quote++;
      }
      if (byteAt(quote) == '"') {
        return add(STRING, at, rawEnd(quote + 1, quote - end));
      }
      end = quote == end + 1 ? wordEnd(quote) : end;
    }
    return add(isDigit(source[at]) ? ATOM : WORD, at, end);
  }

  private int wordEnd(int at) {
    while (at < source.length && isWordByte(source[at])) {
      at++;
    }
    return at;
  }

  private int lineEnd(int at) {
    while (at < source.length && source[at] != '\n') {
      at++;
    }
    return at;
  }

  private int commentEnd(int at) {
    int depth = 0;
    do {
      boolean opens = source[at] == '/' && byteAt(at + 1) == '*';
      boolean closes = source[at] == '*' && byteAt(at + 1) == '/';
      depth += opens ? 1 : closes ? -1 : 0;
      at += opens || closes ? 2 : 1;
    } while (depth > 0 && at < source.length);
    return at;
  }

  private int quoteEnd(int at, char quote) {
    while (at < source.length && source[at] != quote) {
      at += source[at] == '\\' ? 2 : 1;
    }
    return Math.min(at + 1, source.length);
  }

  private int rawEnd(int at, int hashes) {
    for (int seen = -1; at < source.length; at++) {
      seen = source[at] == '"' ? 0 : source[at] == '#' && seen >= 0 ? seen + 1 : -1;
      if (seen == hashes) {
        return at + 1;
      }
    }
    return at;
  }

  private int byteAt(int at) {
    return at < source.length ? source[at] : 0;
  }

  private int add(int kind, int start, int end) {
    if (count == kinds.length) {
      kinds = Arrays.copyOf(kinds, count * 2);
      starts = Arrays.copyOf(starts, count * 2);
      ends = Arrays.copyOf(ends, count * 2);
    }
    kinds[count] = (byte) kind;
    starts[count] = start;
    ends[count++] = end;
    return end;
  }

  private void pairBrackets() {
    int[] open = new int[16];
    int depth = 0;
    for (int token = 0; token < count; token++) {
      int kind = kinds[token];
      partners[token] = token;
      if (kind == '(' || kind == '[' || kind == '{') {
        open = depth == open.length ? Arrays.copyOf(open, depth * 2) : open;
        open[depth++] = token;
        partners[token] = count;
      } else if (kind == ')' || kind == ']' || kind == '}') {
        int wanted = kind == ')' ? '(' : kind - 2;
        for (int at = depth - 1; at >= Math.max(0, depth - 1 - MAX_UNCLOSED); at--) {
          if (kinds[open[at]] == wanted) {
            for (int unclosed = at + 1; unclosed < depth; unclosed++) {
              partners[open[unclosed]] = token - 1;
            }
            partners[open[at]] = token;
            partners[token] = open[at];
            depth = at;
            break;
          } else if (kinds[open[at]] == '{') {
            break;
          }
        }
      }
    }
  }
}
