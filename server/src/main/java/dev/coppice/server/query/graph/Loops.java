package dev.coppice.server.query.graph;

import dev.coppice.server.index.Cancellation;
import java.util.Arrays;

/** Finds a graph's shortest loop. */
public final class Loops {
  private Loops() {}

  /**
   * The loop's nodes from its lowest on, without repeating that; empty if there is none. Each loop
   * is sought from its lowest node only, and no deeper than the best so far, which keeps both dense
   * groups and long rings near linear.
   */
  public static int[] shortest(Digraph graph, Cancellation cancellation) {
    int[] best = {};
    int limit = Integer.MAX_VALUE;
    int[] seenFrom = new int[graph.size()];
    Arrays.fill(seenFrom, -1);
    int[] parents = new int[graph.size()];
    int[] lengths = new int[graph.size()];
    int[] queue = new int[graph.size()];
    for (int start = 0; start < graph.size() && limit > 2; start++) {
      int[] sources = graph.reversed().targets(start);
      if (sources.length == 0 || sources[sources.length - 1] < start) {
        continue;
      }
      cancellation.check();
      queue[0] = start;
      parents[start] = start;
      lengths[start] = 1;
      for (int next = 0, count = 1; next < count && lengths[queue[next]] < limit; next++) {
        int node = queue[next];
        for (int target : graph.targets(node)) {
          if (target == start) {
            best = new Digraph.Reach(queue, parents).chainTo(node);
            limit = best.length;
          } else if (target > start && seenFrom[target] != start) {
            seenFrom[target] = start;
            parents[target] = node;
            lengths[target] = lengths[node] + 1;
            queue[count++] = target;
          }
        }
      }
    }
    return best;
  }
}
