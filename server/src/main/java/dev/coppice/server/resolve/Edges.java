package dev.coppice.server.resolve;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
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

  private final Function<Language, Resolver> resolvers;
  private final Map<Integer, PackedEdges> known = new ConcurrentHashMap<>();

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
    return packed(from).edges;
  }

  /** The same edges with their imports, and what leads to no file. */
  public PackedEdges packed(SourceFile from) {
    PackedEdges entry = known.get(from.id());
    if (entry == null || entry.version != from) {
      entry = new PackedEdges(from, links(from));
      known.put(from.id(), entry);
    }
    return entry;
  }

  static int edge(int target, EdgeKind kind) {
    return target << KIND_BITS | kind.ordinal();
  }
}
