package dev.coppice.server.query.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A directed graph on the nodes 0 to n - 1, with no self-edges. No algorithm recurses, and each
 * prefers lower nodes, so results repeat. Immutable and thread-safe; callers leave its arrays
 * alone.
 */
public final class Digraph {
  private final int[][] targets;
  private volatile @Nullable Digraph reversed;
  private volatile @Nullable List<int[]> groups;

  /** Takes each node's targets, ascending. */
  public Digraph(int[][] targets) {
    this.targets = targets;
  }

  /**
   * A breadth-first tree.
   *
   * @param order the nodes reached, the starts first
   * @param parents for each node the one that it was reached from; itself for a start; else -1
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Reach(int[] order, int[] parents) {
    /** The nodes from a start to this one; none if it was not reached. */
    public int[] chainTo(int node) {
      if (parents[node] < 0) {
        return new int[0];
      }
      int length = 1;
      for (int at = node; parents[at] != at; at = parents[at]) {
        length++;
      }
      int[] chain = new int[length];
      for (int at = node; length > 0; at = parents[at]) {
        chain[--length] = at;
      }
      return chain;
    }
  }

  public int size() {
    return targets.length;
  }

  public int[] targets(int node) {
    return targets[node];
  }

  public Digraph reversed() {
    Digraph known = reversed;
    if (known == null) {
      int[] counts = new int[size()];
      for (int[] each : targets) {
        for (int target : each) {
          counts[target]++;
        }
      }
      int[][] sources = new int[size()][];
      for (int node = 0; node < size(); node++) {
        sources[node] = new int[counts[node]];
      }
      for (int node = size() - 1; node >= 0; node--) {
        for (int target : targets[node]) {
          sources[target][--counts[target]] = node;
        }
      }
      known = new Digraph(sources);
      reversed = known;
    }
    return known;
  }

  /** All that these nodes lead to. */
  public Reach reach(int... starts) {
    return search(starts, -1);
  }

  /** A shortest chain, with both its ends; empty where there is none. */
  public int[] path(int from, int to) {
    return search(new int[] {from}, to).chainTo(to);
  }

  /** The groups in which each node reaches every other: the largest first, each ascending. */
  public List<int[]> groups() {
    List<int[]> known = groups;
    if (known == null) {
      known = List.copyOf(findGroups());
      groups = known;
    }
    return known;
  }

  /** The graph among some ascending nodes, renumbered by their place in that array. */
  public Digraph among(int[] members) {
    int[][] kept = new int[members.length][];
    for (int i = 0; i < members.length; i++) {
      int[] inside = new int[targets[members[i]].length];
      int count = 0;
      for (int target : targets[members[i]]) {
        int place = Arrays.binarySearch(members, target);
        if (place >= 0) {
          inside[count++] = place;
        }
      }
      kept[i] = Arrays.copyOf(inside, count);
    }
    return new Digraph(kept);
  }

  /** This graph less one of its edges. */
  Digraph without(int from, int to) {
    int[] old = targets[from];
    int place = Arrays.binarySearch(old, to);
    int[][] rest = targets.clone();
    rest[from] = Arrays.copyOf(old, old.length - 1);
    System.arraycopy(old, place + 1, rest[from], place, old.length - 1 - place);
    return new Digraph(rest);
  }

  /** The graph of these targets: this one, with all that it has found out, if they are its own. */
  Digraph with(int[][] others) {
    boolean same = others.length == size();
    for (int node = 0; same && node < others.length; node++) {
      same = Arrays.equals(targets[node], others[node]);
    }
    return same ? this : new Digraph(others);
  }

  private Reach search(int[] starts, int goal) {
    int[] parents = new int[size()];
    Arrays.fill(parents, -1);
    int[] queue = new int[size()];
    int count = 0;
    for (int start : starts) {
      if (parents[start] < 0) {
        parents[start] = start;
        queue[count++] = start;
      }
    }
    for (int next = 0; next < count && (goal < 0 || parents[goal] < 0); next++) {
      for (int target : targets[queue[next]]) {
        if (parents[target] < 0) {
          parents[target] = queue[next];
          queue[count++] = target;
        }
      }
    }
    return new Reach(Arrays.copyOf(queue, count), parents);
  }

  /** Tarjan's algorithm. A node's number is its place on the stack, counted from 1. */
  private List<int[]> findGroups() {
    List<int[]> found = new ArrayList<>();
    int[] low = new int[size()];
    int[] nextEdge = new int[size()];
    int[] calls = new int[size()];
    int[] stack = new int[size()];
    int height = 0;
    for (int root = 0; root < size(); root++) {
      int depth = low[root] == 0 ? 0 : -1;
      calls[0] = root;
      while (depth >= 0) {
        int node = calls[depth];
        if (low[node] == 0) {
          stack[height++] = node;
          low[node] = height;
        }
        int[] out = targets[node];
        int edge = nextEdge[node];
        for (; edge < out.length && low[out[edge]] != 0; edge++) {
          low[node] = Math.min(low[node], low[out[edge]]);
        }
        nextEdge[node] = edge;
        if (edge < out.length) {
          calls[++depth] = out[edge];
          continue;
        }
        depth--;
        int bottom = low[node] - 1;
        if (stack[bottom] == node) {
          if (height - bottom > 1) {
            int[] group = Arrays.copyOfRange(stack, bottom, height);
            Arrays.sort(group);
            found.add(group);
          }
          while (height > bottom) {
            low[stack[--height]] = Integer.MAX_VALUE;
          }
        }
      }
    }
    found.sort((a, b) -> a.length != b.length ? b.length - a.length : a[0] - b[0]);
    return found;
  }
}
