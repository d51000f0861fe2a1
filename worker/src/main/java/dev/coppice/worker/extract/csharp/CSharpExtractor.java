package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;

public final class CSharpExtractor extends Extractor {
  public CSharpExtractor(Parser parser, FactsBuilder out) {
    super(parser.parse(Grammar.C_SHARP, out.source()), out);
  }

  @Override
  protected int visitNode(int node) {
    return NONE;
  }
}
