package dev.coppice.worker.facts;

import java.util.Arrays;

/**
 * Converts between UTF-16 offsets, which are indexes into a file's text, and lines and columns.
 *
 * @param starts the offset of each line, and then the length of the text
 */
public record Lines(int[] starts) {
  public int count() {
    return starts.length - 1;
  }

  public int lineOf(int offset) {
    int found = Arrays.binarySearch(starts, 0, count(), offset);
    return found >= 0 ? found : Math.max(0, -found - 2);
  }

  /** The offset of a position; one past the end of its line or file gives that end. */
  public int offsetOf(int line, int column) {
    if (line < 0 || line >= count()) {
      return line < 0 ? 0 : starts[count()];
    }
    int length = starts[line + 1] - starts[line] - (line + 1 < count() ? 1 : 0);
    return starts[line] + Math.max(0, Math.min(column, length));
  }

  public Range range(int start, int end) {
    int last = Math.min(end, starts[count()]);
    int line = lineOf(start);
    int endLine = last < starts[line + 1] ? line : lineOf(last);
    return new Range(line, start - starts[line], endLine, last - starts[endLine]);
  }
}
