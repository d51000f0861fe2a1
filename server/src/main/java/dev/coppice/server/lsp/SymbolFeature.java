package dev.coppice.server.lsp;

import com.google.gson.JsonObject;
import dev.coppice.server.engine.Need;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.lookup.FileLookup;
import dev.coppice.server.query.outline.Outline;
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.DocumentSymbolParams;

/** Symbol search, and a file's outline. */
final class SymbolFeature {
  private SymbolFeature() {}

  static void register(Session session, Routes routes) {
    routes.offer("workspaceSymbolProvider", true);
    routes.onRequest(
        "workspace/symbol",
        JsonObject.class,
        params -> {
          String query = Params.required(Params.text(params, "query"), "query");
          List<String> words = SymbolSearch.words(query);
          return session
              .engine()
              .query(
                  Need.search(words.get(words.size() - 1)),
                  (snapshot, cancellation) -> search(session, snapshot, query, words));
        });

    Kinds kinds = Kinds.ofDocumentSymbols(session);
    boolean nests =
        session.supports("textDocument", "documentSymbol", "hierarchicalDocumentSymbolSupport");
    routes.offer("documentSymbolProvider", true);
    routes.onRequest(
        "textDocument/documentSymbol",
        DocumentSymbolParams.class,
        params -> {
          String uri = Session.uriOf(params.getTextDocument());
          return session.onFileOrDocument(
              uri,
              List.of(),
              (snapshot, file, budget) -> {
                List<Outline> outline = Outline.of(FileLookup.unit(snapshot, file));
                return nests
                    ? new NestedSymbols(outline, kinds)
                    : flat(outline, kinds, uri, "", new Locations());
              });
        });
  }

  private static Locations search(
      Session session, Snapshot snapshot, String query, List<String> words) {
    Kinds kinds = new Kinds(session, "workspace", "symbol", "symbolKind");
    Locations symbols = new Locations();
    for (Hit hit : SymbolSearch.findDespiteTypo(snapshot, query, SymbolSearch.LIMIT, any -> true)) {
      String name = words.size() > 1 ? qualified(hit, query, words) : hit.name();
      symbols.addSymbol(
          name, kinds.symbol(hit.kind()), hit.container(), session.uri(hit.file()), hit.range());
    }
    return symbols;
  }

  /**
   * Editors filter the results again by name, so a qualified query needs names that hold its
   * qualifiers and its separator. Qualifiers that the container lacks have matched the file's path.
   */
  private static String qualified(Hit hit, String query, List<String> words) {
    List<String> wanted = words.subList(0, words.size() - 1);
    List<String> path = new ArrayList<>(SymbolSearch.words(hit.container()));
    path.remove("");
    int start = path.size();
    int missing = wanted.size();
    for (int at = path.size() - 1; at >= 0 && missing > 0; at--) {
      if (isSubsequence(wanted.get(missing - 1), path.get(at))) {
        missing--;
        start = at;
      }
    }
    List<String> parts = new ArrayList<>(wanted.subList(0, missing));
    parts.addAll(path.subList(start, path.size()));
    parts.add(hit.name());
    return String.join(query.contains("::") ? "::" : query.contains("#") ? "#" : ".", parts);
  }

  private static boolean isSubsequence(String word, String name) {
    int matched = 0;
    for (int at = 0; at < name.length() && matched < word.length(); at++) {
      matched += name.regionMatches(true, at, word, matched, 1) ? 1 : 0;
    }
    return matched == word.length();
  }

  private static Locations flat(
      List<Outline> entries, Kinds kinds, String uri, String container, Locations symbols) {
    for (Outline entry : entries) {
      symbols.addSymbol(entry.name(), kinds.symbol(entry.kind()), container, uri, entry.range());
      flat(entry.children(), kinds, uri, entry.name(), symbols);
    }
    return symbols;
  }
}
