package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;

public final class ScriptExtractor extends Extractor {
  public ScriptExtractor(Language language, Parser parser, FactsBuilder out) {
    super(parser.parse(Grammar.TYPESCRIPT, out.source()), out);
  }

  @Override
  protected int visitNode(int node) {
    return NONE;
  }
}
