package dev.coppice.server.query.docs;

import dev.coppice.server.language.DocFormat;
import dev.coppice.server.query.docs.Doc.Block;
import dev.coppice.server.query.docs.Doc.Span;
import dev.coppice.server.query.docs.Doc.Style;
import dev.coppice.worker.facts.Language;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the paragraphs, headings, lists and code of Markdown, and of Go's subset of it. */
final class MarkdownBlocks {
  private static final Pattern FENCE = Pattern.compile("(`{3,}+|~{3,}+)\\s*+([^`]*)");
  private static final Pattern HEADING = Pattern.compile("#{1,6} +(.*)");
  private static final Pattern RULE = Pattern.compile("[-=*^_]{3,}");
  private static final Pattern ITEM = Pattern.compile("(?:[-*+•]|(\\d{1,3})[.)]) +(.*)");
  private static final Pattern LINK_TARGET = Pattern.compile("\\[[^\\]]+\\]:( +\\S+)?( \".*\")?");
  private static final Pattern TABLE_ROW = Pattern.compile("\\|.*\\||\\+[-=+]+\\+");
  private static final Pattern RUSTDOC_INFO =
      Pattern.compile("(ignore|no_run|should_panic|compile_fail|edition).*");
  private static final Pattern RUSTDOC_HIDDEN = Pattern.compile("\\s*#( .*)?");

  private final Lines lines;
  private final Language language;
  private final DocFormat format;
  private final List<Block> blocks = new ArrayList<>();

  /** The indentation of each list that is open, the innermost first. */
  private final Deque<Integer> lists = new ArrayDeque<>();

  private final StringBuilder paragraph = new StringBuilder();
  private String marker = "";

  private MarkdownBlocks(String markdown, Language language) {
    this.lines = new Lines(markdown);
    this.language = language;
    this.format = DocFormat.of(language);
  }

  static List<Block> read(String markdown, Language language) {
    MarkdownBlocks reader = new MarkdownBlocks(markdown, language);
    while (reader.lines.hasNext()) {
      reader.readLine(reader.lines.next());
    }
    reader.endParagraph();
    return reader.blocks;
  }

  private void readLine(String line) {
    String text = line.strip();
    int indent = Lines.indentOf(line);
    Matcher fence = FENCE.matcher(text);
    Matcher item = ITEM.matcher(text);
    Matcher heading = HEADING.matcher(text);
    if (text.isEmpty() || LINK_TARGET.matcher(text).matches()) {
      endParagraph();
    } else if (fence.matches()) {
      readFenced(fence.group(1), fence.group(2));
    } else if (RULE.matcher(text).matches()) {
      addHeading(paragraph.toString());
    } else if (item.matches() && (item.group(1) == null || mayStartNumbers(item.group(1)))) {
      startItem(indent, item.group(1) == null ? "- " : item.group(1) + ". ");
      paragraph.append(item.group(2));
    } else if (startsCode(indent)) {
      addCode((line + "\n" + lines.indentedBeyond(indent - 1)).stripTrailing(), true);
    } else if (heading.matches()) {
      endParagraph();
      addHeading(heading.group(1));
    } else if (TABLE_ROW.matcher(text).matches()) {
      addCode(
          line + "\n" + lines.takeWhile(row -> TABLE_ROW.matcher(row.strip()).matches()), false);
    } else {
      if (paragraph.isEmpty() && indent == 0) {
        lists.clear();
      }
      paragraph.append(' ').append(text.startsWith("> ") ? text.substring(2) : text);
    }
  }

  /** A sentence may wrap just before the number that ends it. */
  private boolean mayStartNumbers(String number) {
    return paragraph.isEmpty() || !lists.isEmpty() || number.equals("1");
  }

  private boolean startsCode(int indent) {
    if (!lists.isEmpty()) {
      return paragraph.isEmpty() && indent >= lists.element() + 6;
    }
    return switch (format) {
      case GODOC -> indent > 0;
      case YARD -> paragraph.isEmpty() && indent >= 2;
      default -> paragraph.isEmpty() && indent >= 4;
    };
  }

  private void startItem(int indent, String bullet) {
    endParagraph();
    while (!lists.isEmpty() && lists.element() >= indent) {
      lists.pop();
    }
    marker = "   ".repeat(lists.size()) + bullet;
    lists.push(indent);
  }

  private void readFenced(String fence, String info) {
    String code = lines.takeWhile(line -> !line.strip().startsWith(fence));
    if (lines.hasNext()) {
      lines.next();
    }
    boolean isOwn =
        info.isEmpty()
            || language.highlightId().equals(info.split("\\W", 2)[0])
            || Language.ofFileName("example." + info) == language
            || RUSTDOC_INFO.matcher(info).matches();
    if (isOwn && format == DocFormat.RUSTDOC) {
      code =
          String.join(
              "\n", code.lines().filter(RUSTDOC_HIDDEN.asMatchPredicate().negate()).toList());
    }
    addCode(code, isOwn);
  }

  private void addCode(String code, boolean inOwnLanguage) {
    endParagraph();
    lists.clear();
    if (!code.isBlank()) {
      blocks.add(new Doc.Code(Lines.dedent(code), inOwnLanguage));
    }
  }

  /** Takes the place of the open paragraph. */
  private void addHeading(String text) {
    StringBuilder words = new StringBuilder();
    MarkdownSpans.read(text, format).forEach(span -> words.append(span.text()));
    if (!words.isEmpty()) {
      blocks.add(new Doc.Text("", List.of(new Span(Style.BOLD, words.toString()))));
    }
    paragraph.setLength(0);
    marker = "";
    lists.clear();
  }

  private void endParagraph() {
    List<Span> spans = MarkdownSpans.read(paragraph.toString(), format);
    if (!spans.isEmpty()) {
      blocks.add(new Doc.Text(marker, spans));
    }
    paragraph.setLength(0);
    marker = "";
  }
}
