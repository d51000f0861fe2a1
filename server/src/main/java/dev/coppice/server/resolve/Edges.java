package dev.coppice.server.resolve;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The file-to-file edges of one layout, found when first asked for. An edited file costs its own
 * imports again and no other file's. Safe for all threads.
 */
public final class Edges {
  private static final int KIND_BITS = 2;
  private static final EdgeKind[] KINDS = EdgeKind.values();

  /** An import, and where it leads. */
  public record Link(Import source, Resolution resolution) {}

  private record Known(SourceFile version, int[] edges) {}

  private final Function<Language, Resolver> resolvers;
  private final Map<Integer, Known> known = new ConcurrentHashMap<>();

  public Edges(Function<Language, Resolver> resolvers) {
    this.resolvers = resolvers;
  }

  public static int target(int edge) {
    return edge >>> KIND_BITS;
  }

  public static EdgeKind kind(int edge) {
    return KINDS[edge & ((1 << KIND_BITS) - 1)];
  }

  public Resolution resolve(SourceFile from, Import wanted) {
    return resolvers.apply(from.language()).resolve(from, wanted);
  }

  /** Resolves all of a file's imports anew. One may lead to the file itself. */
  public List<Link> links(SourceFile from) {
    Resolver resolver = resolvers.apply(from.language());
    List<Link> links = new ArrayList<>();
    for (Import each : from.summary().imports().get()) {
      links.add(new Link(each, resolver.resolve(from, each)));
    }
    return links;
  }

  /**
   * One edge for each other file that a file depends on, of the strongest kind, sorted by id. Read
   * them with {@link #target} and {@link #kind}, and leave the array unchanged.
   */
  public int[] of(SourceFile from) {
    Known entry = known.get(from.id());
    if (entry == null || entry.version != from) {
      entry = new Known(from, pack(from));
      known.put(from.id(), entry);
    }
    return entry.edges;
  }

  private int[] pack(SourceFile from) {
    int[] edges = new int[16];
    int count = 0;
    for (Link link : links(from)) {
      if (link.resolution instanceof Resolution.Files files) {
        for (int id : files.ids()) {
          edges = count == edges.length ? Arrays.copyOf(edges, count * 2) : edges;
          edges[count++] = id << KIND_BITS | files.kind().ordinal();
        }
      }
    }
    Arrays.sort(edges, 0, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int target = target(edges[i]);
      if (target != from.id() && (kept == 0 || target(edges[kept - 1]) != target)) {
        edges[kept++] = edges[i];
      }
    }
    return Arrays.copyOf(edges, kept);
  }
}
