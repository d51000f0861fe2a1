package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import dev.coppice.worker.text.Scanner;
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

  private record Span(int start, int end) {}

  private final byte[] source;
  private final Deque<Group> open = new ArrayDeque<>();

  /** What to blank, the last span first. None lies within another. */
  private final Deque<Span> blanks = new ArrayDeque<>();

  private int depth;
  private byte last = ';';

  private Conditionals(byte[] source) {
    this.source = source;
  }

  /** The source without its directives; the same array if it has none. */
  static byte[] flatten(byte[] source) {
    Conditionals conditionals = new Conditionals(source);
    conditionals.scan();
    byte[] text = conditionals.blanks.isEmpty() ? source : source.clone();
    conditionals.blanks.forEach(span -> Arrays.fill(text, span.start(), span.end(), (byte) ' '));
    return text;
  }

  private void scan() {
    int lastHash = source.length - 1;
    while (lastHash >= 0 && source[lastHash] != '#') {
      lastHash--;
    }
    Scanner scanner = new Scanner(Lexicon.C_SHARP, source);
    for (int at = scanner.first(); at <= lastHash; at = scanner.afterSpace(at)) {
      if (source[at] == '#') {
        at = directive(at);
        continue;
      }
      last = source[at];
      switch (last) {
        case '{', '(', '[' -> depth++;
        case '}', ')', ']' -> depth--;
        default -> {}
      }
      at = scanner.afterToken(at);
    }
  }

  private int directive(int start) {
    int end = Bytes.lineEnd(source, start);
    int word = Math.min(Bytes.spaceEnd(source, start + 1), end);
    if (Bytes.reads(source, word, "if")) {
      Group group = new Group();
      group.depth = depth;
      group.whole = isBetweenItems();
      group.never = Bytes.reads(source, word, "if false");
      group.keptDepth = depth;
      group.keptLast = last;
      group.branchStart = end;
      open.push(group);
    } else if (!open.isEmpty() && Bytes.reads(source, word, "el")) {
      endBranch(open.element(), start);
      open.element().branchStart = end;
      depth = open.element().depth;
    } else if (!open.isEmpty() && Bytes.reads(source, word, "endif")) {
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
    while (!blanks.isEmpty() && blanks.element().start() >= start) {
      blanks.pop();
    }
    blanks.push(new Span(start, end));
  }
}
