package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.UnclosedBrackets;
import java.util.Arrays;

/** Parses a file with errors again, with its brackets closed. */
final class PhpRepairs extends UnclosedBrackets {
  @Override
  protected int afterComment(int at) {
    if (reads(at, "?>") || (at == 0 && !reads(at, "<?"))) {
      return find(at, "<?");
    }
    if (reads(at, "//") || (text[at] == '#' && !reads(at, "#["))) {
      return find(at, "\n");
    }
    return reads(at, "/*") ? Math.min(text.length, find(at + 2, "*/") + 2) : at;
  }

  @Override
  protected boolean startsAfresh(int at, int indent) {
    return indent == 0 && (reads(at, "class ") || reads(at, "final "));
  }

  @Override
  protected void close(int opener, byte closer, int gapStart, int gapEnd) {
    if (gapStart < gapEnd) {
      Arrays.fill(text, gapStart, gapEnd, (byte) ' ');
      text[gapStart] = closer;
      if (closer != '}' && gapStart + 1 < gapEnd) {
        text[gapEnd - 1] = ';';
      }
    }
  }
}
