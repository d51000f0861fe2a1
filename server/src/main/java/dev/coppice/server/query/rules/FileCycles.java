package dev.coppice.server.query.rules;

import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.graph.Digraph;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.worker.facts.EdgeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The load-time cycles among all that some files load. Unlike the whole graph, it resolves no file
 * beyond their reach, and it serves later snapshots until one of its edges changes: so a keystroke
 * costs one comparison for each file in reach. Immutable.
 */
final class FileCycles {
  private static final class Latest {
    volatile @Nullable FileCycles cycles;
  }

  /** By node, in path order: each file's id, and its edges as they were. */
  private final int[] ids;

  private final int[][] edges;
  private final int[] nodeOfId;
  private final Rings rings;

  private FileCycles(Snapshot snapshot, List<SourceFile> starts, Cancellation cancellation) {
    Edges all = Languages.edges(snapshot);
    List<SourceFile> reached = new ArrayList<>(starts);
    int[][] edgesOfId = new int[snapshot.idLimit()][];
    BitSet seen = new BitSet();
    starts.forEach(file -> seen.set(file.id()));
    for (int i = 0; i < reached.size(); i++) {
      cancellation.check();
      SourceFile file = reached.get(i);
      edgesOfId[file.id()] = all.of(file);
      for (int edge : edgesOfId[file.id()]) {
        if (Edges.kind(edge) == EdgeKind.IMPORT && !seen.get(Edges.target(edge))) {
          seen.set(Edges.target(edge));
          reached.add(Objects.requireNonNull(snapshot.file(Edges.target(edge))));
        }
      }
    }
    reached.sort(Snapshot.BY_PATH);
    ids = new int[reached.size()];
    edges = new int[ids.length][];
    nodeOfId = new int[snapshot.idLimit()];
    Arrays.fill(nodeOfId, -1);
    for (int node = 0; node < ids.length; node++) {
      ids[node] = reached.get(node).id();
      edges[node] = edgesOfId[ids[node]];
      nodeOfId[ids[node]] = node;
    }
    int[][] targets = new int[ids.length][];
    Arrays.setAll(targets, this::loadedBy);
    rings = new Rings(new Digraph(targets));
  }

  static FileCycles around(Snapshot snapshot, List<SourceFile> starts, Cancellation cancellation) {
    Latest latest = snapshot.layoutMemo().get(Latest.class, Latest::new);
    FileCycles cycles = latest.cycles;
    if (cycles == null || !cycles.holdsFor(snapshot, starts)) {
      cycles = new FileCycles(snapshot, starts, cancellation);
      latest.cycles = cycles;
    }
    return cycles;
  }

  /** Whether one of the starting files lies on a cycle. */
  boolean holds(SourceFile file) {
    return rings.holds(nodeOfId[file.id()]);
  }

  /** Takes an edge of one of the starting files. */
  boolean closes(Step step) {
    return step.kind() == EdgeKind.IMPORT
        && rings.closes(nodeOfId[step.from().id()], nodeOfId[step.to().id()]);
  }

  Finding.Explanation explain(Snapshot snapshot, Step step) {
    int[] loop = rings.loop(nodeOfId[step.from().id()], nodeOfId[step.to().id()]);
    return Finding.Explanation.ofLoop(
        "Import cycle",
        loop,
        node -> snapshot.relative(file(snapshot, node).path()),
        (from, to) -> stepBetween(snapshot, from, to),
        "");
  }

  /** Takes the tangles that were made for this snapshot so far. */
  Tangle tangle(Snapshot snapshot, Step step, Map<Integer, Tangle> known) {
    Rings.Nodes files =
        new Rings.Nodes() {
          @Override
          public String noun() {
            return "file";
          }

          @Override
          public Step step(int from, int to) {
            return stepBetween(snapshot, from, to);
          }

          @Override
          public int weight(int from, int to) {
            return 1;
          }
        };
    return rings.tangle(nodeOfId[step.from().id()], files, known);
  }

  private Step stepBetween(Snapshot snapshot, int from, int to) {
    SourceFile file = file(snapshot, from);
    PackedEdges packed = Languages.edges(snapshot).packed(file);
    int edge = 0;
    while (packed.target(edge) != ids[to]) {
      edge++;
    }
    return new Step(file, file(snapshot, to), packed.kind(edge), packed.range(edge));
  }

  private int[] loadedBy(int node) {
    int[] targets = new int[edges[node].length];
    int count = 0;
    for (int edge : edges[node]) {
      if (Edges.kind(edge) == EdgeKind.IMPORT) {
        targets[count++] = nodeOfId[Edges.target(edge)];
      }
    }
    Arrays.sort(targets, 0, count);
    return Arrays.copyOf(targets, count);
  }

  private boolean holdsFor(Snapshot snapshot, List<SourceFile> starts) {
    for (SourceFile start : starts) {
      if (nodeOfId[start.id()] < 0) {
        return false;
      }
    }
    Edges all = Languages.edges(snapshot);
    for (int node = 0; node < ids.length; node++) {
      if (!Arrays.equals(edges[node], all.of(file(snapshot, node)))) {
        return false;
      }
    }
    return true;
  }

  private SourceFile file(Snapshot snapshot, int node) {
    return Objects.requireNonNull(snapshot.file(ids[node]));
  }
}
