package dev.coppice.server.query.rules;

import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Step;
import dev.coppice.worker.facts.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An import that should not be there.
 *
 * @param rule {@link #CYCLE}, {@link #BROKEN_IMPORT}, or the name of one of the project's rules
 * @param target what is imported: a path from the root, a package, or a broken specifier. With the
 *     rule and the file it identifies the finding, wherever its line moves
 * @param declaration the path of the declaration file that the target lies behind, or empty
 * @param tangle the cycle that it is a part of
 * @param explanation worked out on demand, as finding a loop costs a search
 */
public record Finding(
    String rule,
    SourceFile file,
    Range range,
    String target,
    String declaration,
    @Nullable Tangle tangle,
    Supplier<Explanation> explanation) {
  public static final String CYCLE = "cycle";
  public static final String BROKEN_IMPORT = "broken-import";

  /** Stands for a rule in the report of a file that was left out. */
  public static final String UNCHECKED = "unchecked";

  static final Comparator<Finding> BY_PLACE =
      Comparator.comparingInt((Finding each) -> each.range.line())
          .thenComparingInt(each -> each.range.column())
          .thenComparing(Finding::rule)
          .thenComparing(Finding::target);

  Finding(String rule, SourceFile file, Range range, String target, String message) {
    this(rule, file, range, target, "", null, () -> new Explanation(message, List.of()));
  }

  /**
   * Why, in words.
   *
   * @param loop for a cycle, the imports that lead back; of a long one, the first
   */
  public record Explanation(String message, List<Step> loop) {
    private static final int MOST_NAMED = 8;
    private static final int MOST_STEPS = 50;

    /** Takes the nodes of a loop, from the importing one on, and how to name and link them. */
    static Explanation ofLoop(
        String noun,
        int[] loop,
        IntFunction<String> name,
        BiFunction<Integer, Integer, Step> link,
        String reason) {
      StringBuilder message = new StringBuilder(noun).append(": ");
      for (int i = 0; i < Math.min(loop.length, MOST_NAMED); i++) {
        message.append(name.apply(loop[i])).append(" -> ");
      }
      if (loop.length > MOST_NAMED) {
        message.append('(').append(loop.length - MOST_NAMED).append(" more) -> ");
      }
      List<Step> back = new ArrayList<>();
      for (int i = 1; i < loop.length && i <= MOST_STEPS; i++) {
        back.add(link.apply(loop[i], loop[(i + 1) % loop.length]));
      }
      return new Explanation(message + name.apply(loop[0]) + reason, back);
    }
  }

  /** A cycle may well load; the other findings are faults for certain. */
  public boolean isWarning() {
    return rule.equals(CYCLE);
  }
}
