package dev.coppice.worker.syntax;

import dev.coppice.worker.text.Abridgement;

/**
 * A syntax tree as one int array in preorder, anonymous tokens included. A node is an int: its
 * offset in that array, so nodes compare in source order. Every accessor takes {@link #NONE} and
 * then gives {@code NONE}, false or an empty string, which lets extractors chain calls over broken
 * code.
 */
public final class FlatTree {
  public static final int NONE = -1;
  public static final int ROOT = 0;

  /** A node is: its kind, with its field in the high 16 bits; start; end; the node after it. */
  static final int STRIDE = 4;

  static final int START = 1;
  static final int END = 2;
  static final int AFTER = 3;

  /** The two bits above the field: a node has an earlier sibling; it has no later one. */
  private static final int FOLLOWS = 1 << 30;

  private static final int LAST = FOLLOWS << 1;

  /**
   * A grammar's names, by id; all are interned.
   *
   * @param kinds has an entry for error nodes too
   * @param fields has the empty string at 0
   * @param significant whether a kind is named and is no comment
   */
  record Vocabulary(String[] kinds, String[] fields, boolean[] significant) {}

  private final int[] nodes;
  private final String[] kinds;
  private final String[] fields;
  private final boolean[] significant;

  /** Made when a parent is first asked for, which most extractors never do. */
  private int[] parents = {};

  FlatTree(int[] nodes, Vocabulary vocabulary) {
    this.nodes = nodes;
    this.kinds = vocabulary.kinds();
    this.fields = vocabulary.fields();
    this.significant = vocabulary.significant();
    markLastChildren(nodes);
  }

  /** A node is a last child if an earlier node, which must be its ancestor, ends where it does. */
  private static void markLastChildren(int[] nodes) {
    int end = nodes[ROOT + AFTER];
    for (int node = ROOT; node < end; node += STRIDE) {
      int after = nodes[node + AFTER];
      if (after == end) {
        nodes[node] |= LAST;
      } else {
        nodes[node] |= (nodes[after] & FOLLOWS) << 1; // A branch would often be mispredicted.
        nodes[after] |= FOLLOWS;
      }
    }
  }

  /** The grammar's name for the node, such as {@code "identifier"}, "{" or "ERROR". */
  public String kind(int node) {
    return node < 0 ? "" : kinds[nodes[node] & 0xffff];
  }

  @SuppressWarnings("ReferenceEquality") // Kinds are interned, as literals are.
  public boolean is(int node, String kindLiteral) {
    return kind(node) == kindLiteral;
  }

  /** The field that the node fills in its parent, or the empty string. */
  public String field(int node) {
    return node < 0 ? "" : fields[(nodes[node] & (FOLLOWS - 1)) >>> 16];
  }

  @SuppressWarnings("ReferenceEquality") // Fields are interned, as literals are.
  public boolean fills(int node, String fieldLiteral) {
    return field(node) == fieldLiteral;
  }

  /** Whether the node is neither punctuation, a keyword nor a comment. */
  public boolean isNamed(int node) {
    return node >= 0 && significant[nodes[node] & 0xffff];
  }

  /** The node's first byte. */
  public int start(int node) {
    return node < 0 ? 0 : nodes[node + START];
  }

  /** The byte after the node. A token that the parser made up is empty. */
  public int end(int node) {
    return node < 0 ? 0 : nodes[node + END];
  }

  /** The first child, be it a token or a comment. */
  public int first(int parent) {
    return parent < 0 ? NONE : inside(parent, parent + STRIDE);
  }

  /** The next sibling, be it a token or a comment. */
  public int next(int node) {
    return node < 0 || (nodes[node] & LAST) != 0 ? NONE : nodes[node + AFTER];
  }

  public int parent(int node) {
    if (parents.length == 0) {
      parents = new int[nodes[ROOT + AFTER] / STRIDE];
      for (int each = ROOT; each != NONE; each = nextDescendant(ROOT, each)) {
        for (int child = first(each); child != NONE; child = next(child)) {
          parents[child / STRIDE] = each;
        }
      }
    }
    return node <= ROOT ? NONE : parents[node / STRIDE];
  }

  public int firstNamed(int parent) {
    return namedFrom(first(parent));
  }

  public int nextNamed(int node) {
    return namedFrom(next(node));
  }

  public int lastNamed(int parent) {
    int last = NONE;
    int end = parent < 0 ? 0 : nodes[parent + AFTER];
    for (int child = parent + STRIDE; child < end; child = nodes[child + AFTER]) {
      last = isNamed(child) ? child : last;
    }
    return last;
  }

  /** The first child in the given field. */
  public int child(int parent, String fieldLiteral) {
    int end = parent < 0 ? 0 : nodes[parent + AFTER];
    for (int child = parent + STRIDE; child < end; child = nodes[child + AFTER]) {
      if (fills(child, fieldLiteral)) {
        return child;
      }
    }
    return NONE;
  }

  /** The first child of the given kind. */
  public int childOfKind(int parent, String kindLiteral) {
    int end = parent < 0 ? 0 : nodes[parent + AFTER];
    for (int child = parent + STRIDE; child < end; child = nodes[child + AFTER]) {
      if (is(child, kindLiteral)) {
        return child;
      }
    }
    return NONE;
  }

  public boolean has(int parent, String kindLiteral) {
    return childOfKind(parent, kindLiteral) != NONE;
  }

  /** The node after {@code node} in preorder, while that is inside {@code ancestor}. */
  public int nextDescendant(int ancestor, int node) {
    return node < 0 ? NONE : inside(ancestor, node + STRIDE);
  }

  /** Whether the parser had to skip something, or to make up a sign. Looks at every node. */
  public boolean hasErrors() {
    int end = nodes[ROOT + AFTER];
    for (int node = ROOT; node < end; node += STRIDE) {
      if (is(node, "ERROR") || (nodes[node + START] == nodes[node + END] && !isNamed(node))) {
        return true;
      }
    }
    return false;
  }

  /** Moves all offsets past the end of a source back to it, for a text that had more appended. */
  public FlatTree cutAt(int length) {
    for (int node = ROOT; node != NONE; node = nextDescendant(ROOT, node)) {
      nodes[node + START] = Math.min(nodes[node + START], length);
      nodes[node + END] = Math.min(nodes[node + END], length);
    }
    return this;
  }

  /** Moves all offsets back, for a text that had some bytes put before it. */
  public FlatTree shiftedBack(int count) {
    for (int node = ROOT; node != NONE; node = nextDescendant(ROOT, node)) {
      nodes[node + START] = Math.max(nodes[node + START] - count, 0);
      nodes[node + END] = Math.max(nodes[node + END] - count, 0);
    }
    return this;
  }

  /** Moves all offsets from an abridged text to its source. An empty node stays empty. */
  FlatTree inSourceOf(Abridgement text) {
    for (int node = ROOT, after = nodes[ROOT + AFTER]; node < after; node += STRIDE) {
      int end = text.endInSource(nodes[node + END]);
      nodes[node + START] = Math.min(text.startInSource(nodes[node + START]), end);
      nodes[node + END] = end;
    }
    return this;
  }

  private int namedFrom(int node) {
    while (node != NONE) {
      int head = nodes[node];
      if (significant[head & 0xffff]) {
        return node;
      }
      node = (head & LAST) != 0 ? NONE : nodes[node + AFTER];
    }
    return NONE;
  }

  private int inside(int ancestor, int node) {
    return node < nodes[ancestor + AFTER] ? node : NONE;
  }
}
