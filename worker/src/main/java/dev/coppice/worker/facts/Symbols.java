package dev.coppice.worker.facts;

import java.util.Arrays;
import java.util.List;

/**
 * A file's symbols, packed for search. Some rows only name the container of others, such as an
 * {@code impl} block, and are no symbols.
 *
 * @param rows two ints a symbol: see {@link #pack}; and its line and column, or if they do not fit,
 *     the complement of how far after the last row they stand
 * @param bitSets a large file's {@link NameFilter#bitSets}. Empty for any other, whose sets search
 *     makes together with its neighbours'.
 */
public record Symbols(FrontCodedNames names, int[] rows, long[][] bitSets) {
  private static final int STRIDE = 2;
  private static final int COLUMN_BITS = 10;
  private static final int MOST_IN_SMALL_FILE = 2048;
  private static final long[][] NO_SETS = {};

  private static final int KIND_MASK = 0x3f;
  private static final int MINOR = 0x40;
  private static final int SYMBOL = 0x80;
  private static final int CONTAINER_SHIFT = 8;

  /** Takes three ints a symbol: see {@link #pack}; the line; the column. */
  public static Symbols of(Names names, int[] triples) {
    int[] rows = new int[names.count() * STRIDE * 2];
    int length = names.count() * STRIDE;
    for (int row = 0; row < names.count(); row++) {
      int line = triples[row * 3 + 1];
      int column = triples[row * 3 + 2];
      boolean fits = column >>> COLUMN_BITS == 0 && line >>> (Integer.SIZE - 1 - COLUMN_BITS) == 0;
      rows[row * STRIDE] = triples[row * 3];
      rows[row * STRIDE + 1] =
          fits ? line << COLUMN_BITS | column : ~(length - names.count() * STRIDE);
      if (!fits) {
        rows[length++] = line;
        rows[length++] = column;
      }
    }
    Symbols plain = new Symbols(FrontCodedNames.of(names), Arrays.copyOf(rows, length), NO_SETS);
    return names.count() > MOST_IN_SMALL_FILE
        ? new Symbols(plain.names, plain.rows, NameFilter.bitSets(List.of(plain)))
        : plain;
  }

  /** The first int of a row. */
  public static int pack(Kind kind, boolean isSymbol, boolean minor, int container) {
    return kind.ordinal()
        | (isSymbol ? SYMBOL : 0)
        | (minor ? MINOR : 0)
        | (container + 1) << CONTAINER_SHIFT;
  }

  /** These symbols and one more, which is the file itself and so has no name in the text. */
  Symbols plusWholeFile(String name) {
    int end = count() * STRIDE;
    int[] all = Arrays.copyOf(rows, rows.length + STRIDE);
    System.arraycopy(rows, end, all, end + STRIDE, rows.length - end);
    all[end] = pack(Kind.CLASS, true, false, -1);
    all[end + 1] = 0;
    return new Symbols(names.plus(name), all, NO_SETS);
  }

  public int count() {
    return names.count();
  }

  public boolean isSymbol(int row) {
    return (rows[row * STRIDE] & SYMBOL) != 0;
  }

  public Kind kind(int row) {
    return Kind.of(rows[row * STRIDE] & KIND_MASK);
  }

  /** Whether it is a mere prototype or sits inside a function, and so ranks below its namesakes. */
  public boolean isMinor(int row) {
    return (rows[row * STRIDE] & MINOR) != 0;
  }

  /** The row of the nearest container, or -1. */
  public int container(int row) {
    return (rows[row * STRIDE] >>> CONTAINER_SHIFT) - 1;
  }

  public Range range(int row) {
    int place = rows[row * STRIDE + 1];
    int far = count() * STRIDE + ~place;
    int line = place < 0 ? rows[far] : place >>> COLUMN_BITS;
    int column = place < 0 ? rows[far + 1] : place & ((1 << COLUMN_BITS) - 1);
    return new Range(line, column, line, column + names.get(row).length());
  }
}
