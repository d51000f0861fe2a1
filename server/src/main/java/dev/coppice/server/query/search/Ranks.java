package dev.coppice.server.query.search;

import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Symbols;

/** The order of search results as one number, with the weightiest concern in the highest bits. */
final class Ranks {
  /** The lowest bits of a weight hold the length of the name. */
  static final int LENGTH_BITS = 7;

  static final int LONGEST = (1 << LENGTH_BITS) - 1;
  static final int WEIGHT_BITS = LENGTH_BITS + 3;

  private static final int[] IMPORTANCE = new int[Kind.values().length];

  static {
    for (Kind kind : Kind.values()) {
      IMPORTANCE[kind.ordinal()] =
          switch (kind) {
            case CLASS, INTERFACE, STRUCT, ENUM, TYPE_ALIAS -> 0;
            case FUNCTION, METHOD, MODULE, MIXIN -> 1;
            case NAMESPACE, CONSTRUCTOR -> 3;
            default -> 2;
          };
    }
  }

  private Ranks() {}

  static int of(int match, boolean looseQualifier, int standing, int weight) {
    return match << 16 | (looseQualifier ? 1 << 15 : 0) | standing << 13 | weight;
  }

  static int match(int rank) {
    return rank >> 16;
  }

  /** Types, then functions, then data; each before its prototypes; then the shorter name. */
  static int weight(Symbols symbols, int row) {
    int importance = IMPORTANCE[symbols.kind(row).ordinal()] * 2 + (symbols.isMinor(row) ? 1 : 0);
    return importance << LENGTH_BITS | Math.min(symbols.names().length(row), LONGEST);
  }
}
