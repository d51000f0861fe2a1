package dev.coppice.server.query.docs;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the markup within a comment's text as Markdown: HTML, C#'s XML, and inline tags such as
 * those of Javadoc, JSDoc and Doxygen. Those XML elements that are sections become block tags.
 */
final class Html {
  private static final Pattern MARKUP =
      Pattern.compile(
          String.join(
              "|",
              "(?<kept>(?<ticks>`++)(?s:.+?)\\k<ticks>|@param +<\\w+>)",
              "(?<comment><!--(?s:.*?)-->)",
              "\\{@(?<inline>\\w+)\\s?",
              "[@\\\\](?<block>code|verbatim)\\b(?:\\{[.\\w]*\\})?(?<lines>(?s:.*?))[@\\\\]end\\k<block>",
              "(?<![\\w\\\\])[@\\\\](?<command>[abcep]|em|ref) +(?<word>\\S*[\\w)])",
              "<(?<closes>/?)(?<tag>[a-zA-Z]++\\d?)(?<attributes>\\s[^<>]*+|/)?>",
              "\n *+"));

  private static final Pattern ATTRIBUTE =
      Pattern.compile("\\b(?:cref|name|langword|href)\\s*=\\s*[\"'](?:[A-Z]:)?([^\"']*)");
  private static final Pattern INSIDE_CODE =
      Pattern.compile("</?(?:code|b|i|em|strong|var|a|span)(?: [^<>]*)?>|<!\\[CDATA\\[|\\]\\]>");
  private static final Pattern STANDS_ALONE = Pattern.compile("p|br|li|hr|img|dt|dd|tr|td|th");

  private final String text;
  private final boolean ignoresIndentation;
  private final StringBuilder out = new StringBuilder();
  private int at;
  private int openLists;

  private Html(String text, boolean ignoresIndentation) {
    this.text = text;
    this.ignoresIndentation = ignoresIndentation;
  }

  /** In a format that is HTML or XML throughout, indented lines are not code. */
  static String toMarkdown(String text, boolean ignoresIndentation) {
    return new Html(text, ignoresIndentation).rewrite();
  }

  private String rewrite() {
    Matcher found = MARKUP.matcher(text);
    while (found.find(at)) {
      out.append(text, at, found.start());
      at = found.end();
      out.append(Objects.requireNonNullElse(replacement(found), found.group()));
    }
    return out.append(text, at, text.length()).toString();
  }

  /** Null for what stays as it is. */
  private @Nullable String replacement(Matcher found) {
    if (found.group("kept") != null) {
      return null;
    } else if (found.group("comment") != null) {
      return "";
    } else if (found.group("inline") != null) {
      return inlineTag(found.group("inline"), untilClosingBrace());
    } else if (found.group("block") != null) {
      return Lines.fenced(found.group("lines"));
    } else if (found.group("command") != null) {
      String word = found.group("word");
      return switch (found.group("command")) {
        case "b" -> "**" + word + "**";
        case "e", "em" -> "*" + word + "*";
        default -> MarkdownSpans.code(word);
      };
    } else if (found.group("tag") != null) {
      return isElement(found) ? element(found) : null;
    }
    return ignoresIndentation ? "\n" : null;
  }

  /** Tells an element from a type's argument, and from the mention of a tag. */
  private boolean isElement(Matcher found) {
    String tag = found.group("tag");
    return text.contains("</" + tag + ">")
        || found.group().endsWith("/>")
        || STANDS_ALONE.matcher(tag).matches()
        || (tag.length() > 1 && STANDS_ALONE.matcher(tag.toLowerCase(Locale.ROOT)).matches())
        || (tag.equals("P") && (found.start() == 0 || text.charAt(found.start() - 1) == '\n'));
  }

