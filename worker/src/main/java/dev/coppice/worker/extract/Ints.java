package dev.coppice.worker.extract;

import java.util.Arrays;

/** A growing array of ints. */
public final class Ints {
  int[] values;
  int size;

  public Ints() {
    this(16);
  }

  Ints(int capacity) {
    values = new int[capacity];
  }

  public int size() {
    return size;
  }

  public int get(int index) {
    return values[index];
  }

  public void add(int value) {
    int at = grow(1);
    values[at] = value;
  }

  /** Makes room for more values, and returns the index of the first. */
  int grow(int more) {
    int at = size;
    size += more;
    if (size > values.length) {
      values = Arrays.copyOf(values, Math.max(size, values.length * 2));
    }
    return at;
  }

  int[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
