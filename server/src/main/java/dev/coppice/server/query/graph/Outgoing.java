package dev.coppice.server.query.graph;

import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Range;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Where one version of one file leads, packed: one edge for each other file, with its import, so
 * that listing a hub's dependents resolves nothing again. Immutable.
 */
final class Outgoing {
  private static final EdgeKind[] KINDS = EdgeKind.values();

  /** An edge's kind, and the four numbers of its range. */
  private static final int STRIDE = 5;

  final SourceFile version;

  /** The nodes that it leads to, ascending. */
  final int[] targets;

  /** Those of them that are loaded with it. */
  final int[] loaded;

  final List<String> external;
  final int unresolved;
  private final int[] details;

  Outgoing(SourceFile version, List<Edges.Link> links, int[] nodeOfId) {
    Map<Integer, Edges.Link> best = new TreeMap<>();
    Set<String> packages = new TreeSet<>();
    int lost = 0;
    for (Edges.Link link : links) {
      if (link.resolution() instanceof Resolution.Files files) {
        for (int id : files.ids()) {
          Edges.Link known = best.get(nodeOfId[id]);
          if (id != version.id() && (known == null || rank(link) < rank(known))) {
            best.put(nodeOfId[id], link);
          }
        }
      } else if (link.resolution() instanceof Resolution.External outside) {
        packages.add(outside.name().intern());
      } else if (link.resolution() instanceof Resolution.Unresolved) {
        lost++;
      }
    }
    this.version = version;
    this.external = List.copyOf(packages);
    this.unresolved = lost;
    this.targets = new int[best.size()];
    this.details = new int[best.size() * STRIDE];
    int[] eager = new int[best.size()];
    int count = 0;
    int eagerCount = 0;
    for (Map.Entry<Integer, Edges.Link> edge : best.entrySet()) {
      EdgeKind kind = kindOf(edge.getValue());
      Range at = edge.getValue().source().range();
      int[] row = {kind.ordinal(), at.line(), at.column(), at.endLine(), at.endColumn()};
      System.arraycopy(row, 0, details, count * STRIDE, STRIDE);
      targets[count++] = edge.getKey();
      if (kind == EdgeKind.IMPORT) {
        eager[eagerCount++] = edge.getKey();
      }
    }
    this.loaded = eagerCount == count ? targets : Arrays.copyOf(eager, eagerCount);
  }

  /** Takes a place in {@link #targets}. */
  EdgeKind kind(int edge) {
    return KINDS[details[edge * STRIDE]];
  }

  Range range(int edge) {
    int at = edge * STRIDE;
    return new Range(details[at + 1], details[at + 2], details[at + 3], details[at + 4]);
  }

  /** The strongest kind stands for the edge, and a written import before a mere mention. */
  private static int rank(Edges.Link link) {
    return kindOf(link).ordinal() * 2 + (link.source().implicit() ? 1 : 0);
  }

  private static EdgeKind kindOf(Edges.Link link) {
    return ((Resolution.Files) link.resolution()).kind();
  }
}
