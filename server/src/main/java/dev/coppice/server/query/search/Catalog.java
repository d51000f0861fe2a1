package dev.coppice.server.query.search;

import dev.coppice.server.index.Segment;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.NameFilter;
import dev.coppice.worker.facts.Symbols;
import java.util.List;

/**
 * The filters of one segment's symbols, turned on their side: a bit set for each feature. So a
 * search reads only the features that its query has, and tests 64 symbols at a time.
 *
 * @param ends where each file's rows end
 * @param features for each feature, a bit for each row
 * @param weights for each row, the part of its rank that no query changes
 */
record Catalog(List<SourceFile> files, int[] ends, long[][] features, char[] weights) {
  /**
   * The longest name of each of the features that the catalog adds, from {@link NameFilter#FREE}
   * on.
   */
  private static final int[] LENGTHS = {32, 44, Integer.MAX_VALUE};

  static Catalog of(Segment segment) {
    return segment.memo().get(Catalog.class, () -> build(segment.files()));
  }

  /** A set of symbols that holds all whose names are no longer than this. */
  long[] upTo(int length) {
    int step = 0;
    while (LENGTHS[step] < length) {
      step++;
    }
    return features[NameFilter.FREE + step];
  }

  private static Catalog build(List<SourceFile> files) {
    int[] ends = new int[files.size()];
    int count = 0;
    for (int i = 0; i < ends.length; i++) {
      count += files.get(i).summary().symbols().count();
      ends[i] = count;
    }
    long[][] features = new long[NameFilter.LONGS * Long.SIZE][(count + Long.SIZE - 1) / Long.SIZE];
    char[] weights = new char[count];
    long[] letters = new long[Long.SIZE];
    long[] pairs = new long[Long.SIZE];
    int at = 0;
    for (SourceFile file : files) {
      Symbols symbols = file.summary().symbols();
      long[] filters = symbols.filters();
      for (int row = 0; row < filters.length / NameFilter.LONGS; row++) {
        weights[at] = Ranks.weight(symbols, row);
        long filter = filters[row * NameFilter.LONGS];
        letters[at % Long.SIZE] = filter == 0 ? 0 : filter | lengths(weights[at] & Ranks.LENGTH);
        pairs[at % Long.SIZE] = filters[row * NameFilter.LONGS + 1];
        if (++at % Long.SIZE == 0 || at == count) {
          drain(letters, features, 0, (at - 1) / Long.SIZE);
          drain(pairs, features, Long.SIZE, (at - 1) / Long.SIZE);
        }
      }
    }
    return new Catalog(files, ends, features, weights);
  }

  private static long lengths(int length) {
    return -1L << (NameFilter.FREE + (length > LENGTHS[1] ? 2 : length > LENGTHS[0] ? 1 : 0));
  }

  /**
   * Transposes 64 rows into one word of 64 features, by swapping ever smaller blocks, and clears
   * them.
   */
  private static void drain(long[] rows, long[][] features, int firstFeature, int word) {
    long mask = 0xffffffffL;
    for (int width = Long.SIZE / 2; width > 0; width >>= 1, mask ^= mask << width) {
      for (int row = 0; row < Long.SIZE; row = (row + width + 1) & ~width) {
        long swapped = ((rows[row] >>> width) ^ rows[row + width]) & mask;
        rows[row] ^= swapped << width;
        rows[row + width] ^= swapped;
      }
    }
    for (int bit = 0; bit < Long.SIZE; bit++) {
      features[firstFeature + bit][word] = rows[bit];
      rows[bit] = 0;
    }
  }
}
