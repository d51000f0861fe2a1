package dev.coppice.server.query.graph;

import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Range;
import java.util.Arrays;

/** One file's edges, renumbered from ids, which depend on timing, to nodes. Immutable. */
final class Outgoing {
  final SourceFile version;
  final PackedEdges packed;

  /** The nodes that it leads to, ascending. */
  final int[] targets;

  /** Those of them that are loaded with it. */
  final int[] loaded;

  /** Where each target's edge is in {@link #packed}. */
  private final int[] indexes;

  Outgoing(SourceFile version, PackedEdges packed, int[] nodeOfId) {
    this.version = version;
    this.packed = packed;
    long[] order = new long[packed.count()];
    for (int index = 0; index < order.length; index++) {
      order[index] = (long) nodeOfId[packed.target(index)] << Integer.SIZE | index;
    }
    Arrays.sort(order);
    this.targets = new int[order.length];
    this.indexes = new int[order.length];
    int[] eager = new int[order.length];
    int eagerCount = 0;
    for (int edge = 0; edge < order.length; edge++) {
      targets[edge] = (int) (order[edge] >> Integer.SIZE);
      indexes[edge] = (int) order[edge];
      if (packed.kind(indexes[edge]) == EdgeKind.IMPORT) {
        eager[eagerCount++] = targets[edge];
      }
    }
    this.loaded = eagerCount == order.length ? targets : Arrays.copyOf(eager, eagerCount);
  }

  /** Takes a place in {@link #targets}. */
  EdgeKind kind(int edge) {
    return packed.kind(indexes[edge]);
  }

  Range range(int edge) {
    return packed.range(indexes[edge]);
  }
}
