package dev.coppice.worker.extract.c;

import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.c.Head.Place;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.text.BracketRepair;
import dev.coppice.worker.text.Lexicon;

/** A file that is ready for the parser, and whose directives' facts are already recorded. */
record Prepared(Edits edits, ModuleSyntax modules, boolean cpp, boolean header) {
  static Prepared of(Language language, FactsBuilder out) {
    byte[] source = out.source();
    Tokens tokens = new Tokens(source, language == Language.CPP, source.length / 16 + 16);
    Edits edits = new Edits(tokens);
    new Directives(out, tokens, edits, language).readFile();
    tokens.cpp = language != Language.C;
    if (!tokens.pair() && !BracketRepair.apply(Lexicon.C, edits.text).isEmpty()) {
      new Lexer(edits.text).allCode(tokens, 0, source.length);
    }
    ModuleSyntax modules = new ModuleSyntax(out, tokens);
    if (language != Language.C) {
      boolean changed = Dialects.repair(tokens, edits);
      if (modules.read(edits) || changed) {
        new Lexer(edits.text).allCode(tokens, 0, source.length);
      }
    }
    if (language == Language.HEADER && !Looks.likeCpp(tokens)) {
      Edits asC = new Edits(edits);
      if (!repair(tokens, asC).sawCpp) {
        return new Prepared(asC, modules, false, true);
      }
    }
    tokens.cpp = language != Language.C;
    repair(tokens, edits);
    return new Prepared(edits, modules, tokens.cpp, language != Language.C);
  }

  private static Repairs repair(Tokens tokens, Edits edits) {
    Spellings.repair(tokens, edits);
    Repairs repairs = new Repairs(tokens, edits);
    repairs.declarations(0, tokens.count(), Place.FILE, NONE);
    return repairs;
  }
}
