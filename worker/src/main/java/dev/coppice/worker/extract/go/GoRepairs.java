package dev.coppice.worker.extract.go;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;

/** Makes an ordinary call of {@code new(value)}, as the grammar allows {@code new} only a type. */
final class GoRepairs extends SourceRepairs {
  private static final String[] TYPE_KEYWORDS = {"func", "struct", "interface"};

  GoRepairs() {
    super(Lexicon.GO);
  }

  @Override
  protected void rewrite() {
    if (reads(start, "new(") && isValue(end + 1)) {
      write(start, "N");
    }
  }

  /** Whether an argument starts as a literal or a call does. */
  private boolean isValue(int at) {
    int nameEnd = afterName(at);
    if (nameEnd == at || Bytes.isDigit(text[at])) {
      return nameEnd > at || reads(at, "\"");
    }
    return (reads(nameEnd, "(") || reads(nameEnd, "{")) && !isAny(at, TYPE_KEYWORDS);
  }
}
