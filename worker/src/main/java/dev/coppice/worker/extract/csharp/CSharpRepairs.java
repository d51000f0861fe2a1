package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;

/** Parses a file without its directives, and rewrites syntax that is newer than the grammar. */
final class CSharpRepairs extends SourceRepairs {
  private static final String[] TYPE_KEYWORDS = {"class", "struct", "interface"};
  private static final String[] BEFORE_VALUE = {"=", "(", ",", ":", "=>", "??", " ?", " return"};

  private boolean inTypeHead;

  CSharpRepairs() {
    super(Lexicon.C_SHARP);
  }

  FlatTree parse(Parser parser, byte[] source) {
    return parse(parser, Grammar.C_SHARP, Conditionals.flatten(source));
  }

  @Override
  protected void rewrite() {
    if (isAny(start, TYPE_KEYWORDS)) {
      inTypeHead |= !follows(":") && !follows(",");
    } else if (inTypeHead && is(";") && end < text.length && Bytes.isSpace(text[end])) {
      write(start, "{}"); // class Marker;
    } else if (reads(start, "[]") && startsValue()) {
      write(start, "\"\""); // int[] none = [];
      end++;
    } else if (is("params") && reads(afterName(next()), "<")) {
      blank(start, end); // params List<int> all
    }
    inTypeHead &= !is("{") && !is(";");
  }

  private boolean startsValue() {
    for (String code : BEFORE_VALUE) {
      if (follows(code)) {
        return true;
      }
    }
    return false;
  }
}
