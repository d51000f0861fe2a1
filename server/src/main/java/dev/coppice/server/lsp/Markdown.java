package dev.coppice.server.lsp;

import dev.coppice.worker.facts.Language;

/**
 * Puts a workspace's text into Markdown so that it stays text: no link, image or HTML comes of it.
 */
final class Markdown {
  private Markdown() {}

  static String code(String code, Language language) {
    String fence = "```";
    while (code.contains(fence)) {
      fence += "`";
    }
    return fence + language.highlightId() + "\n" + code + "\n" + fence;
  }

  /** Keeps the line breaks and the indentation. */
  static String text(String text) {
    StringBuilder escaped = new StringBuilder();
    boolean indenting = true;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\n' || c == '\r') {
        escaped.append(indenting ? "\n" : "  \n");
      } else if (indenting && (c == ' ' || c == '\t')) {
        escaped.append('\u00a0');
      } else {
        escaped.append(isMarkup(text, at, indenting) ? "\\" : "").append(c);
      }
      indenting = c == '\n' || c == '\r' || (indenting && (c == ' ' || c == '\t'));
    }
    return escaped.toString();
  }

  /** Escapes no more than it must, since some editors show the backslashes. */
  private static boolean isMarkup(String text, int at, boolean startsLine) {
    char c = text.charAt(at);
    return "\\`*_[]<&|~$".indexOf(c) >= 0
        || (startsLine && "#>+-=".indexOf(c) >= 0)
        || text.startsWith("://", at)
        || text.startsWith("www.", at - 3);
  }
}
