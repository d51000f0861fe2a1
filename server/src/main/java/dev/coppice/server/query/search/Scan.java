package dev.coppice.server.query.search;

import dev.coppice.server.index.Segment;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.FrontCodedNames;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** One thread's share of a search, and the best hits that it has met. */
final class Scan {
  private final Snapshot snapshot;
  private final Matcher name;
  private final List<Matcher> qualifiers = new ArrayList<>();
  private final int limit;
  private final Predicate<Hit> wanted;
  private final PriorityQueue<Hit> best = new PriorityQueue<>(Collections.reverseOrder());

  /** The rank that a hit must reach to make the list, as far as any of the threads knows. */
  private final AtomicInteger worst;

  Scan(
      Snapshot snapshot,
      List<String> words,
      int limit,
      Predicate<Hit> wanted,
      AtomicInteger worst) {
    this.worst = worst;
    this.snapshot = snapshot;
    this.name = new Matcher(words.get(words.size() - 1));
    this.limit = limit;
    this.wanted = wanted;
    for (String word : words.subList(0, words.size() - 1)) {
      qualifiers.add(new Matcher(word));
    }
  }

  /** Each pass reads the symbols that by their filters match at best in one way. */
  Collection<Hit> run(List<Segment> segments, int[] passes) {
    List<Candidates> all = new ArrayList<>();
    for (Segment segment : segments) {
      if (!Catalog.isWorthMaking(segment)) {
        segment.files().forEach(file -> readAll(file, passes[0]));
        continue;
      }
      for (Catalog catalog : Catalog.of(segment)) {
        if (passes[0] == Matcher.TYPO) {
          read(catalog, Candidates.withTypo(catalog, name), Matcher.TYPO);
        } else {
          all.add(Candidates.in(catalog, name));
        }
      }
    }
    for (int atBest : passes) {
      for (int i = 0; i < all.size() && Ranks.of(atBest, false, 0, 0) <= worst.get(); i++) {
        read(all.get(i).catalog(), all.get(i).thatAreAtBest(atBest), atBest);
      }
    }
    return best;
  }

  private void readAll(SourceFile file, int atBest) {
    Symbols symbols = file.summary().symbols();
    for (int row = 0, count = symbols.count(); row < count; row++) {
      // Only a name about as long as the query is matched whole.
      boolean goesOn = name.isAscii() && symbols.names().length(row) > name.query().length + 1;
      int bound = Ranks.of(goesOn ? name.ifLonger(atBest) : atBest, false, 0, 0);
      if (symbols.isSymbol(row) && bound + Ranks.weight(symbols, row) <= worst.get()) {
        read(file, symbols, row, atBest);
      }
    }
  }

  private void read(Catalog catalog, long[] rows, int atBest) {
    int[] ends = catalog.ends();
    int slot = 0;
    for (int word = 0; word < rows.length; word++) {
      long left = rows[word] == 0 ? 0 : rows[word] & mayMakeTheList(catalog, word, atBest);
      for (; left != 0; left &= left - 1) {
        int at = word * Long.SIZE + Long.numberOfTrailingZeros(left);
        while (at >= ends[slot]) {
          slot++;
        }
        SourceFile file = catalog.files().get(slot);
        read(file, file.summary().symbols(), slot == 0 ? at : at - ends[slot - 1], atBest);
      }
    }
  }

  /** Of the 64 rows of a word, those that their lengths and weights do not rule out. */
  private long mayMakeTheList(Catalog catalog, int word, int atBest) {
    if (!name.isAscii() && atBest != Matcher.TYPO) {
      return reaching(catalog, word, atBest); // Its length may differ from that of its other case.
    }
    int length = name.query().length;
    int slack = atBest == Matcher.TYPO ? 1 : 0;
    long tooShort = catalog.shorterThan(word, length - slack);
    return ~tooShort
        & switch (atBest) {
          case Matcher.EXACT, Matcher.TYPO ->
              (catalog.noLongerThan(word, length + slack) & reaching(catalog, word, atBest))
                  | reaching(catalog, word, name.ifLonger(atBest));
          case Matcher.SUBSEQUENCE ->
              catalog.noLongerThan(word, name.longestLooseMatch())
                  & reaching(catalog, word, atBest);
          default -> reaching(catalog, word, atBest);
        };
  }

  /** The rows that would rank high enough if they matched so. */
  private long reaching(Catalog catalog, int word, int match) {
    int room = worst.get() - Ranks.of(match, false, 0, 0);
    return match == Matcher.NONE || room < 0 ? 0 : catalog.noHeavierThan(word, room);
  }

  private void read(SourceFile file, Symbols symbols, int row, int atBest) {
    FrontCodedNames names = symbols.names();
    int match = atBest == Matcher.TYPO ? name.typo(names, row) : name.match(names, row);
    if (match != Matcher.NONE
        && Ranks.of(match, false, 0, Ranks.weight(symbols, row)) <= worst.get()) {
      offer(file, row, match, Ranks.weight(symbols, row));
    }
  }

  private void offer(SourceFile file, int row, int match, int weight) {
    int qualified = qualifiers.isEmpty() ? Matcher.EXACT : matchQualifiers(file, row);
    if (qualified == Matcher.NONE) {
      return;
    }
    int standing = snapshot.standing(file).ordinal();
    Hit hit = new Hit(file, row, Ranks.of(match, qualified != Matcher.EXACT, standing, weight));
    if (!wanted.test(hit)) {
      return;
    }
    if (best.size() < limit) {
      best.add(hit);
    } else if (hit.compareTo(best.element()) < 0) {
      best.remove();
      best.add(hit);
    }
    if (best.size() == limit) {
      worst.accumulateAndGet(best.element().rank(), Math::min);
    }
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
