package dev.coppice.worker.text;

import java.util.Arrays;

/**
 * A text without what declares nothing and refers to nothing: comments, indentation, what strings
 * hold, and most constants of a table. It knows where each of its bytes came from. The language's
 * strings must hold no code, and its line breaks must mean nothing.
 */
public final class Abridgement {
  /** Of a list's constants, so many tokens stay: more than any overload has parameters. */
  private static final int TOKENS_KEPT = 32;

  /** How deep in braces a table's item may be. It bounds how often a byte is read. */
  private static final int DEEPEST_ITEM = 3;

  private static final boolean[] MAY_START_CUT = new boolean[256];

  static {
    for (char sign : "\n/\"',{".toCharArray()) {
      MAY_START_CUT[sign] = true;
    }
  }

  private final byte[] source;
  private final Scanner scanner;

  /** For how many more tokens a brace counts. */
  private final int braceTokens;

  private byte[] text;
  private int[] origins;
  private int length;

  /** The source before this offset is copied or cut. */
  private int done;

  /** The last run of constants in a list: its tokens so far, and the offset after its comma. */
  private int runTokens;

  private int runEnd;

  /**
   * @param bracesMayCall whether a list in braces may be a call's argument or its arguments, as in
   *     C++. If not, none of its constants need stay.
   */
  public Abridgement(Lexicon lexicon, boolean bracesMayCall, byte[] source) {
    this.source = source;
    braceTokens = bracesMayCall ? 0 : TOKENS_KEPT;
    scanner = new Scanner(lexicon, source);
    text = new byte[source.length / 8];
    origins = new int[text.length];
    done = scanner.first();
    for (int at = nextStop(done); at < source.length; at = nextStop(at)) {
      at =
          switch (source[at]) {
            case ',' -> constants(at + 1, at + 1 == runEnd ? runTokens : 0);
            case '{' -> constants(at + 1, braceTokens);
            case '"', '\'' -> string(at);
            default -> gap(at);
          };
    }
    cut(source.length, source.length);
  }

  public byte[] text() {
    return Arrays.copyOf(text, length);
  }

  /** Where the byte at an offset of the {@link #text} stands in the source. */
  public int startInSource(int start) {
    return start < length ? origins[start] : source.length;
  }

  /** The same for the offset after a byte. */
  public int endInSource(int end) {
    return end == 0 ? 0 : origins[end - 1] + 1;
  }

  private int nextStop(int at) {
    byte[] bytes = source;
    while (at < bytes.length && !MAY_START_CUT[bytes[at] & 0xff]) {
      at++;
    }
    return at;
  }

  /** Leaves one byte of white space and comments. */
  private int gap(int start) {
    int end = scanner.afterSpace(start);
    if (end > start + 1) {
      cut(start + 1, end);
      text[length - 1] = '\n';
    }
    return Math.max(end, start + 1);
  }

  private int string(int quote) {
    // A raw string, or a number with a separator, has begun before its quote.
    int word = Math.max(Bytes.wordStart(source, quote), done);
    int end = scanner.afterToken(word);
    if (word < quote && end > quote) {
      return end;
    }
    end = word < quote ? scanner.afterToken(quote) : end;
    if (isPlainString(quote, end)) {
      for (int last = afterJoined(end); last > end; last = afterJoined(end)) {
        end = last;
      }
      cut(quote + 1, end - 1);
    }
    return end;
  }

  /** Past a plus and a string, if another plus follows them; or else this offset. */
  private int afterJoined(int string) {
    int plus = scanner.afterSpace(string);
    if (Bytes.at(source, plus) != '+') {
      return string;
    }
    int quote = scanner.afterSpace(plus + 1);
    int end = scanner.afterToken(quote);
    return isPlainString(quote, end) && Bytes.at(source, scanner.afterSpace(end)) == '+'
        ? end
        : string;
  }

  private boolean isPlainString(int start, int end) {
    return end > start + 2
        && source[start] == '"'
        && source[start + 1] != '"'
        && source[end - 1] == '"';
  }

  /** Cuts the constants that a list has from an item on, as far as they need not stay. */
  private int constants(int item, int tokensBefore) {
    if (item < runEnd) {
      return item;
    }
    runTokens = tokensBefore;
    int kept = item;
    runEnd = afterConstant(kept);
    while (runEnd > kept && runTokens > TOKENS_KEPT) {
      kept = runEnd;
      runEnd = afterConstant(kept);
    }
    if (kept > item) {
      cut(item, kept);
    }
    runTokens = runEnd > kept ? runTokens : 0;
    return kept;
  }

  /** Past the comma that ends a list's item, if that holds only literals; or else this offset. */
  private int afterConstant(int item) {
    int open = 0;
    for (int at = scanner.afterSpace(item); at < source.length; at = scanner.afterSpace(at)) {
      byte first = source[at];
      if (first == ',' && open == 0) {
        return at + 1;
      }
      boolean isLiteral = Bytes.isDigit(first) || first == '"' || first == '\'';
      open += first == '{' ? 1 : first == '}' ? -1 : 0;
      if (open < 0 || open > DEEPEST_ITEM || !(isLiteral || isSignOfConstants(first))) {
        break;
      }
      at = isLiteral ? scanner.afterToken(at) : at + 1;
      runTokens += first == '{' ? 1 + braceTokens : 1;
    }
    return item;
  }

  private static boolean isSignOfConstants(byte b) {
    return b == ',' || b == '{' || b == '}' || b == '-' || b == '.';
  }

  /** Copies the source up to a range, and passes over that. */
  private void cut(int start, int end) {
    int shift = done - length;
    int next = start - shift;
    if (next > text.length) {
      text = Arrays.copyOf(text, Math.min(source.length, next * 3));
      origins = Arrays.copyOf(origins, text.length);
    }
    System.arraycopy(source, done, text, length, next - length);
    int[] from = origins;
    for (int at = length; at < next; at++) {
      from[at] = at + shift;
    }
    length = next;
    done = end;
  }
}
