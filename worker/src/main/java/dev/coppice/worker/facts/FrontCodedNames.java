package dev.coppice.worker.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Names of which each borrows its start from an earlier one, as the long names of generated code
 * differ only at their ends. Any name is read in a few steps.
 *
 * @param tails what each name has of its own
 * @param links for each name, how far back the other one is, and how many bytes they share. Empty
 *     if none borrows.
 */
public record FrontCodedNames(Names tails, char[] links) {
  private static final int SHARED_BITS = 7;
  private static final int MOST_SHARED = (1 << SHARED_BITS) - 1;
  private static final int FARTHEST = Character.MAX_VALUE >> SHARED_BITS;

  /** Starts are looked up at multiples of this length. */
  private static final int STEP = 4;

  /** Fewer bytes of names than this are not worth their links. */
  private static final int FEW_BYTES = 512;

  private static final int START_BITS = 13;
  private static final char[] NO_LINKS = {};

  public static FrontCodedNames of(Names names) {
    byte[] all = names.bytes();
    if (all.length < FEW_BYTES) {
      return new FrontCodedNames(names, NO_LINKS);
    }
    byte[] tails = new byte[all.length];
    int[] ends = new int[names.count()];
    char[] links = new char[names.count()];
    int[] firstWithStart = new int[Math.min(1 << START_BITS, Integer.highestOneBit(all.length))];
    int length = 0;
    for (int index = 0; index < ends.length; index++) {
      links[index] = link(names, index, firstWithStart);
      int from = names.start(index) + (links[index] & MOST_SHARED);
      System.arraycopy(all, from, tails, length, names.ends()[index] - from);
      length += names.ends()[index] - from;
      ends[index] = length;
    }
    return new FrontCodedNames(new Names(Arrays.copyOf(tails, length), ends), links);
  }

  /** The first name with a start has it in its own tail, which keeps chains of links short. */
  private static char link(Names names, int index, int[] firstWithStart) {
    byte[] all = names.bytes();
    int start = names.start(index);
    int most = Math.min(names.length(index), MOST_SHARED);
    int link = 0;
    int hash = 0;
    for (int at = start; at + STEP <= start + most; at += STEP) {
      hash =
          (hash + (all[at] ^ all[at + 1] << 8 ^ all[at + 2] << 16 ^ all[at + 3] << 24))
              * 0x9e3779b1;
      int slot = (hash >>> (Integer.SIZE - START_BITS)) & (firstWithStart.length - 1);
      int needed = at + STEP - start;
      int back = index + 1 - firstWithStart[slot];
      int shared = link & MOST_SHARED;
      if (shared < needed && needed - shared <= STEP && back <= Math.min(index, FARTHEST)) {
        shared = shared(names, index - back, start, most);
      }
      if (shared < needed) {
        firstWithStart[slot] = index + 1;
      } else if (shared > (link & MOST_SHARED)) {
        link = back << SHARED_BITS | shared;
      }
    }
    return (char) link;
  }

  private static int shared(Names names, int other, int start, int most) {
    byte[] all = names.bytes();
    int from = names.start(other);
    int limit = Math.min(most, names.length(other));
    int count = 0;
    while (count < limit && all[from + count] == all[start + count]) {
      count++;
    }
    return count;
  }

  public int count() {
    return tails.count();
  }

  public int length(int index) {
    return (link(index) & MOST_SHARED) + tails.length(index);
  }

  /** Whether a name is made of these bytes. */
  public boolean is(int index, byte[] name) {
    return length(index) == name.length && Arrays.equals(bytes(index), name);
  }

  public String get(int index) {
    return link(index) == 0 ? tails.get(index) : new String(bytes(index), UTF_8);
  }

  /**
   * Writes a name to the start of a buffer, or of a new one if it does not fit, and returns that.
   */
  public byte[] write(int index, byte[] buffer) {
    int end = length(index);
    byte[] name = end <= buffer.length ? buffer : new byte[end];
    for (int at = index; end > 0; at -= link(at) >> SHARED_BITS) {
      int shared = link(at) & MOST_SHARED;
      if (shared < end) {
        System.arraycopy(tails.bytes(), tails.start(at), name, shared, end - shared);
        end = shared;
      }
    }
    return name;
  }

  /** These names and one more. */
  FrontCodedNames plus(String name) {
    byte[] added = name.getBytes(UTF_8);
    int start = tails.bytes().length;
    Names all =
        new Names(
            Arrays.copyOf(tails.bytes(), start + added.length),
            Arrays.copyOf(tails.ends(), count() + 1));
    System.arraycopy(added, 0, all.bytes(), start, added.length);
    all.ends()[count()] = start + added.length;
    return new FrontCodedNames(all, links);
  }

  private byte[] bytes(int index) {
    return write(index, new byte[length(index)]);
  }

  private int link(int index) {
    return index < links.length ? links[index] : 0;
  }
}
