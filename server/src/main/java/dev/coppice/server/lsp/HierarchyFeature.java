package dev.coppice.server.lsp;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.engine.Need;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.navigation.Callers;
import dev.coppice.server.query.navigation.Definitions;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.navigation.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.SymbolKind;

/**
 * Type definition, implementation, and the call and type hierarchies. The items of both hierarchies
 * have one shape, so the call hierarchy's classes serve for both.
 */
final class HierarchyFeature {
  private static final Session.PositionNeed COMPLETE = (file, line, column) -> Need.COMPLETE;

  private final Session session;
  private final Routes routes;
  private final Kinds kinds;

  private HierarchyFeature(Session session, Routes routes) {
    this.session = session;
    this.routes = routes;
    this.kinds = Kinds.ofDocumentSymbols(session);
  }

  static void register(Session session, Routes routes) {
    new HierarchyFeature(session, routes).register();
  }

  private void register() {
    CursorRoutes cursors = new CursorRoutes(session, routes);
    cursors.add("typeDefinition", Need::position, cursor -> locations(Types.definitionsAt(cursor)));
    cursors.add(
        "implementation",
        COMPLETE,
        cursor ->
            locations(
                session.qualified(Types.implementations(cursor.binder(), cursor.subjects()))));

    routes.offer("callHierarchyProvider", true);
    cursors.answer(
        "textDocument/prepareCallHierarchy",
        Need::position,
        cursor ->
            listed(
                Definitions.decls(cursor, false).filter(decl -> decl.kind().canBeSymbol()),
                this::item));
    onItem(
        "callHierarchy/incomingCalls",
        (binder, decl) -> Callers.of(binder, Answer.exactly(List.of(decl))),
        (each, possible) -> calls("from", each, possible));
    onItem(
        "callHierarchy/outgoingCalls",
        Callers::madeBy,
        (each, possible) -> calls("to", each, possible));

    routes.offer("typeHierarchyProvider", true);
    cursors.answer(
        "textDocument/prepareTypeHierarchy",
        Need::position,
        cursor -> listed(cursor.targets().filter(decl -> decl.kind().isClassLike()), this::item));
    onItem("typeHierarchy/supertypes", Types::supertypes, this::item);
    onItem("typeHierarchy/subtypes", Types::subtypes, this::item);
  }

  /** Answers with one level of a hierarchy, from the declaration of an item. */
  private <T> void onItem(
      String method,
      BiFunction<Binder, Decl, Answer<T>> step,
      BiFunction<T, Boolean, Object> shape) {
    routes.onRequest(
        method,
        CallHierarchyIncomingCallsParams.class,
        params -> {
          CallHierarchyItem item = Params.required(params.getItem(), "item");
          return session.onCursor(
              Params.required(item.getUri(), "uri"),
              Params.required(item.getSelectionRange(), "selectionRange").getStart(),
              COMPLETE,
              cursor -> {
                Decl decl =
                    item.getKind() == SymbolKind.File ? cursor.unit().root() : cursor.declared();
                return decl == null
                    ? List.of()
                    : listed(session.qualified(step.apply(cursor.binder(), decl)), shape);
              });
        });
  }

  private Map<String, Object> calls(String direction, Callers.Calls calls, boolean possible) {
    return Map.of(
        direction,
        item(calls.other(), possible),
        "fromRanges",
        calls.sites().stream().map(site -> Shapes.range(site.range())).toList());
  }

  private Locations locations(Answer<Decl> decls) {
    return session.locations(decls.map(Place::of).best());
  }

  /** The exact results and then the possible ones; {@code shape} is told which each is. */
  private static <T> List<Object> listed(Answer<T> answer, BiFunction<T, Boolean, Object> shape) {
    List<Object> items = new ArrayList<>();
    answer.exact().forEach(each -> items.add(shape.apply(each, false)));
    answer.possible().forEach(each -> items.add(shape.apply(each, true)));
    return items;
  }

  private CallHierarchyItem item(Decl decl, boolean possible) {
    String file = String.valueOf(decl.file().path().getFileName());
    CallHierarchyItem item =
        new CallHierarchyItem(
            decl.isFile() ? file : decl.name().isEmpty() ? "(anonymous)" : decl.name(),
            kinds.symbol(decl.kind()),
            session.uri(decl.file()),
            Shapes.range(decl.range()),
            Shapes.range(decl.nameRange()));
    String owner = decl.owner().qualifiedName();
    item.setDetail((owner.isEmpty() ? file : owner) + (possible ? " (possible)" : ""));
    return item;
  }
}
