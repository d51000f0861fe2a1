package dev.coppice.server.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Finds a word in files, in any ASCII letter case, by Horspool's method: it skips most bytes, and
 * is quick even before the JIT has warmed up. For one thread.
 */
final class WordSearch {
  private static final int CHUNK = 1 << 16;

  private final byte[] word;
  private final int[] skips = new int[256];
  private final byte[] buffer;

  WordSearch(String text) {
    word = text.getBytes(UTF_8);
    buffer = new byte[CHUNK + word.length];
    Arrays.fill(skips, word.length);
    for (int i = 0; i < word.length; i++) {
      word[i] = fold(word[i]);
      int skip = word.length - 1 - i;
      if (skip > 0) {
        skips[word[i] & 0xff] = skip;
        skips[(word[i] ^ 0x20) & 0xff] = skip;
      }
    }
  }

  /** A file that cannot be searched as it is, such as one in UTF-16, may hold any word. */
  boolean mayBeIn(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      int kept = 0;
      int count = in.read(buffer, 0, CHUNK);
      if (count > 0 && (buffer[0] & 0xfe) == 0xfe) {
        return true;
      }
      while (count > 0) {
        int end = kept + count;
        if (isIn(end)) {
          return true;
        }
        kept = Math.min(end, word.length - 1);
        System.arraycopy(buffer, end - kept, buffer, 0, kept);
        count = count < CHUNK ? 0 : in.read(buffer, kept, CHUNK);
      }
      return false;
    } catch (IOException e) {
      return true;
    }
  }

  private boolean isIn(int end) {
    byte[] bytes = buffer;
    int[] table = skips;
    int last = word.length - 1;
    byte lastByte = word[last];
    for (int at = last; at < end; at += table[bytes[at] & 0xff]) {
      if (fold(bytes[at]) == lastByte && startsAt(at - last)) {
        return true;
      }
    }
    return false;
  }

  private boolean startsAt(int start) {
    for (int i = 0; i < word.length; i++) {
      if (fold(buffer[start + i]) != word[i]) {
        return false;
      }
    }
    return true;
  }

  /** Also joins a few marks that are no letters, which costs a needless parse at worst. */
  private static byte fold(byte each) {
    return (byte) (each | 0x20);
  }
}
