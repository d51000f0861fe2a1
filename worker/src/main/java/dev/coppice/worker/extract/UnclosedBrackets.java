package dev.coppice.worker.extract;

import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.util.Arrays;

/**
 * Finds the brackets that half-typed code leaves open, which make a parser lose the rest of a file,
 * and goes by indentation to tell where each should close. A language mends a copy of the text, in
 * which every byte keeps its place.
 */
public abstract class UnclosedBrackets {
  private static final int MAX_OPEN = 64;
  private static final int MAX_MENDED = 32;

  /** The copy that is being mended. */
  protected byte[] text = {};

  /**
   * For each line with code: where that starts, its indentation, and where the code before ends.
   */
  private final Ints starts = new Ints();

  private final Ints indents = new Ints();
  private final Ints gaps = new Ints();

  /** The brackets since the last fresh start, and their lines. */
  private final Ints brackets = new Ints();

  private final Ints lines = new Ints();
  private int surplus;
  private int mended;

  /** The end of the comment that starts here, or else this very place. By default, as in C. */
  protected int afterComment(int at) {
    if (text[at] != '/') {
      return at;
    }
    return reads(at, "//") ? find(at, "\n") : reads(at, "/*") ? find(at + 2, "*/") + 2 : at;
  }

  /** The end of the string that starts here, or else the next byte. */
  protected int afterToken(int at) {
    return switch (text[at]) {
      case '"' -> afterString(at, "\"");
      case '\'' -> afterString(at, "'");
      default -> at + 1;
    };
  }

  /** Whether no bracket can be open at a line that starts so. */
  protected abstract boolean startsAfresh(int at, int indent);

  /**
   * Closes a bracket, given the stretch without code in which its closer belongs. By default a line
   * break follows, to end the statement.
   */
  protected void close(int opener, byte closer, int gapStart, int gapEnd) {
    if (gapStart < gapEnd) {
      Arrays.fill(text, gapStart, gapEnd, (byte) '\n');
      text[gapStart] = closer;
    }
  }

  /** Parses a file, and where that shows errors, its mended copy instead. */
  public final FlatTree parse(Parser parser, Grammar grammar, byte[] source) {
    FlatTree tree = parser.parse(grammar, source);
    if (!tree.hasErrors()) {
      return tree;
    }
    text = source.clone();
    mend();
    return Arrays.equals(text, source) ? tree : parser.parse(grammar, text);
  }

  private void mend() {
    int lineStart = 0;
    int codeEnd = 0;
    int at = 0;
    while (at < text.length) {
      byte next = text[at];
      if (next >= 0 && next <= ' ') {
        lineStart = next == '\n' ? at + 1 : lineStart;
        at++;
      } else if (afterComment(at) > at) {
        at = afterComment(at);
      } else {
        if (codeEnd <= lineStart) {
          addLine(at, at - lineStart, codeEnd, startsAfresh(at, at - lineStart));
        }
        if (closerOf(next) != 0 || next == ')' || next == ']' || next == '}') {
          brackets.add(at);
          lines.add(starts.size - 1);
          surplus += closerOf(next) != 0 ? 1 : -1;
        }
        at = Math.min(afterToken(at), text.length);
        codeEnd = at;
      }
    }
    addLine(text.length, 0, codeEnd, true);
  }

  protected final boolean reads(int at, String word) {
    return Bytes.reads(text, at, word);
  }

  /** Where some text next stands, or the end. */
  protected final int find(int from, String wanted) {
    int at = from;
    while (at < text.length && !reads(at, wanted)) {
      at++;
    }
    return at;
  }

  /** The end of a string with escapes. One with a single quote mark also ends with its line. */
  protected final int afterString(int start, String quote) {
    int at = start + quote.length();
    while (at < text.length && !reads(at, quote)) {
      if (text[at] == '\n' && quote.length() == 1) {
        return at;
      }
      at += text[at] == '\\' ? 2 : 1;
    }
    return at + quote.length();
  }

  private void addLine(int start, int indent, int gap, boolean fresh) {
    starts.add(start);
    indents.add(indent);
    gaps.add(gap);
    if (fresh) {
      if (surplus > 0 && mended < MAX_MENDED) {
        match();
      }
      brackets.size = 0;
      lines.size = 0;
      surplus = 0;
    }
  }

  private void match() {
    int[] open = new int[MAX_OPEN];
    int depth = 0;
    for (int i = 0; i < brackets.size; i++) {
      if (closerOf(text[brackets.get(i)]) == 0) {
        while (depth > 0 && surplus > 0 && !fits(open[depth - 1], i)) {
          closeLate(open[--depth]);
        }
        depth = Math.max(0, depth - 1);
      } else if (depth == MAX_OPEN) {
        return;
      } else {
        open[depth++] = i;
      }
    }
    while (depth > 0) {
      closeLate(open[--depth]);
    }
  }

  private boolean fits(int opener, int closer) {
    int line = lines.get(closer);
    boolean outdented =
        starts.get(line) == brackets.get(closer)
            && indents.get(line) < indents.get(lines.get(opener));
    return !outdented && closerOf(text[brackets.get(opener)]) == text[brackets.get(closer)];
  }

  private void closeLate(int opener) {
    int own = lines.get(opener);
    int line = own + 1;
    while (line < starts.size - 1 && indents.get(line) > indents.get(own)) {
      line++;
    }
    int at = brackets.get(opener);
    int gap = gaps.get(line);
    close(at, closerOf(text[at]), gap, starts.get(line));
    gaps.values[line] = Math.min(gap + 1, starts.get(line));
    surplus--;
    mended++;
  }

  private static byte closerOf(byte opener) {
    return (byte) (opener == '(' ? ')' : opener == '[' ? ']' : opener == '{' ? '}' : 0);
  }
}
