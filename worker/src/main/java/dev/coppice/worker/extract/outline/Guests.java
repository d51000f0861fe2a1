package dev.coppice.worker.extract.outline;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.LanguageTable;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import java.util.List;

/** Finds an outline language in the headers that it shares with C, by the words that mark it. */
public final class Guests {
  private Guests() {}

  public static void extract(Parser parser, FactsBuilder out) {
    for (Language language : Language.values()) {
      if (language.has(Feature.SHARES_HEADERS)
          && startsALine(out.source(), LanguageTable.of(language).words("headers"))
          && parser.reads(language)) {
        OutlineExtractor.guest(language, parser, out).extract();
      }
    }
  }

  private static boolean startsALine(byte[] source, List<String> words) {
    int sign = words.get(0).charAt(0);
    for (int at = Bytes.indexOf(source, sign, 0);
        at < source.length;
        at = Bytes.indexOf(source, sign, at + 1)) {
      if (at == 0 || source[at - 1] == '\n') {
        for (String word : words) {
          if (Bytes.reads(source, at, word)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
