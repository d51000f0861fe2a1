package dev.coppice.server.query.assist;

import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The call whose parenthesis is still open at a cursor. It is read from the text, since a call that
 * is being typed has no tree yet.
 *
 * @param nameAt where the callee's name starts
 * @param argument the index of the argument that the cursor is in
 */
record OpenCall(int nameAt, int argument) {
  private static final class Bracket {
    final int at;
    int commas;

    Bracket(int at) {
      this.at = at;
    }
  }

  /** The innermost call that opens before the cursor. */
  static @Nullable OpenCall before(String text, int cursor, Language language) {
    byte[] code = oneBytePerChar(text, cursor);
    Scanner scanner = new Scanner(Lexicon.forLanguage(language), code);
    Deque<Bracket> open = new ArrayDeque<>();
    for (int at = scanner.first(); at < cursor; at = scanner.afterSpace(scanner.afterToken(at))) {
      byte c = code[at];
      if (c == '(' || c == '[' || c == '{') {
        open.push(new Bracket(at));
      } else if (c == ')' || c == ']' || c == '}') {
        open.poll();
      } else if (c == ',' && !open.isEmpty()) {
        open.element().commas++;
      }
    }
    for (Bracket bracket : open) {
      int nameEnd = beforeTypeArguments(text, bracket.at);

      boolean marked =
          language.has(Feature.MARKED_NAMES)
              && nameEnd > 0
              && "?!".indexOf(text.charAt(nameEnd - 1)) >= 0;
      nameEnd -= marked ? 1 : 0;
      int nameAt = Drafts.nameStart(text, nameEnd);
      if (text.charAt(bracket.at) == '(' && nameAt < nameEnd) {
        return new OpenCall(nameAt, bracket.commas);
      }
    }
    return null;
  }

  /** The text for the scanner, to which all characters beyond ASCII are alike. */
  private static byte[] oneBytePerChar(String text, int length) {
    byte[] bytes = new byte[length];
    for (int at = 0; at < length; at++) {
      bytes[at] = (byte) Math.min(text.charAt(at), 0x80);
    }
    return bytes;
  }

  private static int beforeTypeArguments(String text, int bracket) {
    int at = bracket;
    while (at > 0 && text.charAt(at - 1) == ' ') {
      at--;
    }
    int depth = 0;
    while (at > 0 && text.charAt(at - 1) != '\n' && (depth > 0 || text.charAt(at - 1) == '>')) {
      char c = text.charAt(--at);
      depth += c == '>' ? 1 : c == '<' ? -1 : 0;
    }
    return depth > 0 ? bracket : text.startsWith("::", at - 2) ? at - 2 : at;
  }
}
