package dev.coppice.worker.facts;

import java.util.Arrays;

/**
 * All references of a file and the {@link Op}s that link them, as rows of ints. An expression is
 * its row's index; -1 stands for none, and for a value of which nothing is known.
 *
 * @param lists operand lists, each its length and then its items
 */
public record Exprs(int[] rows, int[] lists) {
  public static final int NONE = -1;

  /** The op, and above it the spaces, {@link #WRITE} and the {@link Mark}s. */
  public static final int HEAD = 0;

  public static final int NAME = 1;
  public static final int FIRST = 2;
  public static final int SECOND = 3;
  public static final int OFFSET = 4;
  public static final int SCOPE = 5;
  public static final int STRIDE = 6;

  public static final int OP_BITS = 5;

  /** Beside the spaces: the reference is assigned to. */
  public static final int WRITE = Space.ANY + 1;

  public static final int MARK_SHIFT = OP_BITS + Space.COUNT + 1;

  /** Names the {@link Op#KEYWORD} that fills the last parameter, as a lambda after a call does. */
  public static final String LAST_PARAMETER = "$last";

  private static final int[] EMPTY = {};

  public int count() {
    return rows.length / STRIDE;
  }

  public Op op(int expr) {
    return Op.of(rows[expr * STRIDE + HEAD] & ((1 << OP_BITS) - 1));
  }

  public int spaces(int expr) {
    return rows[expr * STRIDE + HEAD] >> OP_BITS & Space.ANY;
  }

  public boolean isWrite(int expr) {
    return (rows[expr * STRIDE + HEAD] >> OP_BITS & WRITE) != 0;
  }

  /** Whether there is an expression, and it has this mark. */
  public boolean has(int expr, Mark mark) {
    return expr >= 0 && (rows[expr * STRIDE + HEAD] >>> MARK_SHIFT & mark.bit()) != 0;
  }

  /** Whether there is an expression, and it has this op. */
  public boolean is(int expr, Op op) {
    return expr >= 0 && op(expr) == op;
  }

  public boolean is(int expr, Operation operation) {
    return is(expr, Op.OPERATION) && first(expr) == operation.ordinal();
  }

  /** Which of its language's operations an expression is. */
  public <O extends Enum<O> & Operation> O operation(int expr, Class<O> all) {
    return all.getEnumConstants()[first(expr)];
  }

  /** The call of which a reference is the callee, or -1. */
  public int callOf(int expr) {
    return is(expr, Op.NAME) || is(expr, Op.MEMBER) ? second(expr) : NONE;
  }

  public int name(int expr) {
    return rows[expr * STRIDE + NAME];
  }

  public int first(int expr) {
    return rows[expr * STRIDE + FIRST];
  }

  public int second(int expr) {
    return rows[expr * STRIDE + SECOND];
  }

  /** Where the name stands in the text, or -1 for a hidden reference and for other ops. */
  public int offset(int expr) {
    return rows[expr * STRIDE + OFFSET];
  }

  public int scope(int expr) {
    return rows[expr * STRIDE + SCOPE];
  }

  /** The items of the list that is the second operand. */
  public int[] operands(int expr) {
    return list(second(expr));
  }

  public int[] list(int list) {
    return list < 0 ? EMPTY : Arrays.copyOfRange(lists, list + 1, list + 1 + lists[list]);
  }
}
