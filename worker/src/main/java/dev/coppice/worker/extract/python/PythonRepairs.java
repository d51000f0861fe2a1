package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.UnclosedBrackets;
import java.util.Arrays;

/** Parses a file with errors again, with its brackets closed. */
final class PythonRepairs extends UnclosedBrackets {
  private static final String[] STATEMENTS = {
    "def ",
    "async def ",
    "class ",
    "import ",
    "return ",
    "raise ",
    "try:",
    "while ",
    "with ",
    "elif "
  };

  @Override
  protected int afterComment(int at) {
    return text[at] == '#' ? find(at, "\n") : at;
  }

  @Override
  protected int afterToken(int at) {
    return switch (text[at]) {
      case '"' -> afterString(at, reads(at, "\"\"\"") ? "\"\"\"" : "\"");
      case '\'' -> afterString(at, reads(at, "'''") ? "'''" : "'");
      default -> at + 1;
    };
  }

  @Override
  protected boolean startsAfresh(int at, int indent) {
    for (String statement : STATEMENTS) {
      if (reads(at, statement)) {
        return true;
      }
    }
    return false;
  }

  /** The next line needs its line break and its indentation, so there may be no room to close. */
  @Override
  protected void close(int opener, byte closer, int gapStart, int gapEnd) {
    int lineBreak = gapEnd - 1;
    while (lineBreak > gapStart && text[lineBreak] != '\n') {
      lineBreak--;
    }
    Arrays.fill(text, gapStart, Math.max(gapStart, lineBreak), (byte) ' ');
    if (isInHeader(opener) && opener < lineBreak - 2) {
      // Without its colon, a header would take the next one's.
      text[lineBreak - 2] = closer;
      text[lineBreak - 1] = ':';
    } else if (lineBreak > gapStart) {
      text[gapStart] = closer;
    } else {
      text[opener] = (byte) (opener + 1 < gapStart ? ',' : ' ');
    }
  }

  private boolean isInHeader(int opener) {
    int name = opener;
    while (name > 0 && (text[name - 1] == '_' || Character.isLetterOrDigit(text[name - 1]))) {
      name--;
    }
    return name >= "def ".length()
        && (reads(name - "def ".length(), "def ")
            || (name >= "class ".length() && reads(name - "class ".length(), "class ")));
  }
}
