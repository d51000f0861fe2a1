package dev.coppice.server.mcp;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import dev.coppice.server.query.report.Entry;
import dev.coppice.server.query.report.Words;
import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** Counts the results that were cut off by folder, so that an agent can narrow its question. */
final class Spread {
  private static final int MOST_FOLDERS = 10;

  private final Multiset<String> folders = HashMultiset.create();
  private int possible;

  void add(Entry entry) {
    String file = entry.file().replace(File.separatorChar, '/');
    folders.add(file.substring(0, file.lastIndexOf('/') + 1));
    possible += entry.possible() ? 1 : 0;
  }

  /** One line, or none where nothing was counted. With {@code endless}, not all was. */
  List<String> lines(boolean endless) {
    if (folders.isEmpty()) {
      return List.of();
    }
    Multiset<String> shown = merged(0);
    int deepest = folders.elementSet().stream().mapToInt(Spread::depthOf).max().orElse(0);
    for (int depth = 1; depth <= deepest; depth++) {
      Multiset<String> finer = merged(depth);
      if (finer.elementSet().size() > MOST_FOLDERS && shown.elementSet().size() > 1) {
        break;
      }
      shown = finer;
    }
    List<String> counts = new ArrayList<>();
    int others = 0;
    for (Multiset.Entry<String> each : Multisets.copyHighestCountFirst(shown).entrySet()) {
      if (counts.size() < MOST_FOLDERS) {
        counts.add(
            ("".equals(each.getElement()) ? "./" : each.getElement()) + " " + each.getCount());
      } else {
        others += each.getCount();
      }
    }
    return List.of(
        Words.inert(
            (endless ? "The next " : "The other ")
                + folders.size()
                + (possible == 0 ? "" : " (" + possible + " possible)")
                + ", by folder: "
                + String.join(", ", counts)
                + (others == 0 ? "" : ", elsewhere " + others)));
  }

  /** The counts with each folder merged into its ancestor at some depth. */
  private Multiset<String> merged(int depth) {
    Multiset<String> merged = TreeMultiset.create();
    for (String folder : folders.elementSet()) {
      int end = 0;
      for (int level = 0; level < depth && end < folder.length(); level++) {
        end = folder.indexOf('/', end) + 1;
      }
      merged.add(folder.substring(0, end), folders.count(folder));
    }
    return merged;
  }

  private static int depthOf(String folder) {
    return Splitter.on('/').splitToList(folder).size() - 1;
  }
}
