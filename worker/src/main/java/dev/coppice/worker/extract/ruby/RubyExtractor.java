package dev.coppice.worker.extract.ruby;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;

public final class RubyExtractor extends Extractor {
  public RubyExtractor(Parser parser, FactsBuilder out) {
    super(parser.parse(Grammar.RUBY, out.source()), out);
  }

  @Override
  protected int visitNode(int node) {
    return NONE;
  }
}
