package dev.coppice.worker.extract.go;

import dev.coppice.worker.extract.UnclosedBrackets;

/** Parses a file with errors again, with its brackets closed and newer syntax disguised. */
final class GoRepairs extends UnclosedBrackets {

  @Override
  protected int afterToken(int at) {
    if (reads(at, "new(") && isValue(at + "new(".length())) {
      text[at] = 'N'; // The grammar allows it only a type, and any other function a value.
    }
    return text[at] == '`' ? find(at + 1, "`") + 1 : super.afterToken(at);
  }

  @Override
  protected boolean startsAfresh(int at, int indent) {
    return indent == 0
        && (reads(at, "func ") || reads(at, "type ") || reads(at, "var ") || reads(at, "const "));
  }

  /** Whether an argument starts as a literal or a call does. */
  private boolean isValue(int start) {
    int at = start;
    while (at < text.length
        && (text[at] == '.' || text[at] == '_' || Character.isLetter(text[at]))) {
      at++;
    }
    if (at == start) {
      return reads(at, "\"") || (at < text.length && Character.isDigit(text[at]));
    }
    return (reads(at, "(") && !reads(start, "func("))
        || (reads(at, "{") && !reads(start, "struct{") && !reads(start, "interface{"));
  }
}
