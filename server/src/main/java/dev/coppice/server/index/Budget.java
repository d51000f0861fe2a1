package dev.coppice.server.index;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * What one query may spend, and why its answer may lack something. It is the only limit on binding.
 * The limits hold for one name at a time and lie far above real code: they end types that expand
 * for ever. For one thread; another takes a {@link #fork}.
 */
public final class Budget implements Cancellation {
  /** The stack that a thread needs to reach {@link #MAX_DEPTH}. Only used pages cost memory. */
  public static final long STACK_BYTES = 256L << 20;

  public static final int MAX_DEPTH = 30_000;
  public static final int MAX_STEPS = 1_000_000;
  private static final int STEPS_BETWEEN_CHECKS = 1 << 10;

  private final Cancellation cancellation;
  private final Set<String> causes;
  private int depth;
  private int steps;

  public Budget(Cancellation cancellation) {
    this(cancellation, new TreeSet<>());
  }

  private Budget(Cancellation cancellation, Set<String> causes) {
    this.cancellation = cancellation;
    this.causes = causes;
  }

  /** A budget for another thread of the same query. */
  public Budget fork() {
    return new Budget(cancellation, causes);
  }

  @Override
  public void check() {
    cancellation.check();
  }

  /** Takes one step. Once there is none left, records that and returns false. */
  public boolean spend() {
    if (++steps % STEPS_BETWEEN_CHECKS == 0) {
      check();
    }
    if (steps == MAX_STEPS + 1) {
      note("a name takes more than 1,000,000 steps to bind");
    }
    return steps <= MAX_STEPS;
  }

  /** Goes one level deeper, unless that is past a limit. If it does, {@link #leave} must follow. */
  public boolean enter() {
    if (depth == 0) {
      steps = 0;
    } else if (depth == MAX_DEPTH && steps <= MAX_STEPS) {
      note("an expression or a type is nested more than 30,000 levels deep");
      steps = MAX_STEPS + 1; // Else each level on the way back would try another descent.
    }
    boolean allowed = spend();
    depth += allowed ? 1 : 0;
    return allowed;
  }

  public void leave() {
    depth--;
  }

  /** Computes something one level deeper, or gives the fallback past a limit. */
  public <T> T nested(T fallback, Supplier<T> compute) {
    if (!enter()) {
      return fallback;
    }
    T result = compute.get();
    leave();
    return result;
  }

  /** Records a cause for which the answer may lack something, as a clause for the user. */
  public void note(String cause) {
    synchronized (causes) {
      causes.add(cause);
    }
  }

  public List<String> causes() {
    synchronized (causes) {
      return List.copyOf(causes);
    }
  }
}
