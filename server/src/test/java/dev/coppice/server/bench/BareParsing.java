package dev.coppice.server.bench;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.syntax.Parsers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The floor of indexing: a process that parses its share of some files, and does nothing else. */
final class BareParsing {
  private BareParsing() {}

  /** Takes a file that lists paths, this process's index, and the number of processes. */
  public static void main(String[] args) throws IOException {
    Parser parser = Parsers.best();
    List<String> files = Files.readAllLines(Path.of(args[0]));
    for (int i = Integer.parseInt(args[1]); i < files.size(); i += Integer.parseInt(args[2])) {
      parser.parse(
          grammarOf(Language.ofFileName(files.get(i))), Files.readAllBytes(Path.of(files.get(i))));
    }
  }

  private static Grammar grammarOf(Language language) {
    return switch (language) {
      case HEADER -> Grammar.C;
      case VUE, SVELTE -> Grammar.HTML;
      case ERB, BLADE -> Grammar.HTML;
      case SCSS, SASS -> Grammar.CSS;
      default -> Grammar.valueOf(language.name());
    };
  }
}
