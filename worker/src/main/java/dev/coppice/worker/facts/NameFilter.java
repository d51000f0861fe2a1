package dev.coppice.worker.facts;

import java.util.List;

/**
 * A name reduced to 128 bits, by which search rules most names out without reading them. Each bit
 * is a feature, given here by its index: a letter or digit that the name holds, a letter that
 * starts one of its words, a pair of letters within a word, a bound on its length, and a bit of one
 * of its first letters.
 */
public final class NameFilter {
  public static final int FEATURES = 2 * Long.SIZE;

  /** So many of a name's first letters are kept, each in {@link #LETTER_BITS} features. */
  public static final int HEAD_LETTERS = 3;

  public static final int LETTER_BITS = 5;

  private static final int DIGIT = 26;
  private static final int OTHER = 27;
  private static final int INITIALS = 28;
  private static final int LENGTHS = 56;
  private static final int HEAD = 59;
  private static final int DIGITS = HEAD + HEAD_LETTERS * LETTER_BITS;
  private static final int PAIRS = DIGITS + 5;

  /** The longest name that has each feature from {@link #LENGTHS} on. */
  private static final int[] LONGEST = {32, 44, Integer.MAX_VALUE};

  private static final byte[] CLASSES = new byte[256];
  private static final byte[] HELD = new byte[256];

  /** The feature that a byte adds after another, once it was needed. A race only repeats that. */
  private static final byte[] ADDED = new byte[256 * 256];

  /** Each feature's bit, in the half that holds it. */
  private static final long[] LOW = new long[FEATURES];

  private static final long[] HIGH = new long[FEATURES];

  static {
    for (int b = 0; b < CLASSES.length; b++) {
      int lower = b | 0x20;
      boolean letter = lower >= 'a' && lower <= 'z';
      CLASSES[b] = (byte) (letter ? lower - 'a' : isDigit((byte) b) ? DIGIT : OTHER);
      HELD[b] = (byte) held((byte) b);
    }
    for (int bit = 0; bit < Long.SIZE; bit++) {
      LOW[bit] = 1L << bit;
      HIGH[Long.SIZE + bit] = 1L << bit;
    }
  }

  private NameFilter() {}

  /** For each feature, a bit for each row of these files, one file after the other. */
  public static long[][] bitSets(List<Symbols> files) {
    int count = 0;
    for (Symbols symbols : files) {
      count += symbols.count();
    }
    long[][] features = new long[FEATURES][(count + Long.SIZE - 1) / Long.SIZE];
    long[] lows = new long[Long.SIZE];
    long[] highs = new long[Long.SIZE];
    byte[] name = {};
    int at = 0;
    for (Symbols symbols : files) {
      FrontCodedNames names = symbols.names();
      for (int row = 0; row < symbols.count(); row++) {
        if (symbols.isSymbol(row)) {
          name = names.write(row, name);
          write(name, names.length(row), lows, highs, at % Long.SIZE);
        }
        if (++at % Long.SIZE == 0 || at == count) {
          drain(lows, features, 0, (at - 1) / Long.SIZE);
          drain(highs, features, Long.SIZE, (at - 1) / Long.SIZE);
        }
      }
    }
    return features;
  }

  /**
   * Transposes 64 rows into one word of 64 features, by swapping ever smaller blocks, and clears
   * them.
   */
  private static void drain(long[] rows, long[][] features, int firstFeature, int word) {
    long mask = 0xffffffffL;
    for (int width = Long.SIZE / 2; width > 0; width >>= 1, mask ^= mask << width) {
      for (int row = 0; row < Long.SIZE; row = (row + width + 1) & ~width) {
        long swapped = ((rows[row] >>> width) ^ rows[row + width]) & mask;
        rows[row] ^= swapped << width;
        rows[row + width] ^= swapped;
      }
    }
    for (int bit = 0; bit < Long.SIZE; bit++) {
      features[firstFeature + bit][word] = rows[bit];
      rows[bit] = 0;
    }
  }

  /** Writes the first and the second 64 features of a name. */
  private static void write(byte[] bytes, int end, long[] lows, long[] highs, int row) {
    long head = 0;
    for (int i = 0; i < HEAD_LETTERS && i < end; i++) {
      head |= (long) letter(bytes[i]) << (i * LETTER_BITS);
    }
    long low = (head << HEAD) | ((1L << HEAD) - (1L << noLongerThan(end)));
    long high = head >>> (Long.SIZE - HEAD);
    // Every name of a workspace passes here, so the loop only looks up.
    int before = '_';
    for (int at = 0; at < end; at++) {
      int here = bytes[at] & 0xff;
      if (here >= 'A' && here <= 'Z' && at + 1 < end && isLower(bytes[at + 1])) {
        before = '_'; // This capital starts a word, whatever is before it.
      }
      int added = ADDED[before << 8 | here];
      if (added == 0) {
        byte[] two = {(byte) before, (byte) here};
        added = startsWord(two, 2, 1) ? initial(two[1]) : pair(two[0], two[1]);
        ADDED[before << 8 | here] = (byte) added;
      }
      low |= LOW[added] | LOW[HELD[here]];
      high |= HIGH[added] | HIGH[HELD[here]];
      before = here;
    }
    lows[row] = low;
    highs[row] = high;
  }

  /** A feature of every name that is no longer than this. */
  public static int noLongerThan(int length) {
    return LENGTHS + (length > LONGEST[1] ? 2 : length > LONGEST[0] ? 1 : 0);
  }

  /** The feature of a bit that is set in the letter at one of the first places. */
  public static int head(int place, int bit) {
    return HEAD + place * LETTER_BITS + bit;
  }

  /** Letters go without their case; all digits count as one, and so do all other bytes. */
  public static int letter(byte b) {
    return CLASSES[b & 0xff];
  }

  /** The feature of holding a letter or a digit, which tells most digits apart. */
  public static int held(byte b) {
    return isDigit(b) ? DIGITS + (b - '0') % (PAIRS - DIGITS) : letter(b);
  }

  public static int initial(byte b) {
    return INITIALS + letter(b);
  }

  /** Many pairs share each feature. */
  public static int pair(byte before, byte b) {
    int hash = ((letter(before) * 28 + letter(b)) * 0x9e3779b1) >>> 16;
    return PAIRS + ((hash * (FEATURES - PAIRS)) >>> 16);
  }

  /** Whether a word starts here, as at each capital of {@code toHTMLString} but T, M and L. */
  public static boolean startsWord(byte[] bytes, int end, int at) {
    if (at == 0) {
      return true;
    }
    byte here = bytes[at];
    byte before = bytes[at - 1];
    if (isUpper(here)) {
      return !isUpper(before) || (at + 1 < end && isLower(bytes[at + 1]));
    }
    if (isDigit(here)) {
      return !isDigit(before);
    }
    return !(isLower(here) || here < 0) || !(isLower(before) || isUpper(before) || before < 0);
  }

  private static boolean isUpper(byte b) {
    return b >= 'A' && b <= 'Z';
  }

  private static boolean isLower(byte b) {
    return b >= 'a' && b <= 'z';
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
