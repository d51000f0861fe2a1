package dev.coppice.server.lsp;

import com.google.common.collect.Sets;
import dev.coppice.server.engine.Need;
import dev.coppice.server.query.move.Moves;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.RenameFilesParams;
import org.jspecify.annotations.Nullable;

/** The edits that go with moving files and folders. */
final class MoveFeature {
  private static final int MOST_WARNINGS = 3;

  private MoveFeature() {}

  static void register(Session session, Routes routes) {
    // Any file may be imported, an image too.
    Object everything = Map.of("scheme", "file", "pattern", Map.of("glob", "**/*"));
    Object filters = Map.of("filters", List.of(everything));
    routes.offerInWorkspace("fileOperations", Map.of("willRename", filters, "didRename", filters));
    // A watcher would tell too, but perhaps only after the next move was asked about.
    routes.onNotification(
        "workspace/didRenameFiles",
        RenameFilesParams.class,
        params -> {
          Map<Path, Path> moved = destinations(session, params);
          session.engine().changed(Sets.union(moved.keySet(), new HashSet<>(moved.values())));
        });
    routes.onRequest(
        "workspace/willRenameFiles",
        RenameFilesParams.class,
        params -> {
          Map<Path, Path> destinations = destinations(session, params);
          session.engine().awaitWatchers();
          return session
              .engine()
              .query(
                  Need.COMPLETE,
                  (snapshot, budget) -> {
                    // What leaves the workspace is as good as deleted.
                    destinations.values().removeIf(to -> snapshot.rootOf(to) == null);
                    Moves moves = Moves.of(snapshot, budget, destinations);
                    warn(session, moves.warnings());
                    return WorkspaceEdits.of(session, moves.changes());
                  });
        });
  }

  private static Map<Path, Path> destinations(Session session, RenameFilesParams params) {
    Map<Path, Path> destinations = new HashMap<>();
    for (FileRename each : Params.required(params.getFiles(), "files")) {
      Path from =
          entry(session, Params.required(Params.required(each, "file").getOldUri(), "oldUri"));
      Path to = entry(session, Params.required(each.getNewUri(), "newUri"));
      if (from != null && to != null && !to.startsWith(from)) {
        destinations.put(from, to);
      }
    }
    return destinations;
  }

  /**
   * Only the folder is made canonical: a link moves itself, and a new name may differ only in case.
   */
  private static @Nullable Path entry(Session session, String uri) {
    Path path = Uris.path(uri);
    Path folder = path == null ? null : path.getParent();
    return path == null || folder == null
        ? null
        : session.engine().canonical(folder).resolve(path.getFileName());
  }

  private static void warn(Session session, List<String> warnings) {
    int shown = Math.min(warnings.size(), MOST_WARNINGS);
    if (shown > 0) {
      session.warn(
          "Check the move: "
              + String.join("; ", warnings.subList(0, shown))
              + (shown < warnings.size() ? "; and " + (warnings.size() - shown) + " more." : "."));
    }
  }
}
