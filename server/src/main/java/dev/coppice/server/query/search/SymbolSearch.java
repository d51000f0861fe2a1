package dev.coppice.server.query.search;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds symbols by exact, prefix, camel-hump, subsequence and qualified queries. It keeps no index of
 * its own, which a save would have to mend: it scans each file's sketches, and reads a name only if
 * that could still make the list.
 */
public final class SymbolSearch {
  public static final int LIMIT = 100;

  private static final int MAX_QUERY_LENGTH = 1_000;
  private static final int SYMBOLS_PER_THREAD = 1_000_000;
  private static final String SEPARATORS = ".:#/\\ \t";

  private final Snapshot snapshot;
  private final Matcher name;
  private final List<Matcher> qualifiers = new ArrayList<>();
  private final int limit;

  private SymbolSearch(Snapshot snapshot, List<String> words, int limit) {
    this.snapshot = snapshot;
    this.name = new Matcher(words.get(words.size() - 1));
    this.limit = limit;
    for (String word : words.subList(0, words.size() - 1)) {
      qualifiers.add(new Matcher(word));
    }
  }

  /** The best matches, best first. */
  public static List<Hit> find(Snapshot snapshot, String query, int limit) {
    if (query.length() > MAX_QUERY_LENGTH || limit < 1) {
      return List.of();
    }
    return new SymbolSearch(snapshot, words(query), limit).run();
  }

  /** A query's qualifiers and then its name, which is empty after a last dot. */
  public static List<String> words(String query) {
    String text = query.strip();
    List<String> words = new ArrayList<>();
    for (StringTokenizer each = new StringTokenizer(text, SEPARATORS); each.hasMoreTokens(); ) {
      String word = each.nextToken();
      int last = words.size() - 1;
      if (last >= 0 && words.get(last).equals("operator")) {
        words.set(last, "operator " + word);
      } else {
        words.add(word);
      }
    }
    if (words.isEmpty() || SEPARATORS.indexOf(text.charAt(text.length() - 1)) >= 0) {
      words.add("");
    }
    return words;
  }

  /** Tests whether a word is a name's prefix, or is made of the starts of its words. */
  public static Predicate<String> byWordStarts(String word) {
    Matcher matcher = new Matcher(word);
    return name -> matcher.match(name) <= Matcher.INNER_HUMPS;
  }

  private List<Hit> run() {
    int parts =
        Math.min(
            Runtime.getRuntime().availableProcessors(),
            1 + snapshot.symbolCount() / SYMBOLS_PER_THREAD);
    List<Hit> hits = new ArrayList<>();
    if (parts == 1) {
      hits.addAll(scan(0, 1));
    } else {
      IntStream.range(0, parts).parallel().mapToObj(part -> scan(part, parts)).forEachOrdered(hits::addAll);
    }
    Collections.sort(hits);
    return hits.subList(0, Math.min(limit, hits.size()));
  }

  private PriorityQueue<Hit> scan(int part, int parts) {
    PriorityQueue<Hit> best = new PriorityQueue<>(Collections.reverseOrder());
    List<SourceFile> files = snapshot.files();
    for (int i = part; i < files.size(); i += parts) {
      scan(files.get(i), best);
    }
    return best;
  }

  private void scan(SourceFile file, PriorityQueue<Hit> best) {
    Symbols symbols = file.summary().symbols();
    long[] sketches = symbols.sketches();
    long letters = name.letters;
    int worst = worst(best);
    int standing = -1;
    for (int row = 0; row < sketches.length; row++) {
      long sketch = sketches[row];
      if ((sketch & letters) != letters || sketch == 0) {
        continue;
      }
      int length = symbols.names().length(row);
      int atBest = name.atBest(sketch, length);
      if (Ranks.of(atBest, false, 0, 0, length) > worst) {
        continue;
      }
      standing = standing < 0 ? snapshot.standing(file).ordinal() : standing;
      int importance = Ranks.importance(symbols, row);
      if (Ranks.of(atBest, false, standing, importance, length) > worst) {
        continue;
      }
      int match = name.match(symbols.names(), row);
      if (match == Matcher.NONE || Ranks.of(match, false, standing, importance, length) > worst) {
        continue;
      }
      int qualified = qualifiers.isEmpty() ? Matcher.EXACT : matchQualifiers(file, row);
      if (qualified != Matcher.NONE) {
        int rank = Ranks.of(match, qualified != Matcher.EXACT, standing, importance, length);
        best.add(new Hit(file, row, rank));
        if (best.size() > limit) {
          best.remove();
        }
        worst = worst(best);
      }
    }
  }

  private int worst(PriorityQueue<Hit> best) {
    return best.size() < limit ? Integer.MAX_VALUE : best.element().rank();
  }

  /**
   * The worst match of the qualifiers, from the last, with the symbol's containers and then with its
   * package or path. The last must fit the nearest container to count as exact.
   */
  private int matchQualifiers(SourceFile file, int row) {
    Symbols symbols = file.summary().symbols();
    int next = qualifiers.size() - 1;
    int worst = Matcher.EXACT;
    for (int at = symbols.container(row); at >= 0 && next >= 0; at = symbols.container(at)) {
      int match = qualifiers.get(next).match(symbols.names(), at);
      worst = Math.max(worst, match <= Matcher.HUMPS ? match : Matcher.PREFIX);
      next -= match <= Matcher.HUMPS ? 1 : 0;
    }
    String path = next < 0 ? "" : modulePath(file);
    for (int end = path.length(); end > 0 && next >= 0; ) {
      int start = path.lastIndexOf('.', end - 1);
      int match = qualifiers.get(next).match(path.substring(start + 1, end));
      if (match <= Matcher.PREFIX) {
        worst = Math.max(worst, match);
        next--;
      }
      end = start;
    }
    return next < 0 ? worst : Matcher.NONE;
  }

  private String modulePath(SourceFile file) {
    if (!file.summary().packageName().isEmpty()) {
      return file.summary().packageName();
    }
    String path = snapshot.relative(file.path());
    return path.substring(0, path.lastIndexOf('.')).replace('/', '.');
  }
}
