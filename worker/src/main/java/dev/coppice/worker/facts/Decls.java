package dev.coppice.worker.facts;

/**
 * All declarations and scopes of a file, locals too, as rows of ints. A declaration is its row's
 * index, and comes after its scope. Offsets are in UTF-16 units; -1 stands for none.
 */
public record Decls(int[] rows) {
  public static final int FILE = 0;

  public static final int NAME = 0;
  public static final int KIND = 1;
  public static final int FLAGS = 2;
  public static final int SCOPE = 3;
  public static final int NAME_AT = 4;
  public static final int START = 5;
  public static final int HEAD_END = 6;
  public static final int END = 7;
  public static final int TYPE = 8;
  public static final int VALUE = 9;
  public static final int SUPERTYPES = 10;
  public static final int CONTEXT = 11;
  public static final int MARKS = 12;
  public static final int STRIDE = 13;

  public int count() {
    return rows.length / STRIDE;
  }

  public int name(int decl) {
    return rows[decl * STRIDE + NAME];
  }

  public Kind kind(int decl) {
    return Kind.of(rows[decl * STRIDE + KIND]);
  }

  /** Whether it has any of these {@link Flag}s or {@link Space}s. */
  public boolean has(int decl, int bits) {
    return (rows[decl * STRIDE + FLAGS] & bits) != 0;
  }

  public boolean has(int decl, Mark mark) {
    return (rows[decl * STRIDE + MARKS] & mark.bit()) != 0;
  }

  public int scope(int decl) {
    return rows[decl * STRIDE + SCOPE];
  }

  public int nameAt(int decl) {
    return rows[decl * STRIDE + NAME_AT];
  }

  public int start(int decl) {
    return rows[decl * STRIDE + START];
  }

  /** Where its signature ends and its body begins. */
  public int headEnd(int decl) {
    int headEnd = rows[decl * STRIDE + HEAD_END];
    return headEnd < 0 ? end(decl) : headEnd;
  }

  public int end(int decl) {
    return rows[decl * STRIDE + END];
  }

  /** The expression of its written type. */
  public int type(int decl) {
    return rows[decl * STRIDE + TYPE];
  }

  /** The expression of its initializer. */
  public int value(int decl) {
    return rows[decl * STRIDE + VALUE];
  }

  /** The list of its supertypes or bounds. */
  public int supertypes(int decl) {
    return rows[decl * STRIDE + SUPERTYPES];
  }

  /**
   * For a lambda, the expression of what is expected where it stands, which types its parameters.
   */
  public int context(int decl) {
    return rows[decl * STRIDE + CONTEXT];
  }
}
