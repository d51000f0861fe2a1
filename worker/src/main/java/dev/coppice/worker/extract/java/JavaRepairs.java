package dev.coppice.worker.extract.java;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;

/** Rewrites the two valid forms that the grammar rejects. */
final class JavaRepairs extends SourceRepairs {
  private boolean inPattern;

  private JavaRepairs() {
    super(Lexicon.JAVA);
  }

  static FlatTree parse(Parser parser, byte[] source) {
    return new JavaRepairs().parse(parser, Grammar.JAVA, source);
  }

  static boolean isEllipsis(byte[] source, int at) {
    return Bytes.reads(source, at, "...");
  }

  @Override
  protected void rewrite() {
    if (is("case") || is("instanceof")) {
      inPattern = true;
    } else if (is("new") || is("when") || ";:&|-{".indexOf(text[start]) >= 0) {
      inPattern = false;
    } else if (inPattern && !follows(".") && namesRecord()) {
      joinName(start, afterName(start)); // case Shape.Dot(int x)
    } else if (follows("@") && reads(next(), "...")) {
      write(next(), "[ ]"); // Object @Nullable ... rest
    }
  }

  private boolean namesRecord() {
    int nameEnd = Bytes.isWordByte(text[start]) ? afterName(start) : start;
    return nameEnd > start
        && reads(nameEnd, "(")
        && Character.isUpperCase(text[Bytes.wordStart(text, nameEnd)]);
  }
}
