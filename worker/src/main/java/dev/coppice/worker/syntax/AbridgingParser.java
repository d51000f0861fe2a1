package dev.coppice.worker.syntax;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.text.Abridgement;
import dev.coppice.worker.text.Lexicon;

/**
 * Parses an {@link Abridgement} where the grammar allows it, as a scan passes over a byte many
 * times faster than a parser. The tree has the source's offsets, and lacks the nodes of what was
 * left out.
 */
public record AbridgingParser(Parser plain) implements Parser {
  @Override
  public FlatTree parse(Grammar grammar, byte[] source) {
    Lexicon lexicon =
        switch (grammar) {
          case JAVA -> Lexicon.JAVA;
          case C, CPP -> Lexicon.C;
          default -> null;
        };
    if (lexicon == null) {
      return plain.parse(grammar, source);
    }
    Abridgement abridged = new Abridgement(lexicon, grammar == Grammar.CPP, source);
    return plain.parse(grammar, abridged.text()).inSourceOf(abridged);
  }

  @Override
  public FlatTree parse(Language language, byte[] source) {
    return plain.parse(language, source);
  }

  @Override
  public boolean reads(Language outlineLanguage) {
    return plain.reads(outlineLanguage);
  }

  @Override
  public String name() {
    return plain.name();
  }
}
