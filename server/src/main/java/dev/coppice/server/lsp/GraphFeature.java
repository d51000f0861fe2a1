package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.Params.required;

import com.google.gson.JsonObject;
import dev.coppice.server.engine.Need;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Cycle;
import dev.coppice.server.query.graph.Dependencies;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.query.graph.FolderGraph;
import dev.coppice.server.query.graph.GraphExport;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.graph.Level;
import dev.coppice.server.query.graph.Stats;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The custom requests about the file graph. All wait for the complete index. */
final class GraphFeature {
  private record FileParams(@Nullable String uri, @Nullable Boolean transitive) {
    boolean deep() {
      return Boolean.TRUE.equals(transitive);
    }
  }

  private record PathParams(@Nullable String from, @Nullable String to) {}

  private record LevelParams(
      @Nullable String level, @Nullable Integer depth, @Nullable Boolean cycleDetails) {
    boolean ofFolders() {
      if (level != null && !level.equals("file") && !level.equals("folder")) {
        throw Params.invalid("\"level\" must be \"file\" or \"folder\"");
      }
      return "folder".equals(level);
    }

    int folderDepth() {
      if (depth != null && depth < 1) {
        throw Params.invalid("\"depth\" must be at least 1");
      }
      return depth == null ? FolderGraph.ANY_DEPTH : depth;
    }
  }

  private final Session session;

  private GraphFeature(Session session) {
    this.session = session;
  }

  static void register(Session session, Routes routes) {
    GraphFeature feature = new GraphFeature(session);
    routes.onRequest("coppice/dependencies", FileParams.class, feature::dependencies);
    routes.onRequest("coppice/dependents", FileParams.class, feature::dependents);
    routes.onRequest("coppice/path", PathParams.class, feature::path);
    routes.onRequest("coppice/cycles", LevelParams.class, feature::cycles);
    routes.onRequest("coppice/graph", LevelParams.class, feature::graph);
    routes.onRequest("coppice/stats", JsonObject.class, none -> feature.stats());
  }

  private CompletableFuture<?> dependencies(FileParams params) {
    return session.onFile(
        required(params.uri, "uri"),
        path -> Need.COMPLETE,
        notIndexed().dependencies(null, Dependencies.NONE),
        (snapshot, file, budget) ->
            json(snapshot, budget)
                .dependencies(file, Dependencies.of(snapshot, file, params.deep(), budget)));
  }

  private CompletableFuture<?> dependents(FileParams params) {
    return session.onFile(
        required(params.uri, "uri"),
        path -> Need.COMPLETE,
        notIndexed().dependents(null, List.of()),
        (snapshot, file, budget) ->
            json(snapshot, budget)
                .dependents(file, Dependencies.dependents(snapshot, file, params.deep(), budget)));
  }

  private CompletableFuture<?> path(PathParams params) {
    Path goal = session.path(required(params.to, "to"));
    Object none = notIndexed().path(null, null, List.of());
    return session.onFile(
        required(params.from, "from"),
        path -> Need.COMPLETE,
        none,
        (snapshot, from, budget) -> {
          SourceFile to = goal == null ? null : snapshot.file(goal);
          return to == null
              ? none
              : json(snapshot, budget)
                  .path(from, to, Dependencies.path(snapshot, from, to, budget));
        });
  }

  private CompletableFuture<?> cycles(LevelParams params) {
    boolean ofFolders = params.ofFolders();
    int depth = params.folderDepth();
    return onGraph(
        (graph, budget) -> {
          Level level = ofFolders ? new FolderGraph(graph, depth) : graph;
          return json(graph.snapshot(), budget).cycles(Cycle.in(level, budget), ofFolders);
        });
  }

  private CompletableFuture<?> graph(LevelParams params) {
    boolean ofFolders = params.ofFolders();
    int depth = params.folderDepth();
    return onGraph(
        (graph, budget) -> {
          if (ofFolders) {
            return GraphExport.ofFolders(graph, depth, session.uris()::of);
          }
          GraphExport export = GraphExport.ofFiles(graph, session.uris()::of);
          return Boolean.TRUE.equals(params.cycleDetails)
              ? export.withCycleDetails(graph, budget)
              : export;
        });
  }

  private CompletableFuture<?> stats() {
    return onGraph((graph, budget) -> json(graph.snapshot(), budget).stats(Stats.of(graph)));
  }

  private GraphJson notIndexed() {
    return json(session.engine().snapshot(), new Budget(Cancellation.NEVER));
  }

  private GraphJson json(Snapshot snapshot, Budget budget) {
    return new GraphJson("uri", session.uris()::of, Shapes::range, snapshot, budget);
  }

  private CompletableFuture<?> onGraph(BiFunction<FileGraph, Budget, Object> query) {
    return session
        .engine()
        .query(
            Need.COMPLETE,
            (snapshot, budget) -> query.apply(FileGraph.of(snapshot, budget), budget));
  }
}
