package dev.coppice.worker.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Names;
import java.util.Arrays;

/** Numbers the distinct names of one file, straight from its bytes. */
final class NameTable {
  private final Ints ends = new Ints(256);
  private final Ints hashes = new Ints(256);
  private byte[] bytes = new byte[4096];
  private int size;

  /** Each holds a name's number plus one. */
  private int[] slots = new int[1024];

  int intern(byte[] source, int start, int end) {
    int hash = Keys.hash(source, start, end);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int name = slots[slot] - 1;
      if (hashes.values[name] == hash && holds(name, source, start, end)) {
        return name;
      }
    }
    int length = end - start;
    if (size + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + length, bytes.length * 2));
    }
    System.arraycopy(source, start, bytes, size, length);
    size += length;
    ends.add(size);
    hashes.add(hash);
    slots[slot] = ends.size;
    if (ends.size * 2 > slots.length) {
      spread();
    }
    return ends.size - 1;
  }

  int hash(int name) {
    return hashes.values[name];
  }

  String text(int name) {
    return new String(bytes, start(name), ends.values[name] - start(name), UTF_8);
  }

  Names finish() {
    return new Names(Arrays.copyOf(bytes, size), ends.toArray());
  }

  private int start(int name) {
    return name == 0 ? 0 : ends.values[name - 1];
  }

  private boolean holds(int name, byte[] source, int start, int end) {
    int at = start(name);
    if (ends.values[name] - at != end - start) {
      return false;
    }
    for (int i = start; i < end; i++) {
      if (source[i] != bytes[at++]) {
        return false;
      }
    }
    return true;
  }

  private void spread() {
    slots = new int[slots.length * 4];
    int mask = slots.length - 1;
    for (int name = 0; name < hashes.size; name++) {
      int slot = hashes.values[name] & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = name + 1;
    }
  }
}
