package dev.coppice.worker.extract.ruby;

import dev.coppice.worker.extract.UnclosedBrackets;
import java.util.Arrays;

/**
 * Parses a file with errors again, with its brackets closed and without a dot that is yet to get
 * its name, which would make a method of the keyword on the next line.
 */
final class RubyRepairs extends UnclosedBrackets {
  @Override
  protected int afterComment(int at) {
    return text[at] == '#' ? find(at, "\n") : at;
  }

  @Override
  protected int afterToken(int at) {
    if (text[at] == '.' && at > 0 && text[at - 1] != '.' && precedesKeyword(at + 1)) {
      text[at] = ' ';
    }
    return super.afterToken(at);
  }

  @Override
  protected boolean startsAfresh(int at, int indent) {
    return reads(at, "def ") || reads(at, "class ") || reads(at, "module ");
  }

  @Override
  protected void close(int opener, byte closer, int gapStart, int gapEnd) {
    if (gapEnd - gapStart > 1) {
      Arrays.fill(text, gapStart, gapEnd, (byte) ' ');
      text[gapStart] = closer;
      text[gapEnd - 1] = '\n';
    } else {
      text[opener] = ' ';
    }
  }

  private boolean precedesKeyword(int from) {
    int at = from;
    while (at < text.length && text[at] >= 0 && text[at] <= ' ') {
      at++;
    }
    boolean ends = reads(at, "end") && (at + 3 == text.length || text[at + 3] <= ' ');
    return at > from && (ends || startsAfresh(at, 0));
  }
}