  private @Nullable String element(Matcher found) {
    String tag = found.group("tag").toLowerCase(Locale.ROOT);
    boolean opens = found.group("closes").isEmpty();
    boolean hasContent = opens && !found.group().endsWith("/>");
    Matcher attribute = ATTRIBUTE.matcher(found.group());
    String named = attribute.find() ? attribute.group(1) : "";
    return switch (tag) {
      case "pre" -> hasContent ? Lines.fenced(codeUntilEndOf(found.group("tag"))) : "";
      case "code", "c", "tt", "kbd", "samp" -> {
        String code = hasContent ? codeUntilEndOf(found.group("tag")) : "";
        yield code.stripLeading().length() < code.length() && code.contains("\n")
            ? Lines.fenced(code)
            : MarkdownSpans.code(code);
      }
      case "b", "strong" -> "**";
      case "i", "em", "var", "cite", "dfn" -> "*";
      case "sup" -> opens ? "^" : "";
      case "h1", "h2", "h3", "h4", "h5", "h6" -> opens ? startOfLine("\n\n# ") : "\n\n";
      case "ul", "ol", "dl", "list", "table" -> {
        openLists = Math.max(0, openLists + (opens ? 1 : -1));
        yield openLists == 0 ? "\n\n" : "";
      }
      case "li", "dt", "item", "tr" ->
          opens ? startOfLine("\n" + "  ".repeat(Math.max(0, openLists - 1)) + "- ") : "";
      case "dd", "td", "th", "term", "description" -> startOfLine(" ");
      case "p", "para", "br", "hr", "div", "blockquote" ->
          openLists > 0 ? startOfLine(" ") : startOfLine("\n\n");
      case "summary", "remarks" -> opens && ignoresIndentation ? "\n@remarks\n" : "\n\n";
      case "example" -> opens ? "\n@remarks\n# Example\n" : "\n\n";
      case "see", "paramref", "typeparamref" -> hasContent ? "" : MarkdownSpans.code(named);
      case "param", "typeparam", "exception", "returns", "value", "seealso" ->
          opens ? "\n@" + tag + " " + named + " " : "\n";
      case "inheritdoc" -> opens ? inlineTag("inheritDoc", "") : "";
      case "a", "img", "span", "sub", "u", "small", "font", "caption", "thead", "tbody" -> "";
      default -> null;
    };
  }

  /** Passes over the blanks that follow, which would part a marker from its text. */
  private String startOfLine(String marker) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return text.startsWith("@", at) ? "\n" : marker;
  }

  private String codeUntilEndOf(String tag) {
    int end = text.indexOf("</" + tag + ">", at);
    Html inner = new Html(text.substring(at, end < 0 ? text.length() : end), false);
    at = end < 0 ? text.length() : end + tag.length() + 3;
    return inner.asCode();
  }

  private String asCode() {
    Matcher tag = Pattern.compile("\\{@\\w+ ?").matcher(text);
    while (at < text.length()) {
      boolean found = tag.find(at);
      String html = text.substring(at, found ? tag.start() : text.length());
      out.append(MarkdownSpans.withoutEntities(INSIDE_CODE.matcher(html).replaceAll("")));
      at = found ? tag.end() : text.length();
      out.append(untilClosingBrace());
    }
    return out.toString();
  }

  private String untilClosingBrace() {
    int from = at;
    for (int depth = 1; at < text.length(); at++) {
      depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
      if (depth == 0) {
        return text.substring(from, at++);
      }
    }
    return text.substring(from);
  }

  private static String inlineTag(String tag, String content) {
    return switch (tag) {
      case "link", "linkplain", "linkcode", "see" -> link(content.strip());
      case "snippet" -> Lines.fenced(content.substring(content.indexOf(':') + 1));
      case "literal" -> content.replaceAll("[*_`\\[\\]<>]", "\\\\$0");
      case "inheritDoc", "inheritdoc" -> "*Documented where it is inherited from.*";
      case "return" -> "Returns " + words(content) + ".";
      case "summary", "index" -> words(content);
      default -> MarkdownSpans.code(content);
    };
  }

  /** A link's label, or else its target, whose parameters may hold blanks. */
  private static String link(String content) {
    Matcher parts = Pattern.compile("(?s)([^\\s(|]*+(?:\\([^)]*\\))?)[\\s|]*(.*)").matcher(content);
    if (parts.matches() && !parts.group(2).isEmpty()) {
      return words(parts.group(2));
    }
    return MarkdownSpans.code(reference(content));
  }

  /** A reference such as {@code List#add} as code would spell it. */
  static String reference(String target) {
    return target.contains("://") ? target : target.replaceFirst("^#", "").replace('#', '.');
  }

  /** The text within an inline tag, in which a further one is taken for code. */
  private static String words(String content) {
    return content.replaceAll("\\{@\\w+\\s+#?([^{}]*)\\}", "`$1`").replaceAll("</?\\w+>", "");
  }
}
