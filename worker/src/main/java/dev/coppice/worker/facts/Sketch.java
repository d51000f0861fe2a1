package dev.coppice.worker.facts;

/**
 * A name reduced to 64 bits, from which search rules most names out without reading them: the
 * letters that it holds, those that start its words, and its first.
 */
public final class Sketch {
  private static final int DIGIT = 26;
  private static final int OTHER = 27;
  private static final int INITIALS_SHIFT = 28;
  private static final int FIRST_SHIFT = 56;
  private static final long LETTERS = (1L << INITIALS_SHIFT) - 1;
  private static final byte[] CLASSES = new byte[256];

  static {
    for (int b = 0; b < CLASSES.length; b++) {
      int lower = b | 0x20;
      boolean letter = lower >= 'a' && lower <= 'z';
      CLASSES[b] = (byte) (letter ? lower - 'a' : isDigit((byte) b) ? DIGIT : OTHER);
    }
  }

  private Sketch() {}

  /** The sketch of a name that is not empty. */
  public static long of(byte[] bytes, int start, int end) {
    int letters = 0;
    int initials = 0;
    for (int at = start; at < end; at++) {
      int bit = 1 << CLASSES[bytes[at] & 0xff];
      letters |= bit;
      if ((initials & bit) == 0 && startsWord(bytes, start, end, at)) {
        initials |= bit;
      }
    }
    return letters
        | (long) initials << INITIALS_SHIFT
        | (long) CLASSES[bytes[start] & 0xff] << FIRST_SHIFT;
  }

  public static long letters(long sketch) {
    return sketch & LETTERS;
  }

  public static int first(long sketch) {
    return (int) (sketch >>> FIRST_SHIFT);
  }

  /** Whether a word of the name may start with the given {@link #first} letter of a query. */
  public static boolean hasInitial(long sketch, int first) {
    return (sketch >>> (INITIALS_SHIFT + first) & 1) != 0;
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
