package dev.coppice.worker.extract;

import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;

/**
 * Walks one file's tree and tells a {@link FactsBuilder} what it finds. A language gives the
 * meaning of its nodes in {@link #visitNode}; a node that it does not know, an error node too, is
 * walked through. A language that needs several classes has the others extend {@link Part}.
 */
public abstract class Extractor extends Part {
  /** Syntax below this depth is passed over, and the file counts as truncated. */
  public static final int MAX_DEPTH = 10_000;

  private int depth;

  protected Extractor(FlatTree tree, FactsBuilder out) {
    super(tree, out);
  }

  public final FlatTree tree() {
    return tree;
  }

  public void extract() {
    visitChildren(FlatTree.ROOT);
  }

  @Override
  public final int visit(int node) {
    if (node < 0 || depth >= MAX_DEPTH) {
      return node < 0 ? NONE : out.truncate();
    }
    depth++;
    int value = visitNode(node);
    depth--;
    return value;
  }

  /** Whether a node can be folded though no bracket opens it. */
  public boolean folds(int node) {
    return false;
  }

  /** Records what the node declares and refers to, and returns its expression or {@link #NONE}. */
  protected abstract int visitNode(int node);

  /** The {@link Space}s that a declaration of this kind is in, unless its flags name some. */
  @Override
  public int spacesOf(Kind kind) {
    return switch (kind) {
      case TYPE_PARAMETER, TYPE_ALIAS, INTERFACE -> Space.TYPE;
      case CLASS, STRUCT, ENUM, NAMESPACE, MODULE -> Space.TYPE | Space.VALUE | Space.CALLABLE;
      case ALIAS, WILDCARD, MACRO -> Space.ANY;
      default -> Space.VALUE | Space.CALLABLE;
    };
  }
}
