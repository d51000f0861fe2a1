package dev.coppice.worker.text;

import static dev.coppice.worker.text.Bytes.reads;

import dev.coppice.worker.text.Brackets.Bracket;
import dev.coppice.worker.text.Lexicon.Layout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Closes the brackets that half-typed code leaves open. Every byte keeps its place, so a closer
 * takes that of white space or a comment. Where there is no room, the opener is taken out instead.
 */
public final class BracketRepair {
  /** The bytes that one bracket may need: its closer, and the end of its statement. */
  private static final int ROOM = 2;

  private final Layout layout;
  private final byte[] text;
  private final BitSet changed = new BitSet();

  private BracketRepair(Layout layout, byte[] text) {
    this.layout = layout;
    this.text = text;
  }

  /**
   * Mends a text in place, which must hold no preprocessor directives.
   *
   * @return the offsets at which a token was written or taken out; empty if the brackets balance
   */
  public static BitSet apply(Lexicon lexicon, byte[] text) {
    return new BracketRepair(lexicon.layout, text).closeAll(Brackets.unclosed(lexicon, text));
  }

  /**
   * A mended copy, which has room past the text's end; or the text itself if its brackets balance.
   */
  public static byte[] mended(Lexicon lexicon, byte[] text) {
    List<Bracket> unclosed = Brackets.unclosed(lexicon, text);
    if (unclosed.isEmpty()) {
      return text;
    }
    byte[] longer = Arrays.copyOf(text, text.length + ROOM * unclosed.size() + 1);
    Arrays.fill(longer, text.length, longer.length, (byte) '\n');
    for (Bracket bracket : unclosed) {
      bracket.gapEnd = bracket.gapEnd == text.length ? longer.length : bracket.gapEnd;
    }
    new BracketRepair(lexicon.layout, longer).closeAll(unclosed);
    return longer;
  }

  private BitSet closeAll(List<Bracket> unclosed) {
    for (int from = 0, to = 0; from < unclosed.size(); from = to) {
      while (to < unclosed.size() && unclosed.get(to).gapStart == unclosed.get(from).gapStart) {
        to++;
      }
      close(unclosed.subList(from, to));
    }
    return changed;
  }

  /** Closes the brackets that are due in one gap, innermost first. */
  private void close(List<Bracket> brackets) {
    int at = brackets.get(0).gapStart;
    int next = brackets.get(0).gapEnd;
    int lineBreak = lastLineBreak(at, next);
    int end = layout == Layout.INDENTATION ? lineBreak : next;
    if (Bytes.spaceEnd(text, at) - at > ROOM * brackets.size() && layout != Layout.INDENTATION) {
      end = Bytes.spaceEnd(text, at); // There is room before the comments, which may hold types.
    }
    boolean endsLine = layout != Layout.SEMICOLONS && reads(text, lineBreak, "\n");
    Arrays.fill(text, at, end, (byte) ' ');
    if (endsLine && layout != Layout.INDENTATION && !reads(text, next, "{") && end - at > 1) {
      text[--end] = '\n';
    }
    boolean inStatement = false;
    int left = brackets.size();
    for (Bracket bracket : brackets) {
      boolean block = bracket.closer() == '}';
      if (!block && text[at - 1] == ';') {
        at--;
      } else if (block && inStatement && at + 1 < end) {
        write(at++, ';');
      } else if (block && layout == Layout.LINES && end - at >= ROOM * left) {
        text[at++] = '\n';
      }
      left--;
      inStatement = !block && layout == Layout.SEMICOLONS;
      if (layout == Layout.INDENTATION && isInHeader(bracket.at) && bracket.at < end - 2) {
        // Without its colon, a header would take the next one's.
        write(end - 2, ')');
        write(end - 1, ':');
      } else if (at < end) {
        write(at++, bracket.closer());
      } else if (next < text.length) {
        boolean separates = !block && bracket.at + 1 < bracket.gapStart;
        write(bracket.at, separates && layout == Layout.INDENTATION ? ',' : ' ');
      }
    }
    if (inStatement && at < end && "{.)]".indexOf(Bytes.at(text, next)) < 0) {
      write(at, ';');
    }
  }

  /** The line break that the next line needs, with its indentation. */
  private int lastLineBreak(int gapStart, int gapEnd) {
    int at = gapEnd;
    while (at > gapStart && Bytes.at(text, at) != '\n') {
      at--;
    }
    return at;
  }

  private boolean isInHeader(int opener) {
    int name = Bytes.wordStart(text, opener);
    return reads(text, name - "def ".length(), "def ")
        || reads(text, name - "class ".length(), "class ");
  }

  private void write(int at, char token) {
    text[at] = (byte) token;
    changed.set(at);
  }
}
