package dev.coppice.worker.extract.rust;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.text.BracketRepair;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;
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

  /** The file's text, in which brackets that were left open are closed. */
  final byte[] source;

  private byte[] kinds;
  private int[] starts;
  private int[] ends;
  private final int[] partners;
  private int count;
  private boolean balanced;

  static Tokens of(byte[] source) {
    Tokens tokens = new Tokens(source);
    if (tokens.balanced) {
      return tokens;
    }
    byte[] mended = source.clone();
    BracketRepair.apply(Lexicon.RUST, mended);
    return new Tokens(mended);
  }

  private Tokens(byte[] source) {
    this.source = source;
    int capacity = source.length / 6 + 16;
    kinds = new byte[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
    Scanner scanner = new Scanner(Lexicon.RUST, source);
    for (int at = scanner.first(); at < source.length; ) {
      at = scanner.afterSpace(read(scanner, at));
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
    return Bytes.reads(source, start(token), prefix);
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

  /** The last word of the path that starts with this one. */
  int pathEnd(int word) {
    while (kind(word + 1) == COLONS && kind(word + 2) == WORD) {
      word += 2;
    }
    return word;
  }

  private int read(Scanner scanner, int at) {
    int first = source[at];
    int second = Bytes.at(source, at + 1);
    int end = scanner.afterString(at);
    if (end > at) {
      return add(first == '\'' ? ATOM : STRING, at, end);
    }
    if (Bytes.isWordByte(first) || first == '\'') {
      end = Bytes.wordEnd(source, first == 'r' && second == '#' ? at + 2 : at + 1);
      return add(first == '\'' || Bytes.isDigit(first) ? ATOM : WORD, at, end);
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
        int wanted = kind == ')' ? '(' : kind == ']' ? '[' : '{';
        if (depth > 0 && kinds[open[depth - 1]] == wanted) {
          partners[token] = open[--depth];
          partners[open[depth]] = token;
        }
      }
    }
    balanced = depth == 0;
  }
}
