package dev.coppice.server.bind;

import dev.coppice.server.index.Budget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The questions that one binder is in the middle of, across all its {@link Cache}s. A question that
 * leads back to itself, or that the budget cannot pay for, gets a fallback. A result that rests on
 * a fallback is kept only until that cycle is closed. So a cycle is walked once, and no result
 * depends on what was asked before it.
 */
final class Questions {
  private static final int SETTLED = Integer.MAX_VALUE;

  /** A result, or the fallback of a question that is being answered. */
  static final class Entry<V> {
    private final Map<?, ?> table;
    private final Object key;
    private V result;

    /** The depth of the shallowest open question that it rests on. */
    private int restsOn;

    /** The question on whose way it was found. Once that is answered, it rests on the same. */
    private @Nullable Entry<?> asker;

    private boolean answered;

    private Entry(Map<?, ?> table, Object key, V result, int restsOn) {
      this.table = table;
      this.key = key;
      this.result = result;
      this.restsOn = restsOn;
    }

    /** Follows the askers and shortens that path, so that a long cycle is not quadratic. */
    private int restsOn() {
      Entry<?> top = this;
      while (top.answered && top.asker != null && top.asker.answered) {
        top = top.asker;
      }
      for (Entry<?> at = this; at != null && at != top; ) {
        Entry<?> next = at.asker;
        at.asker = top;
        at = next;
      }
      return top.restsOn;
    }
  }

  private final Budget budget;
  private final List<Entry<?>> provisional = new ArrayList<>();
  private @Nullable Entry<?> innermost;
  private int depth;

  /** Whether the outermost open question has run out of budget. */
  private boolean exhausted;

  /** The shallowest open question that the present one has run into. */
  private int cutAt = SETTLED;

  Questions(Budget budget) {
    this.budget = budget;
  }

  <K, V> V ask(Map<K, Entry<V>> table, K key, V fallback, Supplier<V> compute) {
    Entry<V> entry = table.get(key);
    if (entry != null) {
      cutAt = Math.min(cutAt, entry.restsOn());
      return entry.result;
    }
    if (!budget.enter()) {
      exhausted = depth > 0;
      return fallback;
    }
    int outerCut = cutAt;
    int mark = provisional.size();
    cutAt = SETTLED;
    entry = new Entry<>(table, key, fallback, depth++);
    table.put(key, entry);
    entry.asker = innermost;
    innermost = entry;
    entry.result = compute.get();
    entry.answered = true;
    innermost = entry.asker;
    depth--;
    budget.leave();
    close(entry, mark);
    exhausted &= depth > 0;
    cutAt = cutAt < depth ? Math.min(cutAt, outerCut) : outerCut;
    return entry.result;
  }

  /** Settles a result, unless it rests on a question further out, and those found on its way. */
  private void close(Entry<?> entry, int mark) {
    if (exhausted && depth > 0) {
      entry.table.remove(entry.key); // Asked by itself, it may well be affordable.
    } else if (cutAt >= depth) {
      entry.restsOn = SETTLED;
      entry.asker = null;
      for (int i = provisional.size() - 1; i >= mark; i--) {
        Entry<?> within = provisional.remove(i);
        within.table.remove(within.key);
      }
    } else {
      provisional.add(entry);
      entry.restsOn = cutAt;
    }
  }
}
