package dev.coppice.server.lsp;

import dev.coppice.server.engine.Need;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.navigation.Callers;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Definitions;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.navigation.Types;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.SymbolKind;

/**
 * Type definition, implementation, and the call and type hierarchies. The items of both hierarchies
 * have one shape, so the call hierarchy's classes serve for both.
 */
final class HierarchyFeature {
  private static final Session.PositionNeed COMPLETE = (file, line, column) -> Need.COMPLETE;

  /** One level of a hierarchy, from the declaration of an item. */
  private interface Step {
    Stream<?> from(Cursor cursor, Decl decl, Cancellation cancellation);
  }

  private final Session session;
  private final Routes routes;

  private HierarchyFeature(Session session, Routes routes) {
    this.session = session;
    this.routes = routes;
  }

  static void register(Session session, Routes routes) {
    new HierarchyFeature(session, routes).register();
  }

  private void register() {
    CursorRoutes cursors = new CursorRoutes(session, routes);
    cursors.add(
        "typeDefinition",
        Need::position,
        (cursor, unused) -> locations(Types.definitionsAt(cursor)));
    cursors.add(
        "implementation",
        COMPLETE,
        (cursor, stop) -> locations(Types.implementationsAt(cursor, stop)));

    routes.offer("callHierarchyProvider", true);
    cursors.answer(
        "textDocument/prepareCallHierarchy",
        Need::position,
        (cursor, unused) ->
            items(Definitions.decls(cursor, false), decl -> decl.kind().canBeSymbol()));
    onItem(
        "callHierarchy/incomingCalls",
        (cursor, decl, stop) ->
            Callers.of(cursor.binder(), List.of(decl), stop).stream()
                .map(each -> calls("from", each)));
    onItem(
        "callHierarchy/outgoingCalls",
        (cursor, decl, stop) ->
            Callers.madeBy(cursor.binder(), decl).stream().map(each -> calls("to", each)));

    routes.offer("typeHierarchyProvider", true);
    cursors.answer(
        "textDocument/prepareTypeHierarchy",
        Need::position,
        (cursor, unused) -> items(cursor.targets(), decl -> decl.kind().isClassLike()));
    onItem(
        "typeHierarchy/supertypes",
        (cursor, decl, stop) -> Types.supertypes(cursor.binder(), decl).stream().map(this::item));
    onItem(
        "typeHierarchy/subtypes",
        (cursor, decl, stop) ->
            Types.subtypes(cursor.binder(), decl, stop).stream().map(this::item));
  }

  private void onItem(String method, Step step) {
    routes.onRequest(
        method,
        CallHierarchyIncomingCallsParams.class,
        params -> {
          CallHierarchyItem item = Params.required(params.getItem(), "item");
          return session.onCursor(
              Params.required(item.getUri(), "uri"),
              Params.required(item.getSelectionRange(), "selectionRange").getStart(),
              COMPLETE,
              (cursor, stop) -> {
                Decl decl =
                    item.getKind() == SymbolKind.File ? cursor.unit().root() : cursor.declared();
                return decl == null ? List.of() : step.from(cursor, decl, stop).toList();
              });
        });
  }

  private Map<String, Object> calls(String direction, Callers.Calls calls) {
    return Map.of(
        direction,
        item(calls.other()),
        "fromRanges",
        calls.sites().stream().map(site -> Shapes.range(site.range())).toList());
  }

  private Locations locations(List<Decl> decls) {
    return session.locations(decls.stream().map(Place::of).toList());
  }

  private List<CallHierarchyItem> items(List<Decl> decls, Predicate<Decl> wanted) {
    return decls.stream().filter(wanted).map(this::item).toList();
  }

  private CallHierarchyItem item(Decl decl) {
    String file = String.valueOf(decl.file().path().getFileName());
    CallHierarchyItem item =
        new CallHierarchyItem(
            decl.isFile() ? file : decl.name().isEmpty() ? "(anonymous)" : decl.name(),
            Shapes.symbolKind(decl.kind()),
            session.uri(decl.file()),
            Shapes.range(decl.range()),
            Shapes.range(decl.nameRange()));
    String owner = decl.owner().qualifiedName();
    item.setDetail(owner.isEmpty() ? file : owner);
    return item;
  }
}
