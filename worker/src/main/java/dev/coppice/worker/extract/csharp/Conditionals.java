package dev.coppice.worker.extract.csharp;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Blanks out directives, which the grammar accepts in few places. All branches of an {@code #if}
 * stay where they hold whole statements or members; of rival fragments, only the first does.
 */
final class Conditionals {
  /** An open {@code #if}. */
  private static final class Group {
    int depth;
    boolean whole;
    boolean never;
    int branchStart;

    /** The nesting and the last token that the branches kept so far leave behind. */
    int keptDepth;

    byte keptLast;
    boolean first = true;
  }

  private static final int MAX_NESTING = 64;

  private final CSharpRepairs lexer;
  private final byte[] source;
  private final Deque<Group> open = new ArrayDeque<>();
  private byte[] text;
  private int depth;
  private byte last = ';';

  Conditionals(CSharpRepairs lexer, byte[] source) {
    this.lexer = lexer;
    this.source = source;
    this.text = source;
  }

  byte[] flattened() {
    int limit = source.length - 1;
    while (limit >= 0 && source[limit] != '#') {
      limit--;
    }
    for (int at = 0; at <= limit; ) {
      byte next = source[at];
      if (next <= ' ') {
        at++;
      } else if (next == '#') {
        at = directive(at);
      } else if (next == '/' && lexer.endOfComment(at) > at) {
        at = lexer.endOfComment(at);
      } else {
        last = next;
        switch (next) {
          case '{', '(', '[' -> depth++;
          case '}', ')', ']' -> depth--;
          case '"', '\'', '@', '$' -> at = lexer.afterLiteral(at, 0) - 1;
          default -> {}
        }
        at++;
      }
    }
    return text;
  }

  private int directive(int start) {
    int end = start;
    while (end < source.length && source[end] != '\n' && source[end] != '\r') {
      end++;
    }
    int word = start + 1;
    while (word < end && source[word] <= ' ') {
      word++;
    }
    if (lexer.says(word, "if") && open.size() < MAX_NESTING) {
      Group group = new Group();
      group.depth = depth;
      group.whole = isBetweenItems();
      group.never = lexer.says(word, "if false");
      group.keptDepth = depth;
      group.keptLast = last;
      group.branchStart = end;
      open.push(group);
    } else if (!open.isEmpty() && lexer.says(word, "el")) {
      endBranch(open.element(), start);
      open.element().branchStart = end;
      depth = open.element().depth;
    } else if (!open.isEmpty() && lexer.says(word, "endif")) {
      endBranch(open.pop(), start);
    }
    blank(start, end);
    return end;
  }

  private void endBranch(Group group, int end) {
    boolean whole = group.whole && depth == group.depth && isBetweenItems();
    if (group.never || !(group.first || whole)) {
      blank(group.branchStart, end);
      depth = group.keptDepth;
      last = group.keptLast;
    } else {
      group.whole = whole;
      group.keptDepth = depth;
      group.keptLast = last;
      group.first = false;
    }
    group.never = false;
  }

  private boolean isBetweenItems() {
    return last == ';' || last == '{' || last == '}' || last == ']' || last == ',';
  }

  private void blank(int start, int end) {
    text = text == source ? source.clone() : text;
    Arrays.fill(text, start, end, (byte) ' ');
  }
}
