package dev.coppice.worker.extract.c;

import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.c.Head.Place;
import dev.coppice.worker.facts.Language;

/** A file that is ready for the parser, and whose directives' facts are already told. */
record Prepared(Edits edits, boolean cpp, boolean header) {
  static Prepared of(Language language, FactsBuilder out) {
    byte[] source = out.source();
    Tokens tokens = new Tokens(source, language == Language.CPP, source.length / 16 + 16);
    Edits edits = new Edits(tokens);
    new Directives(out, tokens, edits, language).readFile();
    tokens.cpp = language != Language.C;
    Braces.close(tokens, edits);
    tokens.pair();
    if (language == Language.HEADER && !Looks.likeCpp(tokens)) {
      Edits asC = new Edits(edits);
      if (!repair(tokens, asC).sawCpp) {
        return new Prepared(asC, false, true);
      }
    }
    tokens.cpp = language != Language.C;
    repair(tokens, edits);
    return new Prepared(edits, tokens.cpp, language != Language.C);
  }

  private static Repairs repair(Tokens tokens, Edits edits) {
    Spellings.repair(tokens, edits);
    Repairs repairs = new Repairs(tokens, edits);
    repairs.declarations(0, tokens.count(), Place.FILE, NONE);
    return repairs;
  }
}
