package dev.coppice.server.query.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.facts.FrontCodedNames;
import dev.coppice.worker.facts.NameFilter;
import java.util.Arrays;

/**
 * Tells how well a name matches one word of a query, in time linear in the name. For one thread.
 */
final class Matcher {
  static final int EXACT = 0;
  static final int ANY_CASE = 1;
  static final int PREFIX = 2;

  /** The query is made of the starts of the name's words, from its first word on. */
  static final int HUMPS = 3;

  /** The same, from a later word on. */
  static final int INNER_HUMPS = 4;

  /** The query is the name but for one swapped, wrong, extra or missing letter. */
  static final int TYPO = 5;

  /** The same of the name's start. */
  static final int TYPO_IN_PREFIX = 6;

  static final int SUBSEQUENCE = 7;
  static final int NONE = 8;

  /** Shorter queries are one letter away from too many names, and from too many of their starts. */
  private static final int SHORTEST_TYPO = 4;

  private static final int SHORTEST_TYPO_IN_PREFIX = 6;

  /** A long name holds almost any query as a subsequence, which then says nothing. */
  private static final int MOST_SKIPPED = 24;

  private static final byte[] LOWER = new byte[256];

  static {
    for (int b = 0; b < LOWER.length; b++) {
      LOWER[b] = (byte) (b >= 'A' && b <= 'Z' ? b | 0x20 : b);
    }
  }

  private final byte[] typed;
  private final byte[] query;
  private final boolean ascii;

  /** For each byte, the places in the query that it matches. */
  private final long[] places = new long[256];

  private byte[] buffer = {};

  Matcher(String word) {
    typed = word.getBytes(UTF_8);
    ascii = typed.length == word.length();
    query = ascii ? typed.clone() : foldAccents(word);
    for (int i = 0; i < query.length; i++) {
      query[i] = LOWER[query[i] & 0xff];
      places[query[i] & 0xff] |= i < Long.SIZE ? 1L << i : 0;
    }
    System.arraycopy(places, 'a', places, 'A', 'z' - 'a' + 1);
  }

  /** The query's bytes in lower case, which must not be changed. */
  byte[] query() {
    return query;
  }

  /** The length of the longest name that may match as a mere subsequence. */
  int longestLooseMatch() {
    return query.length + MOST_SKIPPED;
  }

  boolean isAscii() {
    return ascii;
  }

  /** The best that is left of {@link #EXACT} or {@link #TYPO} for a name that goes on. */
  int ifLonger(int whole) {
    return whole == EXACT
        ? PREFIX
        : query.length >= SHORTEST_TYPO_IN_PREFIX ? TYPO_IN_PREFIX : NONE;
  }

  int match(FrontCodedNames names, int index) {
    int length = names.length(index);
    if (!ascii) {
      return match(names.get(index));
    }
    return length < query.length ? NONE : match(read(names, index), length);
  }

  int match(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    if (!ascii && !Arrays.equals(bytes, typed)) {
      bytes = foldAccents(name);
      return Math.max(ANY_CASE, match(bytes, bytes.length));
    }
    return ascii ? match(bytes, bytes.length) : EXACT;
  }

  boolean mayHoldTypo() {
    return query.length >= SHORTEST_TYPO;
  }

  /** {@link #TYPO}, {@link #TYPO_IN_PREFIX} or {@link #NONE}, whatever else the name matches as. */
  int typo(FrontCodedNames names, int index) {
    return typo(read(names, index), names.length(index));
  }

  int typo(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    return typo(bytes, bytes.length);
  }

  private int typo(byte[] name, int end) {
    int at = sharedStart(name, end);
    if (at == query.length || !mayHoldTypo()) {
      return NONE;
    }
    boolean swapped =
        at + 1 < query.length && at + 1 < end && same(at, name[at + 1]) && same(at + 1, name[at]);
    int wrong = swapped ? rest(at + 2, name, at + 2, end) : rest(at + 1, name, at + 1, end);
    int extra = rest(at + 1, name, at, end);
    int missing = rest(at, name, at + 1, end);
    return Math.min(wrong, Math.min(extra, missing));
  }

  /** How the name goes on after a typo, compared with the query from an index on. */
  private int rest(int from, byte[] name, int at, int end) {
    if (end - at < query.length - from) {
      return NONE;
    }
    for (int i = from; i < query.length; i++) {
      if (!same(i, name[at++])) {
        return NONE;
      }
    }
    return at == end ? TYPO : ifLonger(TYPO);
  }

  private byte[] read(FrontCodedNames names, int index) {
    buffer = names.write(index, buffer);
    return buffer;
  }

  /** How many of a name's first bytes are the query's. */
  private int sharedStart(byte[] name, int end) {
    int at = 0;
    while (at < query.length && at < end && same(at, name[at])) {
      at++;
    }
    return at;
  }

  private boolean same(int index, byte letter) {
    return query[index] == LOWER[letter & 0xff];
  }

  private int match(byte[] name, int end) {
    int at = sharedStart(name, end);
    if (at == query.length) {
      return at < end
          ? PREFIX
          : Arrays.equals(name, 0, end, typed, 0, typed.length) ? EXACT : ANY_CASE;
    }
    if (query.length > Long.SIZE) {
      return holdsInOrder(name, end) ? loosely(end) : NONE;
    }
    long[] placesOf = places;
    long matched = 0;
    for (at = 0; at < end; at++) {
      matched |= (matched << 1 | 1) & placesOf[name[at] & 0xff];
    }
    return matched >>> (query.length - 1) == 0 ? NONE : humps(name, end);
  }

  private boolean holdsInOrder(byte[] name, int end) {
    int matched = 0;
    for (int at = 0; at < end && matched < query.length; at++) {
      matched += same(matched, name[at]) ? 1 : 0;
    }
    return matched == query.length;
  }

  private int loosely(int nameLength) {
    return nameLength <= longestLooseMatch() ? SUBSEQUENCE : NONE;
  }

  /**
   * Runs two automata, one for each kind of hump match. Bit i of a state says that the query's
   * first i + 1 bytes match: up to the last byte read ({@code run}), or up to any earlier one
   * ({@code seen}).
   */
  private int humps(byte[] name, int end) {
    long run = 0;
    long seen = 0;
    long innerRun = 0;
    long innerSeen = 0;
    for (int at = 0; at < end; at++) {
      long matches = places[name[at] & 0xff];
      if (matches != 0 && NameFilter.startsWord(name, end, at)) {
        run = (seen << 1 | (at == 0 ? 1 : 0)) & matches;
        innerRun = (innerSeen << 1 | 1) & matches;
      } else {
        run = run << 1 & matches;
        innerRun = innerRun << 1 & matches;
      }
      seen |= run;
      innerSeen |= innerRun;
    }
    long whole = 1L << (query.length - 1);
    return (seen & whole) != 0 ? HUMPS : (innerSeen & whole) != 0 ? INNER_HUMPS : loosely(end);
  }

  /** Lowers the letters outside ASCII. The others keep their case, which marks the words. */
  private static byte[] foldAccents(String text) {
    StringBuilder folded = new StringBuilder();
    text.codePoints().forEach(c -> folded.appendCodePoint(c < 0x80 ? c : Character.toLowerCase(c)));
    return folded.toString().getBytes(UTF_8);
  }
}
