package dev.coppice.worker.text;

import static dev.coppice.worker.text.Delimiter.Body.CHARACTER;
import static dev.coppice.worker.text.Delimiter.Body.DOUBLED;
import static dev.coppice.worker.text.Delimiter.Body.ESCAPED;
import static dev.coppice.worker.text.Delimiter.Body.HASH_FENCE;
import static dev.coppice.worker.text.Delimiter.Body.HEREDOC;
import static dev.coppice.worker.text.Delimiter.Body.NESTED;
import static dev.coppice.worker.text.Delimiter.Body.PERCENT;
import static dev.coppice.worker.text.Delimiter.Body.PLAIN;
import static dev.coppice.worker.text.Delimiter.Body.QUOTE_FENCE;
import static dev.coppice.worker.text.Delimiter.Body.REGEX;
import static dev.coppice.worker.text.Delimiter.Body.TAG_FENCE;
import static dev.coppice.worker.text.Delimiter.line;
import static dev.coppice.worker.text.Delimiter.quoted;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.LanguageTable;
import java.util.Arrays;
import java.util.List;

/**
 * How each language writes comments and strings, and ends a statement. Where two delimiters start
 * alike, the first that fits is taken. A prefix that does not change where a string ends, as in
 * {@code b"a"}, is read as a word.
 */
@SuppressWarnings("ImmutableEnumChecker") // The tables are never written after construction.
public enum Lexicon {
  /** C and C++. */
  C(
      Layout.SEMICOLONS,
      List.of(Delimiter.of("//", ESCAPED).onOneLine(), Delimiter.of("/*", "*/", PLAIN)),
      List.of(
          quoted("\""),
          quoted("'"),
          Delimiter.of("R\"", TAG_FENCE),
          Delimiter.of("LR\"", TAG_FENCE),
          Delimiter.of("uR\"", TAG_FENCE),
          Delimiter.of("UR\"", TAG_FENCE),
          Delimiter.of("u8R\"", TAG_FENCE))),
  C_SHARP(
      Layout.SEMICOLONS,
      List.of(line("//"), Delimiter.of("/*", "*/", PLAIN)),
      List.of(
          Delimiter.of("\"\"\"", QUOTE_FENCE),
          Delimiter.of("$\"\"\"", QUOTE_FENCE),
          quoted("\""),
          quoted("'"),
          Delimiter.of("@\"", "\"", DOUBLED),
          Delimiter.of("$\"", "\"", ESCAPED).onOneLine().withHoles("{"),
          Delimiter.of("$@\"", "\"", DOUBLED).withHoles("{"),
          Delimiter.of("@$\"", "\"", DOUBLED).withHoles("{"))),
  CSS(
      Layout.SEMICOLONS,
      List.of(Delimiter.of("/*", "*/", PLAIN)),
      List.of(quoted("\""), quoted("'"))),
  /** For the languages whose comments start as those of SQL do. */
  DASHES(Layout.KEYWORDS, List.of(line("--")), List.of(quoted("\""), quoted("'"))),
  GO(
      Layout.LINES,
      List.of(line("//"), Delimiter.of("/*", "*/", PLAIN)),
      List.of(quoted("\""), quoted("'"), Delimiter.of("`", "`", PLAIN))),
  JAVA(
      Layout.SEMICOLONS,
      List.of(line("//"), Delimiter.of("/*", "*/", PLAIN)),
      List.of(Delimiter.of("\"\"\"", "\"\"\"", ESCAPED), quoted("\""), quoted("'"))),
  KOTLIN(
      Layout.LINES,
      List.of(line("//"), Delimiter.of("/*", "*/", NESTED)),
      List.of(
          Delimiter.of("\"\"\"", "\"\"\"", PLAIN),
          quoted("\"").withHoles("${"),
          quoted("'"),
          quoted("`"))),
  /** The text outside PHP's tags counts as a comment. */
  PHP(
      Layout.SEMICOLONS,
      List.of(
          line("//"), line("#"), Delimiter.of("/*", "*/", PLAIN), Delimiter.of("?>", "<?", PLAIN)),
      List.of(
          Delimiter.of("\"", "\"", ESCAPED),
          Delimiter.of("'", "'", ESCAPED),
          Delimiter.of("<<<", HEREDOC))),
  PYTHON(
      Layout.INDENTATION,
      List.of(line("#")),
      List.of(
          Delimiter.of("\"\"\"", "\"\"\"", ESCAPED),
          Delimiter.of("'''", "'''", ESCAPED),
          quoted("\""),
          quoted("'"))),
  RUBY(
      Layout.KEYWORDS,
      List.of(line("#"), Delimiter.of("=begin", "\n=end", PLAIN)),
      List.of(
          Delimiter.of("\"", "\"", ESCAPED).withHoles("#{"),
          Delimiter.of("'", "'", ESCAPED),
          quoted("`").withHoles("#{"),
          Delimiter.of("/", REGEX),
          Delimiter.of("%", PERCENT),
          Delimiter.of("<<", HEREDOC))),
  RUST(
      Layout.SEMICOLONS,
      List.of(line("//"), Delimiter.of("/*", "*/", NESTED)),
      List.of(
          Delimiter.of("\"", "\"", ESCAPED),
          Delimiter.of("'", "'", CHARACTER).onOneLine(),
          Delimiter.of("r", HASH_FENCE),
          Delimiter.of("br", HASH_FENCE),
          Delimiter.of("cr", HASH_FENCE))),
  /** JavaScript and TypeScript. */
  SCRIPT(
      Layout.LINES,
      List.of(line("//"), Delimiter.of("/*", "*/", PLAIN)),
      List.of(
          quoted("\""),
          quoted("'"),
          Delimiter.of("`", "`", ESCAPED).withHoles("${"),
          Delimiter.of("/", REGEX).onOneLine()));

