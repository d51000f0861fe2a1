package dev.coppice.server.query.search;

import dev.coppice.server.index.Segment;
import dev.coppice.server.index.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds symbols by exact, prefix, camel-hump, subsequence, qualified and mistyped queries. It keeps
 * no index of names, which a save would have to mend: it scans the symbols' filters, and reads a
 * name only if that could still make the list.
 */
public final class SymbolSearch {
  public static final int LIMIT = 100;

  private static final int MAX_QUERY_LENGTH = 1_000;
  private static final int SYMBOLS_PER_THREAD = 100_000;
  private static final String SEPARATORS = ".:#/\\ \t";

  private static final Pattern SPELLED_OUT = Pattern.compile("\\p{L}\\p{Ll}{4}");

  /** The likeliest come first, as they may fill the list and so spare reading the others. */
  private static final int[] STRICT = {Matcher.EXACT, Matcher.INNER_HUMPS, Matcher.SUBSEQUENCE};

  private final Snapshot snapshot;
  private final List<String> words;
  private final int limit;
  private final Predicate<Hit> wanted;

  private SymbolSearch(Snapshot snapshot, String query, int limit, Predicate<Hit> wanted) {
    this.snapshot = snapshot;
    this.words = words(query);
    this.limit = limit;
    this.wanted = wanted;
  }

  /** The best matches, best first. */
  public static List<Hit> find(Snapshot snapshot, String query, int limit) {
    return find(snapshot, query, limit, hit -> true);
  }

  /** The best of the matches that pass a test, which several threads may call. */
  public static List<Hit> find(Snapshot snapshot, String query, int limit, Predicate<Hit> wanted) {
    return isValid(query, limit)
        ? new SymbolSearch(snapshot, query, limit, wanted).run(STRICT)
        : List.of();
  }

  /** The same, and unless some name starts with the query, the names that it may misspell. */
  public static List<Hit> findDespiteTypo(
      Snapshot snapshot, String query, int limit, Predicate<Hit> wanted) {
    List<Hit> strict = find(snapshot, query, limit, wanted);
    if (!isValid(query, limit) || (!strict.isEmpty() && strict.get(0).match() <= Matcher.PREFIX)) {
      return strict;
    }
    SymbolSearch search = new SymbolSearch(snapshot, query, limit, wanted);
    Matcher name = new Matcher(search.words.get(search.words.size() - 1));
    List<Hit> all = new ArrayList<>(name.mayHoldTypo() ? search.run(Matcher.TYPO) : List.of());
    all.addAll(strict);
    // Humps are typed in short pieces. A longer piece that fits some name's humps does so by
    // chance.
    boolean spelledOut = SPELLED_OUT.matcher(query).find();
    all.sort(
        Comparator.comparing((Hit hit) -> !spelledOut || hit.match() != Matcher.TYPO)
            .thenComparing(Comparator.naturalOrder()));
    Set<Long> seen = new HashSet<>();
    all.removeIf(hit -> !seen.add((long) hit.file().id() << Integer.SIZE | hit.row()));
    return all.subList(0, Math.min(limit, all.size()));
  }

  /** The best symbols that complete a word, of those that pass a test. */
  public static List<Hit> completing(
      Snapshot snapshot, String word, int limit, Predicate<Hit> wanted) {
    return isValid(word, limit)
        ? new SymbolSearch(snapshot, word, limit, wanted)
            .run(Matcher.EXACT).stream().filter(hit -> hit.match() <= Matcher.HUMPS).toList()
        : List.of();
  }

  /**
   * Tells how well names complete a word: lower is better, and a negative number means not at all.
   */
  public static ToIntFunction<String> completion(String word) {
    Matcher matcher = new Matcher(word);
    return name -> {
      int match = matcher.match(name);
      return match <= Matcher.HUMPS ? match : -1;
    };
  }

  /** Whether a word is a name but for one swapped, wrong, extra or missing letter. */
  public static Predicate<String> misspeltAs(String word) {
    Matcher matcher = new Matcher(word);
    return name -> matcher.typo(name) == Matcher.TYPO;
  }

  private static boolean isValid(String query, int limit) {
    return query.length() <= MAX_QUERY_LENGTH && limit > 0;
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

  private List<Hit> run(int... passes) {
    int parts =
        Math.min(
            Runtime.getRuntime().availableProcessors(),
            1 + snapshot.symbolCount() / SYMBOLS_PER_THREAD);
    List<Hit> hits = new ArrayList<>();
    AtomicInteger worst = new AtomicInteger(Integer.MAX_VALUE);
    if (parts == 1) {
      hits.addAll(scan(0, 1, passes, worst));
    } else {
      IntStream.range(0, parts)
          .parallel()
          .mapToObj(part -> scan(part, parts, passes, worst))
          .forEachOrdered(hits::addAll);
    }
    Collections.sort(hits);
    return hits.subList(0, Math.min(limit, hits.size()));
  }

  private Collection<Hit> scan(int part, int parts, int[] passes, AtomicInteger worst) {
    List<Segment> all = snapshot.segments();
    List<Segment> share = new ArrayList<>();
    for (int i = part; i < all.size(); i += parts) {
      share.add(all.get(i));
    }
    return new Scan(snapshot, words, limit, wanted, worst).run(share, passes);
  }
}
