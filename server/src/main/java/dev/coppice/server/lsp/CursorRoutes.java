package dev.coppice.server.lsp;

import com.google.gson.JsonObject;
import dev.coppice.server.query.navigation.Cursor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Registers the requests whose params are a document and a position. */
record CursorRoutes(Session session, Routes routes) {
  /** Offers {@code nameProvider}, and answers {@code textDocument/name}. */
  void add(String name, Session.PositionNeed need, Function<Cursor, @Nullable Object> query) {
    routes.offer(name + "Provider", true);
    answer("textDocument/" + name, need, query);
  }

  void answer(String method, Session.PositionNeed need, Function<Cursor, @Nullable Object> query) {
    routes.onRequest(method, JsonObject.class, params -> session.onCursor(params, need, query));
  }
}
