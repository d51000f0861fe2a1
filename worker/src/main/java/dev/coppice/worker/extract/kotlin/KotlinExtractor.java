package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;

public final class KotlinExtractor extends Extractor {
  public KotlinExtractor(Parser parser, FactsBuilder out) {
    super(parser.parse(Grammar.KOTLIN, out.source()), out);
  }

  @Override
  protected int visitNode(int node) {
    return NONE;
  }
}
