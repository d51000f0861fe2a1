package dev.coppice.server.query.rules;

import dev.coppice.server.query.graph.Digraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells which edges of a graph lie on a cycle, and finds the way back. Thread-safe. */
final class Rings {
  private record Search(int goal, Digraph.Reach tree) {}

  private final List<int[]> groups;
  private final List<Digraph> backwards = new ArrayList<>();

  /** For each node, the index of its group, or -1. */
  private final int[] groupOf;

  /** One search serves all the edges of a node, and they are asked about together. */
  private volatile @Nullable Search last;

  Rings(Digraph graph) {
    groups = graph.groups();
    groupOf = new int[graph.size()];
    Arrays.fill(groupOf, -1);
    for (int[] group : groups) {
      for (int node : group) {
        groupOf[node] = backwards.size();
      }
      backwards.add(graph.among(group).reversed());
    }
  }

  boolean closes(int from, int to) {
    return from != to && groupOf[from] >= 0 && groupOf[from] == groupOf[to];
  }

  /** A shortest loop through an edge that closes one: {@code from}, {@code to}, and so on. */
  int[] loop(int from, int to) {
    int[] group = groups.get(groupOf[from]);
    Search search = last;
    if (search == null || search.goal != from) {
      search =
          new Search(from, backwards.get(groupOf[from]).reach(Arrays.binarySearch(group, from)));
      last = search;
    }
    int[] chain = search.tree.chainTo(Arrays.binarySearch(group, to));
    int[] loop = new int[chain.length];
    for (int i = 0; i < loop.length; i++) {
      loop[i] = group[chain[(chain.length - i) % chain.length]];
    }
    return loop;
  }
}
