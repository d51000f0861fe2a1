package dev.coppice.server.lsp;

import com.google.common.base.CharMatcher;
import dev.coppice.server.query.docs.Doc;
import dev.coppice.worker.facts.Language;
import java.util.List;

/**
 * Puts a workspace's text into Markdown so that it stays text: no link, image or HTML comes of it.
 */
final class Markdown {
  private Markdown() {}

  static String of(Doc doc, Language language) {
    return doc.write(
        Markdown::line,
        code -> code(code.lines(), code.inOwnLanguage() ? language.highlightId() : "text"));
  }

  static String code(String code, String highlightId) {
    String fence = fenceFor(code, "```");
    return fence + highlightId + "\n" + code + "\n" + fence;
  }

  /** Makes one line of it. */
  static String text(String text) {
    return line(List.of(new Doc.Span(Doc.Style.PLAIN, text)));
  }

  private static String line(List<Doc.Span> spans) {
    StringBuilder line = new StringBuilder();
    for (Doc.Span span : spans) {
      String text = CharMatcher.whitespace().collapseFrom(span.text(), ' ');
      String words = CharMatcher.is(' ').trimFrom(text);
      line.append(text.startsWith(" ") && !line.isEmpty() ? " " : "");
      if (!words.isEmpty()) {
        line.append(
            switch (span.style()) {
              case PLAIN -> escaped(words, line.isEmpty());
              case BOLD -> "**" + escaped(words, false) + "**";
              case ITALIC -> "*" + escaped(words, false) + "*";
              case CODE -> codeSpan(words);
            });
        line.append(text.endsWith(" ") ? " " : "");
      }
    }
    return line.toString().stripTrailing();
  }

  private static String codeSpan(String code) {
    String fence = fenceFor(code, "`");
    String padding = fence.length() > 1 ? " " : "";
    return fence + padding + code + padding + fence;
  }

  private static String fenceFor(String code, String shortest) {
    String fence = shortest;
    while (code.contains(fence)) {
      fence += "`";
    }
    return fence;
  }

  /** Escapes no more than it must, since some editors show the backslashes. */
  private static String escaped(String text, boolean startsLine) {
    StringBuilder escaped = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean isMarkup =
          "\\`*_[]<&|~$".indexOf(c) >= 0
              || (startsLine && at == 0 && "#>+-=".indexOf(c) >= 0)
              || (c == '@' && at > 0 && text.charAt(at - 1) != ' ')
              || text.startsWith("://", at)
              || text.regionMatches(true, at - 3, "www.", 0, 4);
      escaped.append(isMarkup ? "\\" : "").append(c);
    }
    return escaped.toString();
  }
}
