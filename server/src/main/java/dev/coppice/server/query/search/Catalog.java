package dev.coppice.server.query.search;

import dev.coppice.server.index.Shelf;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Symbols;
import java.util.List;

/**
 * The sketches of one shelf's files end to end, so that a scan reads memory in order: going from
 * file to file costs several cache misses each, which is more than all its symbols do.
 *
 * @param ends where each file's rows end
 * @param weights for each row, the part of its rank that no query changes
 */
record Catalog(List<SourceFile> files, int[] ends, long[] sketches, char[] weights) {
  static Catalog of(Shelf shelf) {
    return shelf.memo().get(Catalog.class, () -> build(shelf.files()));
  }

  private static Catalog build(List<SourceFile> files) {
    int[] ends = new int[files.size()];
    int count = 0;
    for (int i = 0; i < ends.length; i++) {
      count += files.get(i).summary().symbols().count();
      ends[i] = count;
    }
    long[] sketches = new long[count];
    char[] weights = new char[count];
    int at = 0;
    for (SourceFile file : files) {
      Symbols symbols = file.summary().symbols();
      System.arraycopy(symbols.sketches(), 0, sketches, at, symbols.count());
      for (int row = 0; row < symbols.count(); row++) {
        weights[at++] = Ranks.weight(symbols, row);
      }
    }
    return new Catalog(files, ends, sketches, weights);
  }
}
