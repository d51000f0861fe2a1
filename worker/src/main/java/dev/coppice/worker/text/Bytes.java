package dev.coppice.worker.text;

/** Looks at UTF-8 text without decoding it. An offset may lie outside the text. */
public final class Bytes {
  private static final boolean[] IN_WORD = new boolean[256];

  static {
    for (int b = 0; b < IN_WORD.length; b++) {
      IN_WORD[b] = b >= 128 || b == '_' || Character.isLetterOrDigit(b);
    }
  }

  private Bytes() {}

  /** The byte at an offset, or 0 outside the text. */
  public static byte at(byte[] text, int at) {
    return at >= 0 && at < text.length ? text[at] : 0;
  }

  /** Whether some ASCII text stands at an offset. */
  public static boolean reads(byte[] text, int at, String wanted) {
    if (at < 0 || at + wanted.length() > text.length) {
      return false;
    }
    for (int i = 0; i < wanted.length(); i++) {
      if (text[at + i] != wanted.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a byte is a letter, a digit, an underscore or part of a character beyond ASCII. */
  public static boolean isWordByte(int b) {
    return IN_WORD[b & 0xff];
  }

  public static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  /** Whether a byte is white space or another control character. */
  public static boolean isSpace(int b) {
    return b >= 0 && b <= ' ';
  }

  public static boolean isLineBreak(int b) {
    return b == '\n' || b == '\r';
  }

  /** The offset after a byte order mark, or 0 if the text starts with none. */
  public static int afterMark(byte[] text) {
    return at(text, 0) == (byte) 0xef && at(text, 1) == (byte) 0xbb && at(text, 2) == (byte) 0xbf
        ? 3
        : 0;
  }

  /** The next offset of a byte, or the end of the text. */
  public static int indexOf(byte[] text, int wanted, int at) {
    while (at < text.length && text[at] != wanted) {
      at++;
    }
    return at;
  }

  public static int wordEnd(byte[] text, int at) {
    while (at < text.length && IN_WORD[text[at] & 0xff]) {
      at++;
    }
    return at;
  }

  public static int wordStart(byte[] text, int end) {
    while (isWordByte(at(text, end - 1))) {
      end--;
    }
    return end;
  }

  /** The offset of the next line break, or the end of the text. */
  public static int lineEnd(byte[] text, int at) {
    while (at < text.length && !isLineBreak(text[at])) {
      at++;
    }
    return at;
  }

  public static int spaceEnd(byte[] text, int at) {
    while (at < text.length && isSpace(text[at])) {
      at++;
    }
    return at;
  }

  public static int spaceStart(byte[] text, int end) {
    while (end > 0 && isSpace(text[end - 1])) {
      end--;
    }
    return end;
  }
}
