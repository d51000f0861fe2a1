package dev.coppice.server.query.graph;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Range;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a file depends on.
 *
 * @param files by depth, then by path
 * @param external the packages that the file itself uses, by name
 * @param unresolved the file's own imports that lead nowhere
 */
public record Dependencies(
    List<Reached> files, List<External> external, List<Unresolved> unresolved) {
  public static final Dependencies NONE = new Dependencies(List.of(), List.of(), List.of());

  /** A file, the edge by which the search came to it, and how many edges away it is. */
  public record Reached(SourceFile file, Step step, int depth) {
    /** The file one step nearer to the one asked about. */
    public SourceFile via() {
      return file == step.to() ? step.from() : step.to();
    }
  }

  /** A package, and its first import. */
  public record External(String name, Range range) {}

  /** An import that leads nowhere. */
  public record Unresolved(String specifier, String reason, Range range) {}

  public boolean isEmpty() {
    return files.isEmpty() && external.isEmpty() && unresolved.isEmpty();
  }

  public static Dependencies of(
      Snapshot snapshot, SourceFile file, boolean transitive, Budget budget) {
    List<Reached> files = new ArrayList<>();
    if (transitive) {
      files.addAll(reach(FileGraph.of(snapshot, budget), file, true));
    } else {
      for (Step step : FileGraph.stepsFrom(snapshot, file, budget)) {
        files.add(new Reached(step.to(), step, 1));
      }
    }
    Map<String, External> external = new TreeMap<>();
    List<Unresolved> unresolved = new ArrayList<>();
    for (Edges.Link link : Languages.edges(snapshot, budget).links(file)) {
      Range range = link.source().range();
      if (link.resolution() instanceof Resolution.External outside) {
        external.putIfAbsent(outside.name(), new External(outside.name(), range));
      } else if (link.resolution() instanceof Resolution.Unresolved lost) {
        unresolved.add(new Unresolved(link.source().specifier(), lost.reason(), range));
      }
    }
    return new Dependencies(files, List.copyOf(external.values()), unresolved);
  }

  /** The files that depend on one, by depth and then by path. */
  public static List<Reached> dependents(
      Snapshot snapshot, SourceFile file, boolean transitive, Budget budget) {
    FileGraph graph = FileGraph.of(snapshot, budget);
    if (transitive) {
      return reach(graph, file, false);
    }
    int node = graph.node(file);
    List<Reached> found = new ArrayList<>();
    for (int source : graph.edges().reversed().targets(node)) {
      found.add(new Reached(graph.file(source), graph.step(source, node), 1));
    }
    return found;
  }

  /** A shortest chain of edges of any kind; empty where there is none, or the files are one. */
  public static List<Step> path(Snapshot snapshot, SourceFile from, SourceFile to, Budget budget) {
    FileGraph graph = FileGraph.of(snapshot, budget);
    return graph.steps(graph.edges().path(graph.node(from), graph.node(to)));
  }

  private static List<Reached> reach(FileGraph graph, SourceFile start, boolean forward) {
    Digraph edges = forward ? graph.edges() : graph.edges().reversed();
    Digraph.Reach tree = edges.reach(graph.node(start));
    int[] depths = new int[graph.size()];
    long[] byDepth = new long[tree.order().length - 1];
    for (int i = 0; i < byDepth.length; i++) {
      int node = tree.order()[i + 1];
      depths[node] = depths[tree.parents()[node]] + 1;
      byDepth[i] = (long) depths[node] << Integer.SIZE | node;
    }
    Arrays.sort(byDepth);
    List<Reached> found = new ArrayList<>();
    for (long each : byDepth) {
      int node = (int) each;
      int via = tree.parents()[node];
      Step step = forward ? graph.step(via, node) : graph.step(node, via);
      found.add(new Reached(graph.file(node), step, depths[node]));
    }
    return found;
  }
}
