package dev.coppice.server.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers one binder's results, and ends all of its recursion. A question that leads back to
 * itself, or that costs too much, gets a fallback. Results that rest on one are kept only until
 * that cycle is closed: so a cycle is walked once, and no answer depends on what was asked before
 * it.
 */
final class Recall {
  private static final int MAX_DEPTH = 1_500;
  private static final int MAX_STEPS = 50_000;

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

  /** A question being answered, or an answer that rests on the fallback of one. */
  private static final class Unsettled {
    final Key key;
    final Object result;

    /** The depth of the shallowest open question that it rests on. */
    int restsOn;

    Unsettled(Key key, Object result, int restsOn) {
      this.key = key;
      this.result = result;
      this.restsOn = restsOn;
    }
  }

  private final Map<Key, Object> results = new HashMap<>();
  private final List<Unsettled> provisional = new ArrayList<>();
  private int depth;
  private int steps;

  /** The shallowest open question that the present one has run into. */
  private int cutAt = Integer.MAX_VALUE;

  @SuppressWarnings("unchecked") // A question always has one type of answer.
  <T> T ask(String question, Object subject, int detail, T fallback, Supplier<T> compute) {
    Key key = new Key(question, subject, detail);
    Object known = results.get(key);
    if (known instanceof Unsettled unsettled) {
      cutAt = Math.min(cutAt, unsettled.restsOn);
      return (T) unsettled.result;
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
    int mark = provisional.size();
    cutAt = Integer.MAX_VALUE;
    results.put(key, new Unsettled(key, fallback, depth++));
    T result = compute.get();
    depth--;
    close(key, result, provisional.subList(mark, provisional.size()));
    cutAt = cutAt < depth ? Math.min(cutAt, outerCut) : outerCut;
    return result;
  }

  /** Keeps a result, and settles the answers that were found on the way to it. */
  private void close(Key key, Object result, List<Unsettled> within) {
    if (cutAt >= depth) {
      within.forEach(each -> results.remove(each.key));
      within.clear();
      results.put(key, result);
    } else {
      within.forEach(each -> each.restsOn = cutAt);
      Unsettled own = new Unsettled(key, result, cutAt);
      within.add(own);
      results.put(key, own);
    }
  }
}
