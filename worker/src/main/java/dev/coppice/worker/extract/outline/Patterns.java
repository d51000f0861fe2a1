package dev.coppice.worker.extract.outline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.outline.Rule.Action;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.LanguageTable;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Parser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a language's table tells the extractor. Never changed once it is made. */
final class Patterns {
  private static final Map<Language, Patterns> COMPILED = new ConcurrentHashMap<>();

  /** Finds by its text a declaration that a syntax error hides. The first group is the name. */
  record Recovery(Kind kind, Pattern text) {}

  final List<Recovery> recoveries = new ArrayList<>();
  private final Language language;
  private final Map<String, List<Rule>> byNodeKind = new HashMap<>();
  private final Set<String> folds;
  private final Pattern only;
  private final List<Pattern> blanked = new ArrayList<>();

  private Patterns(Language language) {
    this.language = language;
    LanguageTable table = LanguageTable.of(language);
    only = Pattern.compile(table.text("only"), Pattern.MULTILINE);
    folds = Set.copyOf(table.words("folds"));
    for (LanguageTable.Line line : table.lines()) {
      String key = line.key().toUpperCase(Locale.ROOT);
      List<String> words = line.words();
      if (key.equals("BLANK")) {
        blanked.add(Pattern.compile(String.join(" ", words), Pattern.MULTILINE));
      } else if (key.equals("RECOVER")) {
        recoveries.add(
            new Recovery(
                Kind.valueOf(words.get(0).toUpperCase(Locale.ROOT)),
                Pattern.compile(
                    String.join(" ", words.subList(1, words.size())), Pattern.MULTILINE)));
      } else if (Arrays.stream(Kind.values()).anyMatch(kind -> kind.name().equals(key))) {
        add(Action.DECLARE, Kind.valueOf(key), words);
      } else if (Arrays.stream(Action.values()).anyMatch(action -> action.name().equals(key))) {
        add(Action.valueOf(key), Kind.BLOCK, words);
      }
    }
  }

  static Patterns of(Language language) {
    return COMPILED.computeIfAbsent(language, Patterns::new);
  }

  private void add(Action action, Kind kind, List<String> words) {
    Rule rule = new Rule(action, kind, words.subList(1, words.size()));
    for (String nodeKind : words.get(0).split("\\|", -1)) {
      byNodeKind.computeIfAbsent(nodeKind, unused -> new ArrayList<>()).add(rule);
    }
  }

  /** In the table's order. */
  List<Rule> rules(String nodeKind) {
    return byNodeKind.getOrDefault(nodeKind, List.of());
  }

  boolean folds(String nodeKind) {
    return folds.contains(nodeKind);
  }

  /**
   * Parses a copy with spaces for what the grammar cannot read. Every byte keeps its offset. A file
   * of another language with the same ending is taken as empty.
   */
  FlatTree parse(Parser parser, byte[] source) {
    if (!only.pattern().isEmpty() && !only.matcher(new String(source, ISO_8859_1)).find()) {
      return parser.parse(language, new byte[0]);
    }
    // Some grammars reject a last line that has no end.
    byte[] text = Arrays.copyOf(source, source.length + 1);
    text[source.length] = '\n';
    for (Pattern pattern : blanked) {
      Matcher match = pattern.matcher(new String(text, ISO_8859_1));
      while (match.find()) {
        for (int at = match.start(); at < match.end(); at++) {
          text[at] = text[at] == '\n' ? text[at] : (byte) ' ';
        }
      }
    }
    return parser.parse(language, text).cutAt(source.length);
  }
}
