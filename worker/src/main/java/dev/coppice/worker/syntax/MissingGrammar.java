package dev.coppice.worker.syntax;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Reply;

/** This installation cannot parse a language. The message tells users why. */
public final class MissingGrammar extends RuntimeException {
  private static final long serialVersionUID = 1;

  MissingGrammar(String holder, Language language) {
    super(holder + Reply.Failure.NO_GRAMMAR + language.id());
  }
}
