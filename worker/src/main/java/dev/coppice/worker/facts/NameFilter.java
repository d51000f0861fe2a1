package dev.coppice.worker.facts;

/**
 * A name reduced to 128 bits, by which search rules most names out without reading them. Each bit
 * is a feature, given here by its index: a letter or digit that the name holds, a letter that
 * starts one of its words, a pair of letters within a word, and a bit of its first letter.
 */
public final class NameFilter {
  public static final int LONGS = 2;

  /** The first letter takes this many bits, from {@link #FIRST} on. */
  public static final int FIRST_BITS = 5;

  public static final int FIRST = 56;

  /** From this bit to the end of the first long, none is used. */
  public static final int FREE = FIRST + FIRST_BITS;

  private static final int DIGIT = 26;
  private static final int OTHER = 27;
  private static final int INITIALS = 28;
  private static final int DIGITS = 10;
  private static final byte[] CLASSES = new byte[256];

  static {
    for (int b = 0; b < CLASSES.length; b++) {
      int lower = b | 0x20;
      boolean letter = lower >= 'a' && lower <= 'z';
      CLASSES[b] = (byte) (letter ? lower - 'a' : isDigit((byte) b) ? DIGIT : OTHER);
    }
  }

  private NameFilter() {}

  /** Writes the filter of a name that is not empty. */
  public static void write(byte[] bytes, int start, int end, long[] filters, int row) {
    long letters = (long) letter(bytes[start]) << FIRST;
    long pairs = 0;
    for (int at = start; at < end; at++) {
      letters |= 1L << letter(bytes[at]);
      pairs |= isDigit(bytes[at]) ? 1L << (bytes[at] - '0') : 0;
      if (startsWord(bytes, start, end, at)) {
        letters |= 1L << initial(bytes[at]);
      } else {
        pairs |= 1L << (pair(bytes[at - 1], bytes[at]) - Long.SIZE);
      }
    }
    filters[row * LONGS] = letters;
    filters[row * LONGS + 1] = pairs;
  }

  /** Letters go without their case; all digits count as one, and so do all other bytes. */
  public static int letter(byte b) {
    return CLASSES[b & 0xff];
  }

  /** The feature of holding a letter or a digit, which tells the digits apart. */
  public static int held(byte b) {
    return isDigit(b) ? Long.SIZE + b - '0' : letter(b);
  }

  public static int initial(byte b) {
    return INITIALS + letter(b);
  }

  /** Many pairs share each feature. */
  public static int pair(byte before, byte b) {
    int hash = ((letter(before) * 28 + letter(b)) * 0x9e3779b1) >>> 16;
    return Long.SIZE + DIGITS + ((hash * (Long.SIZE - DIGITS)) >>> 16);
  }

  /** Whether a word starts here, as at each capital of {@code toHTMLString} but T, M and L. */
  public static boolean startsWord(byte[] bytes, int start, int end, int at) {
    if (at == start) {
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
