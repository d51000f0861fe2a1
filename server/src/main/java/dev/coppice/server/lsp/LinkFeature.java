package dev.coppice.server.lsp;

import dev.coppice.server.engine.Need;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Resolution;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.Range;
import org.jspecify.annotations.Nullable;

/** Makes each written import a link to its file. */
final class LinkFeature {
  private LinkFeature() {}

  static void register(Session session, Routes routes) {
    routes.offer("documentLinkProvider", Map.of("resolveProvider", false));
    routes.onRequest(
        "textDocument/documentLink",
        DocumentLinkParams.class,
        params ->
            session.onFile(
                Session.uriOf(params.getTextDocument()),
                path -> Need.COMPLETE,
                List.of(),
                (snapshot, file, cancellation) -> links(session, snapshot, file)));
  }

  private static List<DocumentLink> links(Session session, Snapshot snapshot, SourceFile file) {
    List<DocumentLink> links = new ArrayList<>();
    Set<Range> linked = new HashSet<>();
    for (Edges.Link link : Languages.edges(snapshot).links(file)) {
      Path target = link.source().implicit() ? null : target(snapshot, link.resolution());
      Range range = Shapes.range(link.source().range());
      if (target != null && !target.equals(file.path()) && linked.add(range)) {
        links.add(new DocumentLink(range, session.uris().of(target)));
      }
    }
    return links;
  }

  /** Of a package's files, the one named as its folder, or else the first. */
  private static @Nullable Path target(Snapshot snapshot, Resolution resolution) {
    if (resolution instanceof Resolution.Unindexed asset) {
      return asset.path();
    }
    Path first = null;
    for (int id : resolution instanceof Resolution.Files files ? files.ids() : new int[0]) {
      SourceFile file = snapshot.file(id);
      if (file == null) {
        continue;
      }
      if (String.valueOf(file.path().getFileName()).startsWith(file.folder().getFileName() + ".")) {
        return file.path();
      }
      first = first == null || file.path().compareTo(first) < 0 ? file.path() : first;
    }
    return first;
  }
}
