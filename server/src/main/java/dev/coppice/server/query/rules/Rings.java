package dev.coppice.server.query.rules;

import dev.coppice.server.query.graph.Digraph;
import dev.coppice.server.query.graph.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells which edges of a graph lie on a cycle, and finds the way back. Thread-safe. */
final class Rings {
  /** What a graph's nodes and edges stand for, in one snapshot. */
  interface Nodes {
    String noun();

    /** The first import that makes an edge. */
    Step step(int from, int to);

    /** How many file-to-file edges it stands for. */
    int weight(int from, int to);
  }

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

  boolean holds(int node) {
    return groupOf[node] >= 0;
  }

  boolean closes(int from, int to) {
    return from != to && groupOf[from] >= 0 && groupOf[from] == groupOf[to];
  }

  /** The group of a node that lies on a cycle. {@code known} holds those made so far. */
  Tangle tangle(int node, Nodes nodes, Map<Integer, Tangle> known) {
    return known.computeIfAbsent(
        groupOf[node],
        group -> new Tangle(nodes, groups.get(group), backwards.get(group).reversed()));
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
