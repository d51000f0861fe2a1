package dev.coppice.server.lsp;

import dev.coppice.server.engine.Need;
import dev.coppice.server.query.assist.QuickFixes;
import dev.coppice.server.query.edit.Changes;
import dev.coppice.server.query.navigation.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;

/** Code actions that add an import or mend one. */
final class QuickFixFeature {
  private QuickFixFeature() {}

  static void register(Session session, Routes routes) {
    routes.offer("codeActionProvider", Map.of("codeActionKinds", List.of(CodeActionKind.QuickFix)));
    routes.onRequest(
        "textDocument/codeAction",
        CodeActionParams.class,
        params -> {
          List<String> only = params.getContext() == null ? null : params.getContext().getOnly();
          if (only != null && !only.contains(CodeActionKind.QuickFix) && !only.contains("")) {
            return CompletableFuture.completedFuture(List.of());
          }
          return session.onCursor(
              Session.uriOf(params.getTextDocument()),
              Params.required(params.getRange(), "range").getStart(),
              Need::position,
              cursor -> actions(session, cursor));
        });
  }

  private static List<Object> actions(Session session, Cursor cursor) {
    List<QuickFixes.Fix> fixes = QuickFixes.at(cursor);
    List<Object> actions = new ArrayList<>();
    for (QuickFixes.Fix fix : fixes) {
      Changes changes = new Changes();
      fix.edits().forEach(edit -> changes.add(cursor.unit().file().path(), edit));
      actions.add(
          Map.of(
              "title",
              fix.title(),
              "kind",
              CodeActionKind.QuickFix,
              "isPreferred",
              fixes.size() == 1,
              "edit",
              WorkspaceEdits.of(session, changes)));
    }
    return actions;
  }
}
