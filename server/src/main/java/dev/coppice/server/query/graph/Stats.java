package dev.coppice.server.query.graph;

import dev.coppice.server.index.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A workspace in numbers.
 *
 * @param languages the one with the most files first
 * @param hubs the files with the most dependents
 * @param external the one that the most files use first
 */
public record Stats(
    int files,
    int symbols,
    int edges,
    int unresolved,
    int cycles,
    List<Share> languages,
    List<Hub> hubs,
    List<Usage> external) {
  private static final int HUB_COUNT = 20;

  /** One language's files, and the edges that start in them. */
  public record Share(String language, int files, int symbols, int edges) {
    private Share plus(Share more) {
      return new Share(language, files + more.files, symbols + more.symbols, edges + more.edges);
    }
  }

  /** A file that others depend on. */
  public record Hub(SourceFile file, int dependents, int dependencies) {}

  /** An external package, and how many files use it. */
  public record Usage(String name, int files) {}

  public static Stats of(FileGraph graph) {
    Map<String, Share> shares = new TreeMap<>();
    Map<String, Integer> users = new TreeMap<>();
    List<Hub> hubs = new ArrayList<>();
    int edges = 0;
    int unresolved = 0;
    for (int node = 0; node < graph.size(); node++) {
      SourceFile file = graph.file(node);
      int dependencies = graph.edges().targets(node).length;
      int dependents = graph.edges().reversed().targets(node).length;
      String language = file.language().id();
      shares.merge(
          language,
          new Share(language, 1, file.summary().symbolCount(), dependencies),
          Share::plus);
      for (String name : graph.external(node)) {
        users.merge(name, 1, Integer::sum);
      }
      if (dependents > 0) {
        hubs.add(new Hub(file, dependents, dependencies));
      }
      edges += dependencies;
      unresolved += graph.outgoing(node).packed.unresolved();
    }
    List<Share> languages = new ArrayList<>(shares.values());
    languages.sort((a, b) -> b.files - a.files);
    hubs.sort((a, b) -> b.dependents - a.dependents);
    List<Usage> external = new ArrayList<>();
    users.forEach((name, files) -> external.add(new Usage(name, files)));
    external.sort((a, b) -> b.files - a.files);
    return new Stats(
        graph.size(),
        graph.snapshot().symbolCount(),
        edges,
        unresolved,
        graph.loadTime().groups().size(),
        languages,
        List.copyOf(hubs.subList(0, Math.min(HUB_COUNT, hubs.size()))),
        external);
  }
}
