package dev.coppice.server.query.graph;

import com.google.common.primitives.Ints;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.worker.facts.EdgeKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A whole graph as plain data. Written as JSON without its nulls, it is the format that
 * docs/protocol.md gives for {@code coppice/graph}.
 */
public record GraphExport(
    int version,
    List<Root> roots,
    List<String> kinds,
    @Nullable List<Node> files,
    @Nullable List<Node> folders,
    List<int[]> edges,
    List<External> external,
    List<int[]> cycles,
    @Nullable List<CycleDetails> cycleDetails) {
  private static final int VERSION = 1;

  /** A workspace folder. */
  public record Root(String name, String uri) {}

  /** A file, which has a language, or a folder, which has a count of files. */
  public record Node(
      String path,
      int root,
      @Nullable String language,
      @Nullable Integer files,
      boolean test,
      int symbols) {}

  /** A package, and the nodes that use it. */
  public record External(String name, SortedSet<Integer> importers) {}

  /**
   * What {@link Cycle} says about a cycle of files.
   *
   * @param loop each import as its two files and its line
   * @param cuts likewise, followed by how many files stay in a cycle
   */
  public record CycleDetails(List<int[]> loop, List<int[]> cuts) {}

  /** The files or the folders, whichever it has. */
  public List<Node> nodes() {
    return files != null ? files : Objects.requireNonNull(folders);
  }

  public static GraphExport ofFiles(FileGraph graph, Function<Path, String> uriOf) {
    Snapshot snapshot = graph.snapshot();
    List<Node> files = new ArrayList<>();
    List<int[]> edges = new ArrayList<>();
    for (int node = 0; node < graph.size(); node++) {
      SourceFile file = graph.file(node);
      files.add(
          new Node(
              snapshot.relative(file.path()),
              rootOf(snapshot, file.path()),
              file.language().id(),
              null,
              snapshot.standing(file) == Standing.TEST,
              file.summary().symbolCount()));
      Outgoing out = graph.outgoing(node);
      for (int edge = 0; edge < out.targets.length; edge++) {
        edges.add(new int[] {node, out.targets[edge], out.kind(edge).ordinal()});
      }
    }
    return new GraphExport(
        VERSION,
        roots(snapshot, uriOf),
        kindNames(),
        files,
        null,
        edges,
        external(graph, file -> file),
        graph.loadTime().groups(),
        null);
  }

  public static GraphExport ofFolders(FileGraph graph, int depth, Function<Path, String> uriOf) {
    Snapshot snapshot = graph.snapshot();
    FolderGraph merged = new FolderGraph(graph, depth);
    int size = merged.loadTime().size();
    int[] counts = new int[size];
    int[] tests = new int[size];
    int[] symbols = new int[size];
    for (int node = 0; node < graph.size(); node++) {
      int folder = merged.folderOf(node);
      counts[folder]++;
      tests[folder] += snapshot.standing(graph.file(node)) == Standing.TEST ? 1 : 0;
      symbols[folder] += graph.file(node).summary().symbolCount();
    }
    List<Node> folders = new ArrayList<>();
    List<int[]> edges = new ArrayList<>();
    for (int folder = 0; folder < size; folder++) {
      String path = snapshot.relative(merged.path(folder));
      folders.add(
          new Node(
              path.isEmpty() ? "." : path,
              rootOf(snapshot, merged.path(folder)),
              null,
              counts[folder],
              tests[folder] == counts[folder],
              symbols[folder]));
      for (Map.Entry<Integer, FolderGraph.Bundle> edge : merged.bundlesFrom(folder).entrySet()) {
        FolderGraph.Bundle bundle = edge.getValue();
        edges.add(new int[] {folder, edge.getKey(), bundle.strongest.ordinal(), bundle.count});
      }
    }
    return new GraphExport(
        VERSION,
        roots(snapshot, uriOf),
        kindNames(),
        null,
        folders,
        edges,
        external(graph, merged::folderOf),
        merged.loadTime().groups(),
        null);
  }

  /** Adds what takes a while in a large workspace. This must be that graph's export of files. */
  public GraphExport withCycleDetails(FileGraph graph, Cancellation cancellation) {
    List<CycleDetails> details =
        Cycle.in(graph, cancellation).stream().map(cycle -> details(graph, cycle)).toList();
    return new GraphExport(version, roots, kinds, files, folders, edges, external, cycles, details);
  }

  private static CycleDetails details(FileGraph graph, Cycle cycle) {
    return new CycleDetails(
        cycle.loop().stream().map(hop -> numbers(graph, hop.step())).toList(),
        cycle.cuts().stream()
            .map(cut -> Ints.concat(numbers(graph, cut.hop().step()), new int[] {cut.remaining()}))
            .toList());
  }

  private static int[] numbers(FileGraph graph, Step step) {
    return new int[] {graph.node(step.from()), graph.node(step.to()), step.range().line()};
  }

  private static int rootOf(Snapshot snapshot, Path path) {
    Path root = snapshot.rootOf(path);
    return root == null ? -1 : snapshot.roots().indexOf(root);
  }

  private static List<Root> roots(Snapshot snapshot, Function<Path, String> uriOf) {
    List<Root> roots = new ArrayList<>();
    for (Path root : snapshot.roots()) {
      Path name = Objects.requireNonNullElse(root.getFileName(), root);
      roots.add(new Root(name.toString(), uriOf.apply(root)));
    }
    return roots;
  }

  private static List<String> kindNames() {
    return Arrays.stream(EdgeKind.values()).map(EdgeKind::id).toList();
  }

  private static List<External> external(FileGraph graph, IntUnaryOperator nodeOfFile) {
    Map<String, External> byName = new TreeMap<>();
    for (int file = 0; file < graph.size(); file++) {
      for (String name : graph.external(file)) {
        External entry = byName.computeIfAbsent(name, key -> new External(key, new TreeSet<>()));
        entry.importers.add(nodeOfFile.applyAsInt(file));
      }
    }
    return List.copyOf(byName.values());
  }
}
