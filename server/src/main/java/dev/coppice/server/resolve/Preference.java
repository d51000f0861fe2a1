package dev.coppice.server.resolve;

import java.util.List;
import java.util.function.Predicate;

/** Narrows a list of candidates, one test at a time. */
public final class Preference {
  private Preference() {}

  /** Keeps only the candidates that pass a test, unless none does. */
  public static <T> void keep(List<T> candidates, Predicate<T> better) {
    if (candidates.stream().anyMatch(better)) {
      candidates.removeIf(better.negate());
    }
  }
}
