package dev.coppice.server.query.edit;

import dev.coppice.server.imports.Rewrite;
import dev.coppice.worker.facts.Lines;
import java.util.List;

/** Gives the edits of a {@link Rewrite} their lines and columns. */
public final class Rewrites {
  private Rewrites() {}

  public static List<TextEdit> edits(Rewrite rewrite) {
    Lines lines = rewrite.unit().lines();
    return rewrite.splices().stream()
        .map(each -> new TextEdit(lines.range(each.start(), each.end()), each.text()))
        .toList();
  }
}
