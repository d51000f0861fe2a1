package dev.coppice.server.lsp;

import com.google.gson.JsonObject;
import dev.coppice.server.bind.Answer;
import dev.coppice.server.engine.Need;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Definitions;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.navigation.Use;
import dev.coppice.server.query.report.Words;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MessageType;

/** Definition, declaration and references. */
final class NavigationFeature {
  private NavigationFeature() {}

  static void register(Session session, Routes routes) {
    CursorRoutes cursors = new CursorRoutes(session, routes);
    cursors.add(
        "definition",
        Need::position,
        cursor -> places(session, cursor, Definitions.definitions(cursor)));
    cursors.add(
        "declaration",
        Need::position,
        cursor -> places(session, cursor, Definitions.declarations(cursor)));
    routes.offer("referencesProvider", true);
    onReferences(
        session,
        routes,
        "textDocument/references",
        (cursor, uses) -> listed(session, cursor, uses));
    onReferences(
        session,
        routes,
        "coppice/references",
        (cursor, uses) ->
            Map.of(
                "exact",
                session.locations(uses.map(Use::place).exact()),
                "possible",
                session.locations(uses.map(Use::place).possible()),
                "incomplete",
                uses.incomplete()));
  }

  /** Editors ask for these on every hover with a key held, so only a spent budget is told. */
  private static Locations places(Session session, Cursor cursor, Answer<Place> places) {
    if (places.isEmpty()) {
      session.qualified(Answer.none().lacking(cursor.binder().budget().causes()));
    }
    return session.locations(places.best());
  }

  private static void onReferences(
      Session session,
      Routes routes,
      String method,
      BiFunction<Cursor, Answer<Use>, Object> shape) {
    routes.onRequest(
        method,
        JsonObject.class,
        params -> {
          boolean declarations = Params.isTrue(params, "context", "includeDeclaration");
          return session.onCursor(
              params,
              Need::uses,
              cursor ->
                  shape.apply(
                      cursor,
                      References.of(cursor.binder(), cursor.subjects())
                          .filter(use -> declarations || use.role() != Use.Role.DECLARATION)));
        });
  }

  /** An outline language has no exact uses, so there the possible ones are listed. */
  private static Locations listed(Session session, Cursor cursor, Answer<Use> uses) {
    if (!cursor.isOutlined()) {
      return exact(session, uses);
    }
    Stream<Use> all =
        Stream.concat(session.qualified(uses).exact().stream(), uses.possible().stream());
    return session.locations(all.sorted().map(Use::place).toList());
  }

  /** The standard answer has no room for a guess, so the user is told before a name looks dead. */
  private static Locations exact(Session session, Answer<Use> uses) {
    if (!session.qualified(uses).possible().isEmpty()
        && uses.exact().stream().allMatch(use -> use.role() == Use.Role.DECLARATION)) {
      session.show(
          MessageType.Info,
          "No exact reference, but "
              + Words.count(uses.possible().size(), "possible one")
              + " where a type is unknown.");
    }
    return session.locations(uses.exact().stream().map(Use::place).toList());
  }
}
