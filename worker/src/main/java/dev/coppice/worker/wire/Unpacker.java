package dev.coppice.worker.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Reads the values that {@link Packer} wrote. Damaged bytes throw {@link IllegalArgumentException},
 * and never allocate more than a small multiple of their length.
 */
final class Unpacker {
  private static final char[] NO_CHARS = {};

  private final byte[] bytes;
  private int at;

  Unpacker(byte[] bytes) {
    this.bytes = bytes;
  }

  int number() {
    int value = 0;
    for (int shift = 0; at < bytes.length; shift += 7) {
      byte next = bytes[at++];
      value |= (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw damaged();
  }

  <T> T oneOf(T[] values) {
    int index = number();
    if (index < 0 || index >= values.length) {
      throw damaged();
    }
    return values[index];
  }

  /** Reads how many items follow, each of at least {@code width} bytes. */
  int count(int width) {
    int count = number();
    if (count < 0 || (long) count * width > bytes.length - at) {
      throw damaged();
    }
    return count;
  }

  String text() {
    int length = count(1);
    at += length;
    return length == 0 ? "" : new String(bytes, at - length, length, UTF_8);
  }

  byte[] bytes() {
    byte[] values = new byte[count(1)];
    raw(values.length).get(values);
    return values;
  }

  char[] chars() {
    char[] values = new char[count(Character.BYTES)];
    if (values.length == 0) {
      return NO_CHARS;
    }
    raw(values.length * Character.BYTES).asCharBuffer().get(values);
    return values;
  }

  int[] ints() {
    int[] values = new int[count(Integer.BYTES)];
    raw(values.length * Integer.BYTES).asIntBuffer().get(values);
    return values;
  }

  long[][] bitSets() {
    long[][] sets = new long[count(1)][];
    for (int i = 0; i < sets.length; i++) {
      sets[i] = new long[count(Long.BYTES)];
      raw(sets[i].length * Long.BYTES).asLongBuffer().get(sets[i]);
    }
    return sets;
  }

  int[] table(int stride) {
    int[] cells = new int[count(1)];
    for (int column = 0; column < stride; column++) {
      int last = 0;
      for (int i = column; i < cells.length; i += stride) {
        int code = at < bytes.length && bytes[at] >= 0 ? bytes[at++] : number();
        if (code == 0) {
          cells[i] = -1;
        } else {
          last += ((code - 1) >>> 1) ^ -((code - 1) & 1);
          cells[i] = last;
        }
      }
    }
    return cells;
  }

  private ByteBuffer raw(int length) {
    at += length;
    return ByteBuffer.wrap(bytes, at - length, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static IllegalArgumentException damaged() {
    return new IllegalArgumentException("the packed facts are damaged");
  }
}
