package dev.coppice.server.query.graph;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.resolve.Edges;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * All edges of one snapshot. Its nodes are the files in path order. The first graph of a layout
 * resolves every import, on all cores; later ones resolve only edited files, and keep the previous
 * {@link Digraph}s unless an edge changed. Immutable and thread-safe.
 */
public final class FileGraph implements Level {

  private static final int FILES_WORTH_A_THREAD = 64;

  /** What the snapshots of a layout share. They all have the same files. */
  private static final class Shared {
    final int[] ids;
    final int[] nodeOfId;
    final AtomicReferenceArray<Outgoing> known;
    volatile Digraph edges = new Digraph(new int[0][]);
    volatile Digraph loadTime = edges;

    Shared(Snapshot snapshot) {
      List<SourceFile> files = new ArrayList<>(snapshot.files());
      files.sort(Snapshot.BY_PATH);
      ids = new int[files.size()];
      nodeOfId = new int[snapshot.idLimit()];
      known = new AtomicReferenceArray<>(files.size());
      for (int node = 0; node < ids.length; node++) {
        ids[node] = files.get(node).id();
        nodeOfId[ids[node]] = node;
      }
    }

    static Shared of(Snapshot snapshot) {
      return snapshot.layoutMemo().get(Shared.class, () -> new Shared(snapshot));
    }

    SourceFile file(Snapshot snapshot, int node) {
      return Objects.requireNonNull(snapshot.file(ids[node]));
    }

    Outgoing resolve(Snapshot snapshot, int node, Edges edges) {
      SourceFile file = file(snapshot, node);
      Outgoing found = known.get(node);
      if (found == null || !found.packed.holdsFor(file, snapshot)) {
        found = new Outgoing(file, edges.packed(file), nodeOfId);
        known.set(node, found);
      }
      return found;
    }
  }

  private final Snapshot snapshot;
  private final Shared shared;
  private final Outgoing[] outgoing;
  private final Digraph edges;
  private final Digraph loadTime;
  private final Set<String> incomplete = new HashSet<>();

  private FileGraph(Snapshot snapshot, Budget budget) {
    this.snapshot = snapshot;
    this.shared = Shared.of(snapshot);
    this.outgoing = resolveAll(snapshot, shared, budget);
    int[][] targets = new int[outgoing.length][];
    int[][] loaded = new int[outgoing.length][];
    for (int node = 0; node < outgoing.length; node++) {
      targets[node] = outgoing[node].targets;
      loaded[node] = outgoing[node].loaded;
      incomplete.addAll(outgoing[node].packed.incomplete());
    }
    this.edges = shared.edges.with(targets);
    this.loadTime = shared.loadTime.with(loaded);
    shared.edges = edges;
    shared.loadTime = loadTime;
  }

  public static FileGraph of(Snapshot snapshot, Budget budget) {
    FileGraph graph = snapshot.memo().get(FileGraph.class, () -> new FileGraph(snapshot, budget));
    graph.incomplete.forEach(budget::note);
    return graph;
  }

  /** One file's edges, by path. Resolves no other file's imports. */
  public static List<Step> stepsFrom(Snapshot snapshot, SourceFile file, Budget budget) {
    Shared shared = Shared.of(snapshot);
    Outgoing out =
        shared.resolve(snapshot, shared.nodeOfId[file.id()], Languages.edges(snapshot, budget));
    List<Step> steps = new ArrayList<>();
    for (int edge = 0; edge < out.targets.length; edge++) {
      SourceFile target = shared.file(snapshot, out.targets[edge]);
      steps.add(new Step(file, target, out.kind(edge), out.range(edge)));
    }
    return steps;
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public int size() {
    return outgoing.length;
  }

  public int node(SourceFile file) {
    return shared.nodeOfId[file.id()];
  }

  public SourceFile file(int node) {
    return outgoing[node].version;
  }

  /** The edges of every kind. */
  public Digraph edges() {
    return edges;
  }

  @Override
  public Digraph loadTime() {
    return loadTime;
  }

  @Override
  public Path path(int node) {
    return file(node).path();
  }

  /** Takes an edge of any kind. */
  @Override
  public Step step(int from, int to) {
    Outgoing out = outgoing[from];
    int edge = Arrays.binarySearch(out.targets, to);
    return new Step(file(from), file(to), out.kind(edge), out.range(edge));
  }

  @Override
  public int weight(int from, int to) {
    return 1;
  }

  /** The steps between each node of a chain and the next. */
  public List<Step> steps(int[] chain) {
    List<Step> steps = new ArrayList<>();
    for (int i = 1; i < chain.length; i++) {
      steps.add(step(chain[i - 1], chain[i]));
    }
    return steps;
  }

  /** The external packages that a file uses, by name. */
  public List<String> external(int node) {
    return outgoing[node].packed.external();
  }

  Outgoing outgoing(int node) {
    return outgoing[node];
  }

  private static Outgoing[] resolveAll(Snapshot snapshot, Shared shared, Budget budget) {
    Outgoing[] all = new Outgoing[shared.ids.length];
    int[] stale = new int[all.length];
    int count = 0;
    for (int node = 0; node < all.length; node++) {
      all[node] = shared.known.get(node);
      if (all[node] == null || !all[node].packed.holdsFor(shared.file(snapshot, node), snapshot)) {
        stale[count++] = node;
      }
    }
    int end = count;
    AtomicInteger next = new AtomicInteger();
    inParallel(
        Math.min(Runtime.getRuntime().availableProcessors(), 1 + count / FILES_WORTH_A_THREAD),
        () -> {
          Edges edges = Languages.edges(snapshot, budget.fork());
          for (int i; (i = next.getAndIncrement()) < end; ) {
            budget.check();
            all[stale[i]] = shared.resolve(snapshot, stale[i], edges);
          }
        });
    return all;
  }

  /** Runs work on this thread and on others with as deep a stack, since resolvers may bind. */
  private static void inParallel(int threadCount, Runnable work) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < threadCount; i++) {
      Thread helper = new Thread(null, work, "edges", Budget.STACK_BYTES);
      helper.setDaemon(true);
      helper.setUncaughtExceptionHandler((thread, thrown) -> failure.set(thrown));
      helper.start();
      helpers.add(helper);
    }
    work.run();
    for (Thread helper : helpers) {
      Uninterruptibles.joinUninterruptibly(helper);
    }
    Throwable thrown = failure.get();
    if (thrown != null) {
      Throwables.throwIfUnchecked(thrown);
    }
  }
}
