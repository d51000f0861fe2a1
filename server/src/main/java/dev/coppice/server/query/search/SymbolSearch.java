package dev.coppice.server.query.search;

import dev.coppice.server.index.Segment;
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
 * Finds symbols by exact, prefix, camel-hump, subsequence and qualified queries. It keeps no index
 * of names, which a save would have to mend: it scans the symbols' filters, and reads a name only
 * if that could still make the list.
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
  private final Predicate<Hit> wanted;

  private SymbolSearch(Snapshot snapshot, List<String> words, int limit, Predicate<Hit> wanted) {
    this.snapshot = snapshot;
    this.name = new Matcher(words.get(words.size() - 1));
    this.limit = limit;
    this.wanted = wanted;
    for (String word : words.subList(0, words.size() - 1)) {
      qualifiers.add(new Matcher(word));
    }
  }

  /** The best matches, best first. */
  public static List<Hit> find(Snapshot snapshot, String query, int limit) {
    return find(snapshot, query, limit, hit -> true);
  }

  /** The best of the matches that pass a test, which several threads may call. */
  public static List<Hit> find(Snapshot snapshot, String query, int limit, Predicate<Hit> wanted) {
    if (query.length() > MAX_QUERY_LENGTH || limit < 1) {
      return List.of();
    }
    return new SymbolSearch(snapshot, words(query), limit, wanted).run();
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
      IntStream.range(0, parts)
          .parallel()
          .mapToObj(part -> scan(part, parts))
          .forEachOrdered(hits::addAll);
    }
    Collections.sort(hits);
    return hits.subList(0, Math.min(limit, hits.size()));
  }

  private PriorityQueue<Hit> scan(int part, int parts) {
    PriorityQueue<Hit> best = new PriorityQueue<>(Collections.reverseOrder());
    List<Segment> segments = snapshot.segments();
    List<Candidates> all = new ArrayList<>();
    for (int i = part; i < segments.size(); i += parts) {
      all.add(Candidates.in(Catalog.of(segments.get(i)), name));
    }
    // The likeliest come first, as they may fill the list and so spare reading the others.
    for (int atBest : new int[] {Matcher.EXACT, Matcher.INNER_HUMPS, Matcher.SUBSEQUENCE}) {
      for (int i = 0; i < all.size() && Ranks.of(atBest, false, 0, 0) <= worst(best); i++) {
        scan(all.get(i), atBest, best);
      }
    }
    return best;
  }

  private void scan(Candidates candidates, int atBest, PriorityQueue<Hit> best) {
    Catalog catalog = candidates.catalog();
    long[] rows = candidates.thatAreAtBest(atBest);
    int[] ends = catalog.ends();
    char[] weights = catalog.weights();
    int worst = worst(best);
    int slot = 0;
    for (int word = 0; word < rows.length; word++) {
      for (long left = rows[word]; left != 0; left &= left - 1) {
        int at = word * Long.SIZE + Long.numberOfTrailingZeros(left);
        int weight = weights[at];
        int bound = name.atBest(atBest, weight & Ranks.LENGTH);
        if (bound == Matcher.NONE || Ranks.of(bound, false, 0, weight) > worst) {
          continue;
        }
        while (at >= ends[slot]) {
          slot++;
        }
        SourceFile file = catalog.files().get(slot);
        int row = slot == 0 ? at : at - ends[slot - 1];
        int match = name.match(file.summary().symbols().names(), row);
        if (match != Matcher.NONE && Ranks.of(match, false, 0, weight) <= worst) {
          offer(file, row, match, weight, best);
          worst = worst(best);
        }
      }
    }
  }

  private void offer(SourceFile file, int row, int match, int weight, PriorityQueue<Hit> best) {
    int qualified = qualifiers.isEmpty() ? Matcher.EXACT : matchQualifiers(file, row);
    if (qualified == Matcher.NONE) {
      return;
    }
    int standing = snapshot.standing(file).ordinal();
    Hit hit = new Hit(file, row, Ranks.of(match, qualified != Matcher.EXACT, standing, weight));
    if ((best.size() < limit || hit.compareTo(best.element()) < 0) && wanted.test(hit)) {
      if (best.size() == limit) {
        best.remove();
      }
      best.add(hit);
    }
  }

  private int worst(PriorityQueue<Hit> best) {
    return best.size() < limit ? Integer.MAX_VALUE : best.element().rank();
  }

  /**
   * The worst match of the qualifiers, from the last, with the symbol's containers and then with
   * its package or path. The last must fit the nearest container to count as exact.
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
    return (path.substring(0, path.lastIndexOf('/') + 1) + file.stem()).replace('/', '.');
  }
}
