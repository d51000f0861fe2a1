package dev.coppice.server.bind;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers one binder's results, and ends all of its recursion. A question that leads back to
 * itself, or that costs too much, gets a fallback; results that rest on one are not kept, so that an
 * answer does not depend on what was asked before it.
 */
final class Recall {
  private static final int MAX_DEPTH = 1_500;
  private static final int MAX_STEPS = 100_000;

  private record Key(String question, Object subject, int detail) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && key.detail == detail
          && key.question.equals(question)
          && key.subject.equals(subject);
    }

    @Override
    public int hashCode() {
      return (subject.hashCode() * 92821 + detail) * 31 + question.hashCode();
    }
  }

  private record Open(int depth) {}

  private final Map<Key, Object> results = new HashMap<>();
  private int depth;
  private int steps;

  /** The shallowest open question that the present one has run into. */
  private int cutAt = Integer.MAX_VALUE;

  @SuppressWarnings("unchecked") // A question always has one type of answer.
  <T> T ask(String question, Object subject, int detail, T fallback, Supplier<T> compute) {
    Key key = new Key(question, subject, detail);
    Object known = results.get(key);
    if (known instanceof Open open) {
      cutAt = Math.min(cutAt, open.depth);
      return fallback;
    }
    if (known != null) {
      return (T) known;
    }
    steps = depth == 0 ? 0 : steps + 1;
    if (depth >= MAX_DEPTH || steps > MAX_STEPS) {
      cutAt = 0;
      return fallback;
    }
    int outerCut = cutAt;
    cutAt = Integer.MAX_VALUE;
    results.put(key, new Open(depth++));
    T result = compute.get();
    depth--;
    if (cutAt < depth) {
      results.remove(key);
      cutAt = Math.min(cutAt, outerCut);
    } else {
      results.put(key, result);
      cutAt = outerCut;
    }
    return result;
  }
}
