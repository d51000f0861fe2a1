package dev.coppice.server.lsp;

import com.google.gson.JsonObject;
import dev.coppice.server.engine.Need;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.rename.Doubt;
import dev.coppice.server.query.rename.Refusal;
import dev.coppice.server.query.rename.Rename;
import dev.coppice.server.query.rename.Target;
import dev.coppice.server.query.report.Words;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** Rename. A refusal is an error with its reason, and a doubt a question where the client asks. */
final class RenameFeature {
  private static final int DOUBTS_IN_MESSAGE = 5;

  private RenameFeature() {}

  static void register(Session session, Routes routes) {
    boolean prepares = session.supports("textDocument", "rename", "prepareSupport");
    routes.offer("renameProvider", prepares ? Map.of("prepareProvider", true) : true);
    routes.onRequest(
        "textDocument/prepareRename",
        JsonObject.class,
        params -> session.onCursor(params, Need::position, cursor -> prepare(session, cursor)));
    routes.onRequest(
        "textDocument/rename",
        JsonObject.class,
        params -> {
          String name = Params.required(Params.text(params, "newName"), "newName");
          session.engine().awaitWatchers();
          return session.onCursor(
              params,
              (file, line, column) -> Need.COMPLETE,
              cursor -> rename(session, cursor, name));
        });
  }

  private static @Nullable Object prepare(Session session, Cursor cursor) {
    Range range = cursor.range();
    if (range == null) {
      return null;
    }
    try {
      Target target = Target.at(cursor);
      if (Rename.prepare(target)) {
        warmUp(session, target.decls().get(0).file().language());
      }
      return Map.of("range", Shapes.range(range), "placeholder", target.name());
    } catch (Refusal refusal) {
      throw refused(cursor, refusal);
    }
  }

  /** This is done while the user types the new name. */
  private static void warmUp(Session session, Language language) {
    var unused =
        session
            .engine()
            .query(
                Need.COMPLETE,
                (snapshot, budget) -> Rename.warmUp(Languages.binder(snapshot, budget), language));
  }

  private static Object rename(Session session, Cursor cursor, String name) {
    Rename rename;
    try {
      rename = Rename.of(Target.at(cursor), name);
    } catch (Refusal refusal) {
      throw refused(cursor, refusal);
    }
    if (!rename.doubts().isEmpty() && !WorkspaceEdits.canAsk(session)) {
      throw refused(listed(cursor.binder().snapshot(), rename.doubts()));
    } else if (!rename.changes().moves().isEmpty() && !WorkspaceEdits.canMove(session)) {
      throw refused("its file must be renamed too, which this editor cannot do");
    }
    return WorkspaceEdits.of(session, rename.changes());
  }

  private static String listed(Snapshot snapshot, List<Doubt> doubts) {
    List<String> parts = new ArrayList<>();
    for (Doubt doubt : doubts.subList(0, Math.min(DOUBTS_IN_MESSAGE, doubts.size()))) {
      parts.add(doubt.reason() + at(snapshot, doubt.file(), doubt.range()));
    }
    int more = doubts.size() - parts.size();
    return String.join("; ", parts) + (more == 0 ? "" : "; and " + Words.number(more) + " more");
  }

  private static ResponseErrorException refused(Cursor cursor, Refusal refusal) {
    Place place = refusal.place();
    Snapshot snapshot = cursor.binder().snapshot();
    return refused(
        refusal.reason() + (place == null ? "" : at(snapshot, place.file().path(), place.range())));
  }

  /** Some editors would make a link of brackets. */
  private static ResponseErrorException refused(String reason) {
    return Params.refusal(
        ResponseErrorCode.RequestFailed, "Cannot rename: " + reason.replace("](", "] (") + ".");
  }

  private static String at(Snapshot snapshot, Path file, Range range) {
    return " (" + snapshot.relative(file) + ":" + (range.line() + 1) + ")";
  }
}
