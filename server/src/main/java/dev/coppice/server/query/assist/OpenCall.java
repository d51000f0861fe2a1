package dev.coppice.server.query.assist;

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

  static @Nullable OpenCall before(String text, int from, int cursor, boolean hashComments) {
    Deque<Bracket> open = new ArrayDeque<>();
    for (int at = from; at < cursor; at++) {
      char c = text.charAt(at);
      if (c == '(' || c == '[' || c == '{') {
        open.push(new Bracket(at));
      } else if (c == ')' || c == ']' || c == '}') {
        open.poll();
      } else if (c == ',' && !open.isEmpty()) {
        open.element().commas++;
      } else if (c == '"' || c == '\'' || c == '`') {
        at = endOfQuote(text, at);
      } else if (hashComments ? c == '#' : text.startsWith("//", at)) {
        at = indexOrEnd(text, "\n", at);
      } else if (!hashComments && text.startsWith("/*", at)) {
        at = indexOrEnd(text, "*/", at);
      }
    }
    for (Bracket bracket : open) {
      int nameEnd = beforeTypeArguments(text, bracket.at);
      // A Ruby method's name may end in a mark.
      boolean marked = hashComments && nameEnd > 0 && "?!".indexOf(text.charAt(nameEnd - 1)) >= 0;
      nameEnd -= marked ? 1 : 0;
      int nameAt = Drafts.nameStart(text, nameEnd);
      if (text.charAt(bracket.at) == '(' && nameAt < nameEnd) {
        return new OpenCall(nameAt, bracket.commas);
      }
    }
    return null;
  }

  /** A quote that its line does not close, such as that of a Rust lifetime, opens nothing. */
  private static int endOfQuote(String text, int start) {
    for (int at = start + 1; at < text.length() && text.charAt(at) != '\n'; at++) {
      if (text.charAt(at) == text.charAt(start)) {
        return at;
      }
      at += text.charAt(at) == '\\' ? 1 : 0;
    }
    return start;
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

  private static int indexOrEnd(String text, String wanted, int from) {
    int found = text.indexOf(wanted, from);
    return found < 0 ? text.length() : found;
  }
}
