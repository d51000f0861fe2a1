package dev.coppice.server.query.search;

import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Symbols;

/** The order of search results as one number, with the weightiest concern in the highest bits. */
final class Ranks {
  /** The bits of a weight that hold the name's length. */
  static final int LENGTH = (1 << 10) - 1;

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
  static char weight(Symbols symbols, int row) {
    int importance = IMPORTANCE[symbols.kind(row).ordinal()] * 2 + (symbols.isMinor(row) ? 1 : 0);
    return (char) (importance << 10 | Math.min(symbols.names().length(row), LENGTH));
  }
}
