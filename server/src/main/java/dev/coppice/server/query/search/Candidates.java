package dev.coppice.server.query.search;

import dev.coppice.worker.facts.NameFilter;

/**
 * The rows of a catalog that may match a query, in three sets by how well at best.
 *
 * @param leading as a prefix, or by humps from the first word on
 * @param humps by humps from a later word on
 * @param loose as a subsequence
 */
record Candidates(Catalog catalog, long[] leading, long[] humps, long[] loose) {
  static Candidates in(Catalog catalog, Matcher matcher) {
    long[][] features = catalog.features();
    byte[] query = matcher.query();
    long[] loose = catalog.upTo(matcher.longestLooseMatch()).clone();
    long[] humps = catalog.upTo(Integer.MAX_VALUE).clone();
    for (int i = 0; i < query.length; i++) {
      // In a hump match each letter starts a word, or follows the one before it.
      long[] letter = features[NameFilter.held(query[i])];
      long[] initial = features[NameFilter.initial(query[i])];
      long[] pair = i == 0 ? initial : features[NameFilter.pair(query[i - 1], query[i])];
      for (int word = 0; word < loose.length; word++) {
        loose[word] &= letter[word];
        humps[word] &= letter[word] & (initial[word] | pair[word]);
      }
    }
    long[] leading = query.length == 0 ? humps.clone() : catalog.withLetter(0, query[0]);
    for (int word = 0; word < loose.length; word++) {
      leading[word] &= humps[word];
      loose[word] &= ~humps[word];
      humps[word] &= ~leading[word];
    }
    return new Candidates(catalog, leading, humps, loose);
  }

  /**
   * The rows that may match but for a typo. They lack at most one of the query's letters, and a
   * typo spoils at most three pairs in a row.
   */
  static long[] withTypo(Catalog catalog, Matcher matcher) {
    long[][] features = catalog.features();
    byte[] query = matcher.query();
    long[] rows = startingNearly(catalog, query);
    for (int word = 0; word < rows.length; word++) {
      long allHeld = rows[word];
      long mostHeld = allHeld;
      long beforeTypo = allHeld;
      long oneSpoilt = 0;
      long twoSpoilt = 0;
      long afterTypo = 0;
      for (int i = 0; i < query.length && mostHeld != 0; i++) {
        long held = features[NameFilter.held(query[i])][word];
        long initial = features[NameFilter.initial(query[i])][word];
        long pair = i == 0 ? 0 : features[NameFilter.pair(query[i - 1], query[i])][word];
        afterTypo = (afterTypo & (initial | pair)) | twoSpoilt;
        twoSpoilt = oneSpoilt;
        oneSpoilt = beforeTypo;
        beforeTypo &= initial | pair;
        mostHeld = ((mostHeld & held) | allHeld) & (oneSpoilt | twoSpoilt | afterTypo);
        allHeld &= held;
      }
      rows[word] = mostHeld;
    }
    return rows;
  }

  /** The rows whose first three letters are the query's, but for a typo. */
  private static long[] startingNearly(Catalog catalog, byte[] query) {
    long[] first = catalog.withLetter(0, query[0]);
    long[] second = catalog.withLetter(1, query[1]);
    long[] third = catalog.withLetter(2, query[2]);
    long[] firstLate = catalog.withLetter(1, query[0]);
    long[] secondEarly = catalog.withLetter(0, query[1]);
    long[] secondLate = catalog.withLetter(2, query[1]);
    long[] thirdEarly = catalog.withLetter(1, query[2]);
    for (int i = 0; i < first.length; i++) {
      first[i] =
          (first[i] & (second[i] | third[i] | secondLate[i] | thirdEarly[i]))
              | (second[i] & third[i])
              | (secondEarly[i] & (firstLate[i] | thirdEarly[i]))
              | (firstLate[i] & secondLate[i]);
    }
    return first;
  }

  long[] thatAreAtBest(int match) {
    return match < Matcher.INNER_HUMPS ? leading : match < Matcher.SUBSEQUENCE ? humps : loose;
  }
}
