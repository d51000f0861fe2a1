package dev.coppice.worker.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Names packed end to end as UTF-8, so that a million of them are two objects.
 *
 * @param ends where each name ends in {@code bytes}
 */
public record Names(byte[] bytes, int[] ends) {
  public int count() {
    return ends.length;
  }

  public int start(int index) {
    return index == 0 ? 0 : ends[index - 1];
  }

  public int length(int index) {
    return ends[index] - start(index);
  }

  public String get(int index) {
    return new String(bytes, start(index), length(index), UTF_8);
  }
}
