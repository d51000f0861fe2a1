package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.CPP_ONLY;
import static dev.coppice.worker.extract.c.Token.END;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.TEMPLATE;
import static dev.coppice.worker.extract.c.Token.WORD;

import dev.coppice.worker.text.Bytes;
import java.util.Arrays;

/** A run of tokens. A token is its index, and any index outside the run is {@link Token#END}. */
final class Tokens {
  private static final int STARTS_LINE = 1 << 9;

  /**
   * What each stored kind is in either language. No method is called more often than {@link #kind}.
   */
  private static final int[] IN_C = new int[STARTS_LINE * 2];

  private static final int[] IN_CPP = new int[STARTS_LINE * 2];

  static {
    for (int stored = 0; stored < IN_C.length; stored++) {
      int kind = stored & (STARTS_LINE - 1);
      IN_C[stored] = kind < CPP_ONLY ? kind : WORD;
      IN_CPP[stored] = kind < CPP_ONLY ? kind : kind - CPP_ONLY;
    }
  }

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

  /** Drops the tokens from this one on. */
  void truncate(int token) {
    count = token;
  }

  int kind(int token) {
    return token < 0 || token >= count ? END : (cpp ? IN_CPP : IN_C)[kinds[token]];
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
        && Bytes.reads(source, starts[token], word);
  }

  boolean holds(int token, char letter) {
    int at = start(token);
    while (at < end(token) && source[at] != letter) {
      at++;
    }
    return at < end(token);
  }

  boolean same(int one, int other) {
    return other >= 0
        && Arrays.equals(source, start(one), end(one), source, start(other), end(other));
  }

  /**
   * Pairs the brackets, and the angles that may hold template arguments. A brace closes whatever is
   * open inside it. Returns whether every bracket has its closer.
   */
  boolean pair() {
    closers = closers.length < count ? new int[kinds.length] : closers;
    int open = -1; // Until it is closed, an opener holds the one around it.
    int braces = 0;
    boolean closed = true;
    for (int token = 0; token < count; token++) {
      int kind = kinds[token] & (STARTS_LINE - 1);
      if (isOpener(kind) || (kind == '<' && kind(token - 1) >= WORD)) {
        closers[token] = open;
        open = token;
        braces += kind == '{' ? 1 : 0;
      } else if (kind == '>' && kind(open) == '<') {
        open = close(open, token);
      } else if (kind == ';' || kind == ')' || kind == ']' || kind == '}') {
        while (kind(open) == '<' || (kind == '}' && braces > 0 && kind(open) != '{')) {
          closed &= kind(open) == '<';
          open = close(open, open);
        }
        if (kind(open) == (kind == ')' ? '(' : kind == ']' ? '[' : '{') && kind != ';') {
          open = close(open, token);
          braces -= kind == '}' ? 1 : 0;
        }
      }
    }
    while (open >= 0) {
      closed &= kind(open) == '<';
      open = close(open, kind(open) == '{' ? count : open);
    }
    return closed;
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
    boolean paired = cpp && kind(token) == '<' && kind(token - 1) >= WORD && closers[token] > token;
    return paired ? closers[token] + 1 : token;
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
    while (kind(at) != '(' && kind(at) != ';' && kind(at) != END) {
      at = kind(at) == WORD ? afterAngles(at + 1) : at + 1;
    }
    return at;
  }

  private int close(int opener, int closer) {
    int outer = closers[opener];
    closers[opener] = closer;
    return outer;
  }
}
