package dev.coppice.server.query.affected;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What a change has reached so far, and what is still to be followed. For one thread. */
final class Frontier {
  /** What may behave differently, and so passes the change on. */
  private final Map<Path, Link> reached = new HashMap<>();

  /** Tests that are only to be run. */
  private final Map<Path, Link> selected = new HashMap<>();

  private final Deque<Link> pending = new ArrayDeque<>();

  /** Steps that reach many files at once come last, so that a chain is as telling as it can be. */
  private final Deque<Runnable> sweeps = new ArrayDeque<>();

  private final Set<List<Object>> swept = new HashSet<>();

  void reach(Link link) {
    if (reached.putIfAbsent(link.path, link) == null) {
      pending.add(link);
    }
  }

  void select(Link test) {
    selected.putIfAbsent(test.path, test);
  }

  void later(Runnable sweep) {
    sweeps.add(sweep);
  }

  void laterOnce(Runnable sweep, Object... key) {
    if (isNew(key)) {
      later(sweep);
    }
  }

  /** True only the first time that it is given a key. */
  boolean isNew(Object... key) {
    return swept.add(List.of(key));
  }

  /** Whether a file was reached itself, and not merely selected with its package. */
  boolean passesOn(Link link) {
    return reached.containsKey(link.path);
  }

  /** Follows each file that is reached, until none is left. Returns all, by path. */
  Map<Path, Link> exhaust(Consumer<Link> follow) {
    while (!pending.isEmpty() || !sweeps.isEmpty()) {
      if (pending.isEmpty()) {
        sweeps.remove().run();
      } else {
        follow.accept(pending.remove());
      }
    }
    Map<Path, Link> all = new TreeMap<>(selected);
    reached.forEach(all::putIfAbsent);
    return all;
  }
}
