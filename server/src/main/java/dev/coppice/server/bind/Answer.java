package dev.coppice.server.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a question found, and how sure that is. It travels from the binder to every front end, and
 * nothing on the way moves a result from {@code possible} to {@code exact}.
 *
 * @param exact what the language's rules give
 * @param possible what has the name and is in reach, where the types that would decide are unknown
 * @param incomplete the causes, if any, for which it may lack something
 */
public record Answer<T>(List<T> exact, List<T> possible, List<String> incomplete) {
  public static <T> Answer<T> exactly(List<T> found) {
    return new Answer<>(found, List.of(), List.of());
  }

  public static <T> Answer<T> possibly(List<T> found) {
    return new Answer<>(List.of(), found, List.of());
  }

  public static <T> Answer<T> none() {
    return exactly(List.of());
  }

  /** All results of several answers, in their order. */
  public static <T> Answer<T> concat(List<Answer<T>> answers) {
    List<T> exact = new ArrayList<>();
    List<T> possible = new ArrayList<>();
    Answer<T> all = new Answer<>(exact, possible, List.of());
    for (Answer<T> each : answers) {
      exact.addAll(each.exact);
      possible.addAll(each.possible);
      all = all.lacking(each.incomplete);
    }
    return all;
  }

  public boolean isEmpty() {
    return exact.isEmpty() && possible.isEmpty();
  }

  /** The exact results, or the possible ones where there is none. */
  public List<T> best() {
    return exact.isEmpty() ? possible : exact;
  }

  /** With more causes for which it may lack something. */
  public Answer<T> lacking(List<String> causes) {
    if (incomplete.containsAll(causes)) {
      return this;
    }
    List<String> all = new ArrayList<>(incomplete);
    all.removeAll(causes);
    all.addAll(causes);
    return new Answer<>(exact, possible, all);
  }

  /** Changes the exact results and the possible ones alike, each list by itself. */
  public <R> Answer<R> transform(Function<List<T>, List<R>> change) {
    return new Answer<>(
        exact.isEmpty() ? List.of() : change.apply(exact),
        possible.isEmpty() ? List.of() : change.apply(possible),
        incomplete);
  }

  public <R> Answer<R> map(Function<T, R> change) {
    return transform(list -> list.stream().map(change).toList());
  }

  public Answer<T> filter(Predicate<T> kept) {
    return transform(list -> list.stream().filter(kept).toList());
  }

  /** Asks a further question about the best results. What rests on a guess is only possible. */
  public <R> Answer<R> then(Function<List<T>, Answer<R>> question) {
    Answer<R> next = isEmpty() ? none() : question.apply(best());
    if (exact.isEmpty() && !next.exact.isEmpty()) {
      List<R> all = new ArrayList<>(next.exact);
      all.addAll(next.possible);
      next = new Answer<>(List.of(), all, next.incomplete);
    }
    return next.lacking(incomplete);
  }
}
