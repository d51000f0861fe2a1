package dev.coppice.worker.extract;

import java.util.Arrays;

/**
 * Parts of a page or a template in one language, each at its true place, with blanks for all the
 * rest.
 */
public final class Excerpt {
  private final byte[] source;
  private byte[] bytes = {};

  public Excerpt(byte[] source) {
    this.source = source;
  }

  public boolean isEmpty() {
    return bytes.length == 0;
  }

  public byte[] bytes() {
    return bytes;
  }

  public boolean holds(int at, char wanted) {
    return at < bytes.length && bytes[at] == wanted;
  }

  public void keep(int start, int end) {
    if (isEmpty()) {
      bytes = new byte[source.length];
      Arrays.fill(bytes, (byte) ' ');
    }
    System.arraycopy(source, start, bytes, start, end - start);
  }

  /** Writes ASCII glue, such as a semicolon, over the blanks beside a kept part; at -1, nothing. */
  public void glue(int at, String text) {
    for (int i = 0; at >= 0 && i < text.length() && at + i < bytes.length; i++) {
      bytes[at + i] = (byte) text.charAt(i);
    }
  }
}
