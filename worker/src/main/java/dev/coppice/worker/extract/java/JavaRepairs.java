package dev.coppice.worker.extract.java;

import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;

/**
 * The grammar rejects an annotation before the dots of a variadic parameter, as in {@code
 * Object @Nullable ... rest}, and loses the parameter. Such a file is parsed again with the dots
 * read as the brackets of an array, which it accepts there; every byte keeps its place.
 */
final class JavaRepairs {
  private JavaRepairs() {}

  static FlatTree parse(Parser parser, byte[] source) {
    FlatTree tree = parser.parse(Grammar.JAVA, source);
    byte[] repaired = source;
    if (tree.hasErrors()) {
      for (int at = 0; at + 2 < source.length; at++) {
        if (isEllipsis(source, at) && followsAnnotation(source, at)) {
          repaired = repaired == source ? source.clone() : repaired;
          repaired[at] = '[';
          repaired[at + 1] = ' ';
          repaired[at + 2] = ']';
        }
      }
    }
    return repaired == source ? tree : parser.parse(Grammar.JAVA, repaired);
  }

  static boolean isEllipsis(byte[] source, int at) {
    return at >= 0 && source[at] == '.' && source[at + 1] == '.' && source[at + 2] == '.';
  }

  private static boolean followsAnnotation(byte[] source, int dots) {
    int at = dots - 1;
    while (at > 0 && source[at] == ' ') {
      at--;
    }
    while (at > 0 && Character.isJavaIdentifierPart(source[at] & 0x7f)) {
      at--;
    }
    return at > 0 && source[at] == '@';
  }
}
