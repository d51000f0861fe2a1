package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.CPP_ONLY;
import static dev.coppice.worker.extract.c.Token.END;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.TEMPLATE;
import static dev.coppice.worker.extract.c.Token.WORD;

import java.util.Arrays;

/** A run of tokens. A token is its index, and any index outside the run is {@link Token#END}. */
final class Tokens {
  /** Template arguments that run on for more steps are taken for a comparison. */
  private static final int MAX_ANGLE_STEPS = 500;

  private static final int STARTS_LINE = 1 << 9;

  final byte[] source;

  /** Whether the keywords of C++ count as such. */
  boolean cpp;

  private int count;
  private int[] kinds;
  private int[] starts;
  private int[] ends;
  private int[] closers = {};

  Tokens(byte[] source, boolean cpp, int capacity) {
    this.source = source;
    this.cpp = cpp;
    kinds = new int[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
  }

  int count() {
    return count;
  }

  void add(int kind, int start, int end, boolean startsLine) {
    if (count == kinds.length) {
      kinds = Arrays.copyOf(kinds, count * 2);
      starts = Arrays.copyOf(starts, count * 2);
      ends = Arrays.copyOf(ends, count * 2);
    }
    kinds[count] = startsLine ? kind | STARTS_LINE : kind;
    starts[count] = start;
    ends[count++] = end;
  }

  /** Puts a closing brace at a byte, before the given token. */
  void insertBrace(int token, int at) {
    add(END, at, at, false);
    move(token, token + 1, count - 1 - token);
    kinds[token] = '}';
    starts[token] = at;
    ends[token] = at + 1;
  }

  void remove(int from, int to) {
    move(to, from, count - to);
    count -= to - from;
  }

  void clear() {
    count = 0;
  }

  int kind(int token) {
    if (token < 0 || token >= count) {
      return END;
    }
    int kind = kinds[token] & (STARTS_LINE - 1);
    return kind < CPP_ONLY ? kind : cpp ? kind - CPP_ONLY : WORD;
  }

  int start(int token) {
    return token < count ? starts[token] : end(token);
  }

  int end(int token) {
    return count == 0 ? 0 : ends[Math.min(token, count - 1)];
  }

  boolean startsLine(int token) {
    return token >= count || (kinds[token] & STARTS_LINE) != 0;
  }

  boolean reads(int token, String word) {
    return token >= 0
        && token < count
        && ends[token] - starts[token] == word.length()
        && holds(starts[token], word);
  }

  boolean contains(int token, String part) {
    for (int at = start(token); at + part.length() <= end(token); at++) {
      if (holds(at, part)) {
        return true;
      }
    }
    return false;
  }

  boolean same(int one, int other) {
    return other >= 0
        && Arrays.equals(source, start(one), end(one), source, start(other), end(other));
  }

  /** Pairs the brackets. A brace closes whatever is open inside it. */
  void pair() {
    closers = closers.length < count ? new int[kinds.length] : closers;
    int open = -1; // Until it is closed, an opener holds the one around it.
    int braces = 0;
    for (int token = 0; token <= count; token++) {
      int kind = kind(token);
      if (isOpener(kind)) {
        closers[token] = open;
        open = token;
        braces += kind == '{' ? 1 : 0;
      } else if ((kind == ')' && kind(open) == '(') || (kind == ']' && kind(open) == '[')) {
        open = close(open, token);
      } else if (kind == '}' && braces > 0) {
        while (kind(open) != '{') {
          open = close(open, open);
        }
        open = close(open, token);
        braces--;
      }
    }
    while (open >= 0) {
      open = close(open, kind(open) == '{' ? count : open);
    }
  }

  /** The bracket that closes a token; any other token, or an unclosed parenthesis, is its own. */
  int closer(int token) {
    return isOpener(kind(token)) ? closers[token] : token;
  }

  /** The token after this one and all that it encloses. */
  int after(int token) {
    return closer(token) + 1;
  }

  /** The token after the template arguments that start here, or this one where none do. */
  int afterAngles(int token) {
    if (!cpp || kind(token) != '<') {
      return token;
    }
    int depth = 0;
    int at = token;
    for (int steps = 0; steps < MAX_ANGLE_STEPS; steps++, at = after(at)) {
      int kind = kind(at);
      if (kind == '<' && (at == token || kind(at - 1) >= WORD)) {
        depth++;
      } else if (kind == '>' && --depth == 0) {
        return at + 1;
      } else if (kind == ';' || kind == ')' || kind == '}' || kind == ']' || kind == END) {
        break;
      }
    }
    return token;
  }

  /** The token after the name that starts here, with its qualifiers and template arguments. */
  int afterName(int token) {
    int at = kind(token) == SCOPE ? token + 1 : token;
    while (true) {
      at += kind(at) == TEMPLATE || kind(at) == '~' ? 1 : 0;
      if (kind(at) == OPERATOR) {
        return afterOperator(at + 1);
      }
      if (kind(at) != WORD) {
        return at;
      }
      at = afterAngles(at + 1);
      // In "API ::ns::Type", the space tells that two names meet.
      if (kind(at) != SCOPE || (end(at - 1) < start(at) && Looks.isMacro(this, at - 1))) {
        return at;
      }
      at++;
    }
  }

  /** The comma that ends the list item that starts here, or the limit. */
  int endOfItem(int token, int limit) {
    int at = token;
    while (at < limit && kind(at) != ',') {
      at = kind(at) >= WORD ? afterAngles(at + 1) : after(at);
    }
    return Math.min(at, limit);
  }

  /** The first token of a kind outside any brackets, or the limit. */
  int find(int kind, int from, int limit) {
    int at = from;
    while (at < limit && kind(at) != kind) {
      at = after(at);
    }
    return Math.min(at, limit);
  }

  static boolean isOpener(int kind) {
    return kind == '(' || kind == '{' || kind == '[';
  }

  private int afterOperator(int token) {
    int at = kind(token) == '(' ? after(token) : token;
    while (at < token + 20 && kind(at) != '(' && kind(at) != ';' && kind(at) != END) {
      at = kind(at) == WORD ? afterAngles(at + 1) : at + 1;
    }
    return at;
  }

  private void move(int from, int to, int length) {
    System.arraycopy(kinds, from, kinds, to, length);
    System.arraycopy(starts, from, starts, to, length);
    System.arraycopy(ends, from, ends, to, length);
  }

  private int close(int opener, int closer) {
    int outer = closers[opener];
    closers[opener] = closer;
    return outer;
  }

  private boolean holds(int at, String text) {
    for (int i = 0; i < text.length(); i++) {
      if (source[at + i] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
