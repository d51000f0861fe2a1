package dev.coppice.server.resolve;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Reads;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The file-to-file edges of one snapshot, found when first asked for and cached with its layout. An
 * edit costs that file's imports again; if it changes declarations, also the imports of the files
 * whose resolver read them. For one query on one thread.
 */
public final class Edges {
  private static final int KIND_BITS = 2;
  private static final EdgeKind[] KINDS = EdgeKind.values();

  /**
   * An import, and where it leads.
   *
   * @param declaredBy the id of the file that this lies {@linkplain Resolver#behind behind}, or -1
   */
  public record Link(Import source, Resolution resolution, int declaredBy) {
    public Link(Import source, Resolution resolution) {
      this(source, resolution, -1);
    }
  }

  private final Function<Language, Resolver> resolvers;
  private final Snapshot snapshot;
  private final Budget budget;
  private @Nullable KnownEdges shared;

  /** Kept for this query alone, so that the next one tries again. */
  private final Map<SourceFile, PackedEdges> incomplete = new HashMap<>();

  /** Shared by all the files that this query checks. */
  private @Nullable Context checking;

  /** The budget is told why any edges that are asked for may be incomplete. */
  public Edges(Function<Language, Resolver> resolvers, Snapshot snapshot, Budget budget) {
    this.resolvers = resolvers;
    this.snapshot = snapshot;
    this.budget = budget;
  }

  public static int target(int edge) {
    return edge >>> KIND_BITS;
  }

  public static EdgeKind kind(int edge) {
    return KINDS[edge & ((1 << KIND_BITS) - 1)];
  }

  public Resolution resolve(SourceFile from, Import wanted) {
    return resolve(resolvers.apply(from.language()), from, wanted, new Context(snapshot, budget));
  }

  /** Resolves all of a file's imports anew. One may lead to the file itself. */
  public List<Link> links(SourceFile from) {
    return links(from, new Context(snapshot, budget));
  }

  /**
   * One edge for each other file that a file depends on, of the strongest kind, sorted by id. Read
   * them with {@link #target} and {@link #kind}, and leave the array unchanged.
   */
  public int[] of(SourceFile from) {
    return packed(from).edges;
  }

  /** See {@link Resolver#possibleTargets}. */
  public List<SourceFile> possibleTargets(SourceFile from) {
    return resolvers.apply(from.language()).possibleTargets(from, new Context(snapshot, budget));
  }

  /** The same edges with their imports, and what leads to no file. */
  public PackedEdges packed(SourceFile from) {
    Map<Integer, PackedEdges> known = shared().plain;
    PackedEdges entry = known.get(from.id());
    if (entry != null && entry.holdsFor(from, snapshot)) {
      return entry;
    }
    entry = incomplete.get(from);
    if (entry == null) {
      entry = find(from);
      if (entry.incomplete().isEmpty()) {
        known.put(from.id(), entry);
      } else {
        incomplete.put(from, entry);
        entry.incomplete().forEach(budget::note);
      }
    }
    return entry;
  }

  /** A file's written imports that are {@linkplain Resolution.Unresolved#broken broken}. */
  public List<Link> broken(SourceFile from) {
    PackedEdges packed = packed(from);
    List<Link> links = packed.hasBroken() ? links(from) : new ArrayList<>();
    links.removeIf(
        link -> !(link.resolution instanceof Resolution.Unresolved lost && lost.broken()));
    if (checking == null) {
      checking = new Context(snapshot, budget);
    }
    links.addAll(resolvers.apply(from.language()).broken(from, packed, checking));
    links.removeIf(link -> link.source.implicit() || link.source.isGuarded());
    return links;
  }

  /** Its {@link #links}, and then its {@linkplain Resolver#mentions mentions}. */
  public List<Link> linksWithMentions(SourceFile from) {
    Context context = new Context(snapshot, budget);
    List<Link> links = links(from, context);
    links.addAll(resolvers.apply(from.language()).mentions(from, context));
    return links;
  }

  /** All that rules judge: a file's edges and its {@linkplain Resolver#mentions mentions}. */
  public PackedEdges packedWithMentions(SourceFile from) {
    Map<Integer, PackedEdges> known = shared().withMentions;
    PackedEdges entry = known.get(from.id());
    if (entry != null && entry.holdsFor(from, snapshot)) {
      return entry;
    }
    Reads.Recorder recorder = new Reads.Recorder(snapshot);
    Budget own = new Budget(budget);
    Context context = new Context(recorder.snapshot(), own);
    List<Link> mentions = resolvers.apply(from.language()).mentions(from, context);
    if (mentions.isEmpty() && own.causes().isEmpty()) {
      return packed(from);
    }
    List<Link> links = links(from, context);
    links.addAll(mentions);
    entry = new PackedEdges(from, links, recorder.finish(), own.causes());
    entry.incomplete().forEach(budget::note);
    known.put(from.id(), entry);
    return entry;
  }

  private KnownEdges shared() {
    if (shared == null) {
      shared = KnownEdges.of(snapshot, resolvers);
    }
    return shared;
  }

  private PackedEdges find(SourceFile from) {
    Reads.Recorder recorder = new Reads.Recorder(snapshot);
    Budget own = new Budget(budget);
    List<Link> links = links(from, new Context(recorder.snapshot(), own));
    return new PackedEdges(from, links, recorder.finish(), own.causes());
  }

  private List<Link> links(SourceFile from, Context context) {
    List<Link> links = new ArrayList<>();
    Resolver resolver = resolvers.apply(from.language());
    for (Import each : from.summary().imports().get()) {
      Resolution found = resolve(resolver, from, each, context);
      links.add(new Link(each, found));
      if (found instanceof Resolution.Files declared && declared.ids().length > 0) {
        Resolution loaded = resolver.behind(from, each, declared);
        if (loaded != null) {
          links.add(new Link(asImplicit(each), loaded, declared.ids()[0]));
        }
      }
    }
    for (Convention convention : resolver.conventions()) {
      links.addAll(convention.links(from, context));
    }
    return links;
  }

  private static Resolution resolve(
      Resolver resolver, SourceFile from, Import wanted, Context context) {
    for (Convention convention : resolver.conventions()) {
      Resolution decided = convention.resolve(from, wanted, context);
      if (decided != null) {
        return decided;
      }
    }
    return resolver.refine(from, wanted, resolver.resolve(from, wanted), context);
  }

  private static Import asImplicit(Import one) {
    return new Import(
        one.specifier(), one.member(), one.within(), one.forms(), one.kind(), true, one.range());
  }

  static int edge(int target, EdgeKind kind) {
    return target << KIND_BITS | kind.ordinal();
  }
}
