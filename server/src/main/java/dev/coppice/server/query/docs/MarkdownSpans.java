package dev.coppice.server.query.docs;

import com.google.common.base.CharMatcher;
import dev.coppice.server.language.DocFormat;
import dev.coppice.server.query.docs.Doc.Span;
import dev.coppice.server.query.docs.Doc.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the code and emphasis within a paragraph, and keeps only the words of a link. It is
 * stricter than Markdown, as comments are full of stars, underscores and brackets that mean
 * themselves.
 */
final class MarkdownSpans {
  private static final Pattern MARKUP =
      Pattern.compile(
          String.join(
              "|",
              "\\\\(?<escaped>[*_`\\[\\]<>#])",
              "(?<ticks>`++)(?<code>.+?)(?<!`)\\k<ticks>(?!`)",
              "(?<![\\w\\]])!?\\[(?<label>[^\\[\\]]*+)\\](?:\\([^() ]*+\\)|\\[[^\\[\\]]*+\\])",
              "(?<![\\w\\]>])\\[(?<name>`[^`]++`|\\*?[A-Za-z_][\\w.:]*+)\\]",
              "(?<![\\w*])\\*\\*(?<bold>[^ *].*?)\\*\\*(?![\\w*])",
              "(?<![\\w*/.])(?<mark>[*_])(?<italic>[\\p{L}`][^*_]*+)(?<! )\\k<mark>(?![\\w*])",
              "(?<![\\w+])\\+(?<rdoc>[\\w:@][\\w:.#?!=]*+)\\+(?![\\w+])",
              "&(?<entity>#\\d{1,5}|#x\\p{XDigit}{1,4}|[a-z]{2,6});"));

  private static final Map<String, String> ENTITIES =
      Map.ofEntries(
          Map.entry("lt", "<"),
          Map.entry("gt", ">"),
          Map.entry("amp", "&"),
          Map.entry("quot", "\""),
          Map.entry("apos", "'"),
          Map.entry("nbsp", " "),
          Map.entry("commat", "@"),
          Map.entry("ndash", "–"),
          Map.entry("mdash", "—"),
          Map.entry("hellip", "…"),
          Map.entry("le", "≤"),
          Map.entry("ge", "≥"),
          Map.entry("ne", "≠"),
          Map.entry("times", "×"),
          Map.entry("rarr", "→"));

  private static final Pattern ENTITY = Pattern.compile("&(#?\\w{1,6});");

  private final DocFormat format;
  private final List<Span> spans = new ArrayList<>();

  private MarkdownSpans(DocFormat format) {
    this.format = format;
  }

  static List<Span> read(String paragraph, DocFormat format) {
    MarkdownSpans reader = new MarkdownSpans(format);
    reader.scan(CharMatcher.whitespace().trimAndCollapseFrom(paragraph, ' '), Style.PLAIN);
    return reader.spans;
  }

  /** Markdown for code within a line. */
  static String code(String code) {
    String line = CharMatcher.whitespace().trimAndCollapseFrom(code, ' ');
    return line.isEmpty() ? "" : line.contains("`") ? "`` " + line + " ``" : "`" + line + "`";
  }

  static String withoutEntities(String html) {
    return ENTITY.matcher(html).replaceAll(each -> Matcher.quoteReplacement(entity(each.group(1))));
  }

  private void scan(String text, Style style) {
    Matcher found = MARKUP.matcher(text);
    int from = 0;
    for (; found.find(); from = found.end()) {
      add(style, text.substring(from, found.start()));
      if (found.group("escaped") != null) {
        add(style, found.group("escaped"));
      } else if (found.group("code") != null) {
        add(Style.CODE, found.group("code").strip());
      } else if (found.group("label") != null) {
        scan(found.group("label"), style);
      } else if (found.group("name") != null && format.linksNames()) {
        add(Style.CODE, found.group("name").replace("`", ""));
      } else if (found.group("bold") != null) {
        scan(found.group("bold"), Style.BOLD);
      } else if (found.group("italic") != null) {
        scan(found.group("italic"), Style.ITALIC);
      } else if (found.group("rdoc") != null && format == DocFormat.YARD) {
        add(Style.CODE, found.group("rdoc"));
      } else {
        add(style, withoutEntities(found.group()));
      }
    }
    add(style, text.substring(from));
  }

  private void add(Style style, String text) {
    int last = spans.size() - 1;
    if (last >= 0 && spans.get(last).style() == style) {
      spans.set(last, new Span(style, spans.get(last).text() + text));
    } else if (!text.isEmpty()) {
      spans.add(new Span(style, text));
    }
  }

  private static String entity(String name) {
    if (!name.matches("#\\d+|#x\\p{XDigit}+")) {
      return ENTITIES.getOrDefault(name, "&" + name + ";");
    }
    int point =
        name.startsWith("#x")
            ? Integer.parseInt(name.substring(2), 16)
            : Integer.parseInt(name.substring(1));
    boolean isShown =
        !Character.isISOControl(point)
            && !Character.isWhitespace(point)
            && Character.getType(point) != Character.SURROGATE;
    return isShown ? Character.toString(point) : " ";
  }
}
