package dev.coppice.server.engine;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What queries derive from a snapshot, in words that do not depend on file ids. */
final class Answers {
  private Answers() {}

  /** Each file's imports, its edges, and the exact and possible targets of each name in it. */
  static Map<String, String> all(Snapshot snapshot) {
    Map<String, String> all = new TreeMap<>();
    FileGraph graph = FileGraph.of(snapshot, new Budget(Cancellation.NEVER));
    for (SourceFile file : snapshot.files()) {
      String name = snapshot.relative(file.path());
      all.put(name + " imports", imports(snapshot, file).toString());
      all.put(name + " edges", edges(snapshot, file).toString());
      all.put(
          name + " in the graph",
          Arrays.stream(graph.edges().targets(graph.node(file)))
              .mapToObj(node -> snapshot.relative(graph.path(node)))
              .toList()
              .toString());
      Binder binder = Languages.binder(snapshot, new Budget(Cancellation.NEVER));
      Unit unit = binder.unit(file);
      for (int expr = 0; expr < unit.exprs().count(); expr++) {
        if (unit.exprs().offset(expr) >= 0) {
          Answer<String> targets = binder.resolve(unit, expr).map(decl -> place(snapshot, decl));
          all.put(name + " #" + expr + " " + unit.nameOf(expr), targets.toString());
        }
      }
    }
    return all;
  }

  /** A file's cached edges, each as its target and kind. */
  static List<String> edges(Snapshot snapshot, SourceFile file) {
    return Arrays.stream(Languages.edges(snapshot).of(file))
        .mapToObj(edge -> name(snapshot, Edges.target(edge)) + " " + Edges.kind(edge).id())
        .sorted()
        .toList();
  }

  private static List<String> imports(Snapshot snapshot, SourceFile file) {
    List<String> imports = new ArrayList<>();
    for (Edges.Link link : Languages.edges(snapshot).links(file)) {
      imports.add(
          link.resolution() instanceof Resolution.Files files
              ? Arrays.stream(files.ids()).mapToObj(id -> name(snapshot, id)).toList().toString()
              : link.resolution().toString());
    }
    PackedEdges cached = Languages.edges(snapshot).packed(file);
    imports.add(cached.unresolved() + " unresolved, external " + cached.external());
    return imports;
  }

  private static String name(Snapshot snapshot, int id) {
    return snapshot.relative(snapshot.file(id).path());
  }

  private static String place(Snapshot snapshot, Decl decl) {
    Range at = decl.nameRange();
    Path path = decl.file().path();
    // A library may be unpacked into the cache, of which each engine has its own.
    Library library = decl.file().library();
    return (library == null ? snapshot.relative(path) : library.name() + " " + path.getFileName())
        + ":"
        + at.line()
        + ":"
        + at.column();
  }
}
