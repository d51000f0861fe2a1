package dev.coppice.server.lsp;

import dev.coppice.server.query.navigation.Cursor;
import java.util.function.Function;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.jspecify.annotations.Nullable;

/** Registers the requests whose params are a document and a position. */
record CursorRoutes(Session session, Routes routes) {
  /** Offers {@code nameProvider}, and answers {@code textDocument/name}. */
  void add(String name, Session.PositionNeed need, Function<Cursor, @Nullable Object> query) {
    routes.offer(name + "Provider", true);
    answer("textDocument/" + name, need, query);
  }

  void answer(String method, Session.PositionNeed need, Function<Cursor, @Nullable Object> query) {
    routes.onRequest(
        method, TextDocumentPositionParams.class, params -> session.onCursor(params, need, query));
  }
}
