package dev.coppice.server.lsp;

import dev.coppice.server.query.assist.Structure;
import dev.coppice.worker.facts.Range;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeKind;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SelectionRange;
import org.eclipse.lsp4j.SelectionRangeParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;

/** Folding ranges and selection ranges. */
final class StructureFeature {
  private StructureFeature() {}

  static void register(Session session, Routes routes) {
    routes.offer("foldingRangeProvider", true);
    routes.onRequest(
        "textDocument/foldingRange",
        FoldingRangeRequestParams.class,
        params ->
            answer(
                session,
                params.getTextDocument(),
                structure -> structure.folds().stream().map(StructureFeature::fold).toList()));

    routes.offer("selectionRangeProvider", true);
    routes.onRequest(
        "textDocument/selectionRange",
        SelectionRangeParams.class,
        params -> {
          List<Position> positions = Params.required(params.getPositions(), "positions");
          positions.forEach(each -> Params.required(each, "position"));
          return answer(
              session,
              params.getTextDocument(),
              structure -> positions.stream().map(at -> selection(structure, at)).toList());
        });
  }

  private static CompletableFuture<?> answer(
      Session session, TextDocumentIdentifier document, Function<Structure, Object> query) {
    return session.onFileOrDocument(
        Session.uriOf(document),
        null,
        (snapshot, file, cancellation) -> query.apply(new Structure(snapshot, file)));
  }

  private static FoldingRange fold(Structure.Fold fold) {
    FoldingRange range = new FoldingRange(fold.line(), fold.endLine());
    if (fold.content() != Structure.Content.CODE) {
      boolean comment = fold.content() == Structure.Content.COMMENT;
      range.setKind(comment ? FoldingRangeKind.Comment : FoldingRangeKind.Imports);
    }
    return range;
  }

  private static SelectionRange selection(Structure structure, Position at) {
    SelectionRange inner = null;
    for (Range range : structure.selections(at.getLine(), at.getCharacter())) {
      inner = new SelectionRange(Shapes.range(range), inner);
    }
    return inner == null ? new SelectionRange(new org.eclipse.lsp4j.Range(at, at), null) : inner;
  }
}
