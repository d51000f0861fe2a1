package dev.coppice.worker.extract;

/** Looks for ASCII words in a source without decoding it. */
public final class Bytes {
  private Bytes() {}

  /** Whether a word stands at a place, which may lie outside the source. */
  public static boolean reads(byte[] source, int at, String word) {
    if (at < 0 || at + word.length() > source.length) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if (source[at + i] != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
