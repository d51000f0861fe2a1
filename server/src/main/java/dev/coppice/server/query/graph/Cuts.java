package dev.coppice.server.query.graph;

import dev.coppice.server.index.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;

/**
 * Chooses edges to cut from a cycle. The best set is NP-hard to find, so each round guesses a few
 * edges that much depends on, tries each, and takes the one that unties the most pairs of nodes for
 * its weight.
 */
public final class Cuts {
  private static final int MAX_CUTS = 5;
  private static final int TRIES_A_ROUND = 24;

  /** An edge, and how many nodes are left in cycles once it and the cuts before it are made. */
  public record Choice(int from, int to, int remaining) {}

  private record Candidate(int from, int to, double promise) {}

  private Cuts() {}

  public static List<Choice> choose(
      Digraph group, IntBinaryOperator weight, Cancellation cancellation) {
    List<Choice> cuts = new ArrayList<>();
    int worthwhile = 1;
    Digraph graph = group;
    while (cuts.size() < MAX_CUTS && !graph.groups().isEmpty()) {
      List<Candidate> candidates = candidates(graph, weight);
      Candidate best = candidates.get(0);
      double bestGain = 0;
      for (Candidate each : candidates) {
        cancellation.check();
        long untied = tiedPairs(graph) - tiedPairs(graph.without(each.from, each.to));
        double gain = (double) untied / weight.applyAsInt(each.from, each.to);
        if (gain > bestGain) {
          best = each;
          bestGain = gain;
        }
      }
      graph = graph.without(best.from, best.to);
      int remaining = 0;
      for (int[] members : graph.groups()) {
        remaining += members.length;
      }
      cuts.add(new Choice(best.from, best.to, remaining));
      worthwhile = bestGain > 0 ? cuts.size() : worthwhile;
    }
    return cuts.subList(0, worthwhile);
  }

  private static long tiedPairs(Digraph graph) {
    long pairs = 0;
    for (int[] members : graph.groups()) {
      pairs += (long) members.length * (members.length - 1);
    }
    return pairs;
  }

  /**
   * An edge that alone holds a group together is in any tree that spans it from or to one node. It
   * is the more promising, the more hangs from it there and the fewer edges could stand in for it.
   */
  private static List<Candidate> candidates(Digraph graph, IntBinaryOperator weight) {
    int[] members = graph.groups().get(0);
    Digraph forward = graph.among(members);
    Digraph backward = forward.reversed();
    int hub = 0;
    long busiest = 0;
    for (int node = 0; node < members.length; node++) {
      long traffic = (long) forward.targets(node).length * backward.targets(node).length;
      hub = traffic > busiest ? node : hub;
      busiest = Math.max(busiest, traffic);
    }
    Map<Long, Candidate> found = new HashMap<>();
    for (Digraph direction : List.of(forward, backward)) {
      Digraph opposite = direction == forward ? backward : forward;
      Digraph.Reach tree = direction.reach(hub);
      int[] hanging = new int[members.length];
      Arrays.fill(hanging, 1);
      for (int i = members.length - 1; i > 0; i--) {
        int node = tree.order()[i];
        int parent = tree.parents()[node];
        hanging[parent] += hanging[node];
        int from = members[direction == forward ? parent : node];
        int to = members[direction == forward ? node : parent];
        double ways = opposite.targets(node).length;
        double promise = hanging[node] / (ways * ways * ways * weight.applyAsInt(from, to));
        found.merge(
            (long) from * graph.size() + to,
            new Candidate(from, to, promise),
            (a, b) -> new Candidate(from, to, a.promise + b.promise));
      }
    }
    List<Candidate> best = new ArrayList<>(found.values());
    best.sort(
        (a, b) -> {
          int order = Double.compare(b.promise, a.promise);
          return order != 0 ? order : a.from != b.from ? a.from - b.from : a.to - b.to;
        });
    return best.subList(0, Math.min(TRIES_A_ROUND, best.size()));
  }
}
