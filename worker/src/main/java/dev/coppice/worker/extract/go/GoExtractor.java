package dev.coppice.worker.extract.go;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;

public final class GoExtractor extends Extractor {
  public GoExtractor(Parser parser, FactsBuilder out) {
    super(parser.parse(Grammar.GO, out.source()), out);
  }

  @Override
  protected int visitNode(int node) {
    return NONE;
  }
}
