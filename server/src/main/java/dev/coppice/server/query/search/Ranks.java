package dev.coppice.server.query.search;

import dev.coppice.worker.facts.Symbols;

/** The order of search results as one number, with the weightiest concern in the highest bits. */
final class Ranks {
  private Ranks() {}

  static int of(int match, boolean looseQualifier, int standing, int importance, int length) {
    return match << 16
        | (looseQualifier ? 1 << 15 : 0)
        | standing << 13
        | importance << 10
        | Math.min(length, (1 << 10) - 1);
  }

  /** Types, then functions, then data; each before its prototypes. */
  static int importance(Symbols symbols, int row) {
    int ofKind =
        switch (symbols.kind(row)) {
          case CLASS, INTERFACE, STRUCT, ENUM, TYPE_ALIAS -> 0;
          case FUNCTION, METHOD, MODULE -> 1;
          case NAMESPACE, CONSTRUCTOR -> 3;
          default -> 2;
        };
    return ofKind * 2 + (symbols.isMinor(row) ? 1 : 0);
  }
}
