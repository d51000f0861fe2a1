package dev.coppice.worker.extract.ruby;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;

/** Takes out a half-typed dot, which would make a method of a keyword that an end belongs to. */
final class RubyRepairs extends SourceRepairs {
  private static final String[] BLOCK_KEYWORDS =
      "begin case class def end if module unless until while".split(" ");

  RubyRepairs() {
    super(Lexicon.RUBY);
  }

  /** The grammar takes a surplus {@code end} at the top for a name, and sees no error. */
  @Override
  protected boolean isBroken(FlatTree tree, byte[] source) {
    int last = tree.lastNamed(FlatTree.ROOT);
    boolean surplus =
        tree.end(last) - tree.start(last) == 3 && Bytes.reads(source, tree.start(last), "end");
    return surplus || tree.hasErrors();
  }

  @Override
  protected void rewrite() {
    if (isDanglingDot(BLOCK_KEYWORDS)) {
      blank(start, end);
    }
  }
}
