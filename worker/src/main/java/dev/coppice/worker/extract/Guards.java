package dev.coppice.worker.extract;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.text.Bytes;

/**
 * Finds the code that is prepared for an import to fail. Tell it of a node before visiting that.
 */
public final class Guards extends Part {
  /** Parts of the conditions that ask whether a file is there, or where the code itself lies. */
  private static final String[] LOOKS = {
    "xists", "xist?", "is_file", "isfile", "isFile", "file?", "eadable", "find_spec", "__DIR__"
  };

  /** Only the start of a long condition is read, as conditions may nest. */
  private static final int READ_BYTES = 200;

  public Guards(Part whole) {
    super(whole);
  }

  public void guard(int node) {
    out.guard(tree.start(node), tree.end(node));
  }

  /** Guards a statement that asks whether something exists, and the rest of its function. */
  public void branch(int statement, int condition) {
    if (mentions(condition, LOOKS)) {
      int function = out.enclosingFunction();
      int end = function == NONE ? NONE : out.get(function, Decls.END);
      out.guard(tree.start(statement), Math.max(tree.end(statement), end));
    }
  }

  /** Whether one of some ASCII texts stands in a node. */
  public boolean mentions(int node, String... texts) {
    byte[] source = out.source();
    int end = Math.min(source.length, Math.min(tree.end(node), tree.start(node) + READ_BYTES));
    for (int at = Math.max(0, tree.start(node)); at < end; at++) {
      for (String text : texts) {
        if (source[at] == text.charAt(0) && Bytes.reads(source, at, text)) {
          return true;
        }
      }
    }
    return false;
  }
}
