package dev.coppice.server.language.script;

/** Whether a value is of a type. What is unknown about either may leave that open. */
enum Fit {
  NO,
  MAYBE,
  YES;

  static Fit of(boolean fits) {
    return fits ? YES : NO;
  }

  Fit and(Fit other) {
    return compareTo(other) <= 0 ? this : other;
  }

  Fit or(Fit other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
