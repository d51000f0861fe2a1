package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.Params.required;

import dev.coppice.server.engine.Engine;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.jspecify.annotations.Nullable;

/** Passes the editor's buffers to the engine. Documents that are not files are ignored. */
final class TextSync {
  private TextSync() {}

  static void register(Session session, Routes routes) {
    Engine engine = session.engine();
    routes.offer(
        "textDocumentSync",
        Map.of(
            "openClose", true,
            "change", TextDocumentSyncKind.Incremental.ordinal(),
            "save", Map.of("includeText", false)));
    routes.onNotification(
        "textDocument/didOpen",
        DidOpenTextDocumentParams.class,
        params -> {
          TextDocumentItem document = required(params.getTextDocument(), "textDocument");
          String text = required(document.getText(), "text");
          ifFile(document.getUri(), path -> engine.open(path, text));
        });
    routes.onNotification(
        "textDocument/didChange",
        DidChangeTextDocumentParams.class,
        params ->
            ifFile(Session.uriOf(params.getTextDocument()), path -> change(engine, path, params)));
    routes.onNotification(
        "textDocument/didSave",
        DidSaveTextDocumentParams.class,
        params -> ifFile(Session.uriOf(params.getTextDocument()), engine::save));
    routes.onNotification(
        "textDocument/didClose",
        DidCloseTextDocumentParams.class,
        params -> ifFile(Session.uriOf(params.getTextDocument()), engine::close));
  }

  private static void ifFile(@Nullable String uri, Consumer<Path> action) {
    Path path = Uris.path(uri);
    if (path != null) {
      action.accept(path);
    }
  }

  private static void change(Engine engine, Path path, DidChangeTextDocumentParams params) {
    for (TextDocumentContentChangeEvent change :
        required(params.getContentChanges(), "contentChanges")) {
      Range range = null;
      if (change.getRange() != null) {
        Position start = required(change.getRange().getStart(), "start");
        Position end = required(change.getRange().getEnd(), "end");
        range = new Range(start.getLine(), start.getCharacter(), end.getLine(), end.getCharacter());
      }
      engine.change(path, range, required(change.getText(), "text"));
    }
  }
}