  /** What ends a statement and a block. */
  enum Layout {
    /** A semicolon, and a brace. */
    SEMICOLONS,
    /** A line break, and a brace. */
    LINES,
    /** A line break, and a keyword. */
    KEYWORDS,
    /** A line break, and less indentation. */
    INDENTATION;

    boolean hasBraces() {
      return this == SEMICOLONS || this == LINES;
    }
  }

  final Layout layout;

  /** The delimiters, by their first byte. */
  final Delimiter[][] comments;

  final Delimiter[][] strings;

  Lexicon(Layout layout, List<Delimiter> comments, List<Delimiter> strings) {
    this.layout = layout;
    this.comments = byFirstByte(comments);
    this.strings = byFirstByte(strings);
  }

  /** The lexicon of a language; for markup, that of the scripts in it. */
  public static Lexicon forLanguage(Language language) {
    return switch (language) {
      case C, HEADER, CPP -> C;
      case C_SHARP -> C_SHARP;
      case CSS, SCSS, SASS -> CSS;
      case GO -> GO;
      case JAVA -> JAVA;
      case KOTLIN -> KOTLIN;
      case PHP, BLADE -> PHP;
      case PYTHON -> PYTHON;
      case RUBY, ERB -> RUBY;
      case RUST -> RUST;
      case JAVASCRIPT, TYPESCRIPT, TSX, HTML, VUE, SVELTE -> SCRIPT;
      default -> valueOf(LanguageTable.of(language).text("lexicon"));
    };
  }

  /**
   * The text that usually starts a comment: {@code //}, {@code #} or {@code --}, or in CSS that of
   * a block.
   */
  public String commentStart() {
    char sign = comments['/'].length > 0 ? '/' : comments['#'].length > 0 ? '#' : '-';
    return comments[sign][0].open();
  }

  private static Delimiter[][] byFirstByte(List<Delimiter> delimiters) {
    Delimiter[][] table = new Delimiter[256][];
    Arrays.fill(table, new Delimiter[0]);
    for (Delimiter delimiter : delimiters) {
      char first = delimiter.open().charAt(0);
      table[first] = Arrays.copyOf(table[first], table[first].length + 1);
      table[first][table[first].length - 1] = delimiter;
    }
    return table;
  }
}
