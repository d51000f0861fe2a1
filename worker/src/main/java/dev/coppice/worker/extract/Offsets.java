package dev.coppice.worker.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.facts.Lines;
import dev.coppice.worker.facts.Range;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;

/** Turns the parser's byte offsets into the UTF-16 offsets and lines that editors count in. */
final class Offsets {
  /** The byte after each run of non-ASCII bytes or each character in it, in order. */
  private final Ints wideEnds = new Ints();

  /** How many more bytes than UTF-16 units come before each of those. */
  private final Ints surplus = new Ints();

  private final Lines lines;

  /** With {@code afterMark}, the editor counts a byte order mark before the source. */
  Offsets(byte[] source, boolean afterMark) {
    Ints starts = new Ints(source.length / 32 + 2);
    starts.add(0);
    int extra = afterMark ? -1 : 0;
    if (afterMark) {
      wideEnds.add(0);
      surplus.add(extra);
    }
    for (int at = afterPlain(source, 0); at < source.length; at = afterPlain(source, at + 1)) {
      byte b = source[at];
      if (b == '\n' || (b == '\r' && (at + 1 == source.length || source[at + 1] != '\n'))) {
        starts.add(at + 1 - extra);
      } else if (b < 0) {
        int end = at + 1;
        while (end < source.length && (source[end] & 0xc0) == 0x80) {
          end++;
        }
        // The decoder that makes the file's text decides, so that malformed bytes agree too.
        extra += end - at - new String(source, at, end - at, UTF_8).length();
        wideEnds.add(end);
        surplus.add(extra);
        at = end - 1;
      }
    }
    starts.add(source.length - extra);
    lines = new Lines(starts.toArray());
  }

  /** Passes over printable ASCII, four bytes at a time while it can. */
  private static int afterPlain(byte[] text, int at) {
    while (at + 3 < text.length
        && ((text[at] - ' ') | (text[at + 1] - ' ') | (text[at + 2] - ' ') | (text[at + 3] - ' '))
            >= 0) {
      at += 4;
    }
    while (at < text.length && text[at] > '\r') {
      at++;
    }
    return at;
  }

  /** Whether the source is valid UTF-8. Most are ASCII throughout, and need no decoder. */
  boolean isUtf8(byte[] source) {
    return wideEnds.size == 0
        || !UTF_8
            .newDecoder()
            .decode(ByteBuffer.wrap(source), CharBuffer.allocate(source.length), true)
            .isError();
  }

  Lines lines() {
    return lines;
  }

  Range range(int startByte, int endByte) {
    return lines.range(utf16(startByte), utf16(endByte));
  }

  /** Converts one column of a table in place. */
  void convert(int[] cells, int column, int stride) {
    if (wideEnds.size > 0) {
      for (int i = column; i < cells.length; i += stride) {
        cells[i] = utf16(cells[i]);
      }
    }
  }

  private int utf16(int offset) {
    int found = Arrays.binarySearch(wideEnds.values, 0, wideEnds.size, offset);
    int before = found >= 0 ? found : -found - 2;
    return before < 0 ? offset : offset - surplus.values[before];
  }
}
