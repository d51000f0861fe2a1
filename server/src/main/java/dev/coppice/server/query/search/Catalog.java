package dev.coppice.server.query.search;

import com.google.common.collect.Lists;
import dev.coppice.server.index.Segment;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.NameFilter;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The filters of some files' symbols, turned on their side: a bit set for each feature. So a search
 * reads only the features that its query has, and tests 64 symbols at a time.
 *
 * @param ends where each file's rows end
 * @param features for each feature, a bit for each row
 * @param weights the part of each rank that no query changes: for each 64 rows, a word for each of
 *     its bits
 */
record Catalog(List<SourceFile> files, int[] ends, long[][] features, long[] weights) {
  private record OfSegment(List<Catalog> catalogs) {}

  /** Whether a search has been here before. */
  private record Visited(AtomicBoolean before) {}

  /**
   * One search reads a segment's names sooner than their filters are made, so those wait for the
   * next.
   */
  static boolean isWorthMaking(Segment segment) {
    return segment
        .memo()
        .get(Visited.class, () -> new Visited(new AtomicBoolean()))
        .before
        .getAndSet(true);
  }

  static List<Catalog> of(Segment segment) {
    return segment.memo().get(OfSegment.class, () -> divide(segment)).catalogs;
  }

  /** A set of symbols that holds all whose names are no longer than this. */
  long[] upTo(int length) {
    return features[NameFilter.noLongerThan(length)];
  }

  /** The rows whose names may have this letter at one of the first places. */
  long[] withLetter(int place, byte letter) {
    long[] rows = upTo(Integer.MAX_VALUE).clone();
    for (int bit = 0; bit < NameFilter.LETTER_BITS; bit++) {
      long flip = ((NameFilter.letter(letter) >> bit) & 1) - 1L;
      long[] feature = features[NameFilter.head(place, bit)];
      for (int word = 0; word < rows.length; word++) {
        rows[word] &= feature[word] ^ flip;
      }
    }
    return rows;
  }

  /** Of the 64 rows of a word, those that are surely shorter than this. */
  long shorterThan(int word, int length) {
    return length <= 0 ? 0 : atMost(word, Ranks.LENGTH_BITS, Math.min(length, Ranks.LONGEST) - 1);
  }

  /** Those that may be no longer than this. */
  long noLongerThan(int word, int length) {
    return atMost(word, Ranks.LENGTH_BITS, length);
  }

  long noHeavierThan(int word, int weight) {
    return atMost(word, Ranks.WEIGHT_BITS, weight);
  }

  /** Compares the lowest bits of 64 weights with a number. */
  private long atMost(int word, int bits, int most) {
    long rows = -1;
    for (int bit = 0; bit < bits && most >> bits == 0; bit++) {
      long lower = ~weights[word * Ranks.WEIGHT_BITS + bit];
      rows = (most >> bit & 1) == 0 ? rows & lower : rows | lower;
    }
    return rows;
  }

  /** A large file has a catalog of its own, which outlasts its neighbours' edits. */
  private static OfSegment divide(Segment segment) {
    List<Catalog> catalogs = new ArrayList<>();
    List<SourceFile> small = new ArrayList<>();
    for (SourceFile file : segment.files()) {
      long[][] own = file.summary().symbols().bitSets();
      if (own.length > 0) {
        catalogs.add(file.memo().get(Catalog.class, () -> build(List.of(file), own)));
      } else {
        small.add(file);
      }
    }
    catalogs.add(
        build(small, NameFilter.bitSets(Lists.transform(small, file -> file.summary().symbols()))));
    return new OfSegment(catalogs);
  }

  private static Catalog build(List<SourceFile> files, long[][] features) {
    int[] ends = new int[files.size()];
    int count = 0;
    for (int i = 0; i < ends.length; i++) {
      count += files.get(i).summary().symbols().count();
      ends[i] = count;
    }
    long[] weights = new long[Ranks.WEIGHT_BITS * features[0].length];
    int at = 0;
    for (SourceFile file : files) {
      Symbols symbols = file.summary().symbols();
      for (int row = 0; row < symbols.count(); row++, at++) {
        for (int bits = Ranks.weight(symbols, row); bits != 0; bits &= bits - 1) {
          weights[at / Long.SIZE * Ranks.WEIGHT_BITS + Integer.numberOfTrailingZeros(bits)] |=
              1L << at;
        }
      }
    }
    return new Catalog(files, ends, features, weights);
  }
}
