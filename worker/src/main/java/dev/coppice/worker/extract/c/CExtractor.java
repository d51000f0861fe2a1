package dev.coppice.worker.extract.c;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;

public final class CExtractor extends Extractor {
  public CExtractor(Language language, Parser parser, FactsBuilder out) {
    super(parser.parse(Grammar.CPP, out.source()), out);
  }

  @Override
  protected int visitNode(int node) {
    return NONE;
  }
}
