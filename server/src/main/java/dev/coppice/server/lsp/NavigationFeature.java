package dev.coppice.server.lsp;

import dev.coppice.server.engine.Need;
import dev.coppice.server.query.navigation.Definitions;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.navigation.Use;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.DeclarationParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.ReferenceParams;

/** Definition, declaration and references. */
final class NavigationFeature {
  private NavigationFeature() {}

  static void register(Session session, Routes routes) {
    routes.offer("definitionProvider", true);
    routes.onRequest(
        "textDocument/definition",
        DefinitionParams.class,
        params ->
            session.onCursor(
                params,
                Need::position,
                (cursor, cancellation) -> session.locations(Definitions.definitions(cursor))));

    routes.offer("declarationProvider", true);
    routes.onRequest(
        "textDocument/declaration",
        DeclarationParams.class,
        params ->
            session.onCursor(
                params,
                Need::position,
                (cursor, cancellation) -> session.locations(Definitions.declarations(cursor))));

    routes.offer("referencesProvider", true);
    routes.onRequest(
        "textDocument/references",
        ReferenceParams.class,
        params ->
            session.onCursor(
                params,
                Need::uses,
                (cursor, cancellation) ->
                    locations(
                        session,
                        References.of(cursor.binder(), cursor.subjects(), cancellation),
                        params.getContext() != null
                            && params.getContext().isIncludeDeclaration())));
  }

  private static Locations locations(Session session, List<Use> uses, boolean declarations) {
    List<Place> places = new ArrayList<>();
    for (Use use : uses) {
      if (declarations || use.role() != Use.Role.DECLARATION) {
        places.add(use.place());
      }
    }
    return session.locations(places);
  }
}
