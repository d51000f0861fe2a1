package dev.coppice.server.language.c;

/** How likely the default build is to compile some code. */
enum Likelihood {
  NEVER,
  UNLIKELY,
  OPEN,
  LIKELY,
  ALWAYS;

  boolean isAtLeast(Likelihood other) {
    return compareTo(other) >= 0;
  }

  Likelihood and(Likelihood other) {
    return isAtLeast(other) ? other : this;
  }

  Likelihood or(Likelihood other) {
    return isAtLeast(other) ? this : other;
  }

  Likelihood not() {
    return values()[ALWAYS.ordinal() - ordinal()];
  }
}
