package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonForms;
import dev.coppice.worker.facts.Space;
import java.util.Arrays;

/**
 * What a condition says of the names that it tests. Whether a call is a type test is left to the
 * server. A name is narrowed by a declaration; an attribute such as {@code self.node} has none, so
 * it is known again by its text.
 */
final class PythonNarrowing extends Part {
  static final int MAX_DEPTH = 16;
  private static final int REMEMBERED = 32;

  private final PythonExtractor python;

  /** The latest calls that may be type tests, in a ring: each node, and its expression. */
  private final int[] callNodes = new int[REMEMBERED];

  private final int[] callExprs = new int[REMEMBERED];
  private int calls;

  /** The narrowed attributes, as a stack: each node, and its value. */
  private final int[] pathNodes = new int[REMEMBERED];

  private final int[] pathValues = new int[REMEMBERED];
  private int paths;

  PythonNarrowing(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  void noteCall(int node, int call) {
    callNodes[calls % REMEMBERED] = node;
    callExprs[calls++ % REMEMBERED] = call;
  }

  /** Returns what {@link #release} takes to end the narrowings of attributes made from now on. */
  int mark() {
    return paths;
  }

  void release(int mark) {
    paths = mark;
  }

  /** An assignment to an attribute ends its narrowing. */
  void assigned(int target, int value) {
    int known = find(target);
    if (known != NONE) {
      pathValues[known] = value;
    }
  }

  /** Visits an expression whose type matters. */
  int visitNarrowed(int node) {
    int value = visit(node);
    int known = paths == 0 ? NONE : find(node);
    return known == NONE ? value : out.first(pathValues[known], value);
  }

  /** Narrows the current scope, from a byte on, by the outcome of a condition that was visited. */
  void assume(int condition, boolean outcome, int from) {
    assume(condition, outcome, from, 0);
  }

  /** {@code a and b}, {@code a or b}. */
  int shortCircuit(int node) {
    int left = tree.firstNamed(node);
    int leftValue = visit(left);
    boolean and = tree.has(node, "and");
    int rightValue = visitAssuming(tree.child(node, "right"), left, and);
    return and ? rightValue : python.either(leftValue, rightValue);
  }

  /** {@code a if test else b}. */
  int conditional(int node) {
    int chosen = tree.firstNamed(node);
    int test = tree.nextNamed(node, chosen);
    visit(test);
    return python.either(
        visitAssuming(chosen, test, true), visitAssuming(tree.nextNamed(node, test), test, false));
  }

  /** Visits code in a block of its own, in which a visited condition has the given outcome. */
  int visitAssuming(int node, int condition, boolean outcome) {
    if (node == NONE) {
      return NONE;
    }
    int outer = enterBlock(node);
    int mark = mark();
    assume(condition, outcome, tree.start(node));
    int value = visitNarrowed(node);
    release(mark);
    out.enter(outer);
    return value;
  }

  /** Gives a name or an attribute a better value in the current scope, from a byte on. */
  void narrow(int subject, int value, int from) {
    if (tree.is(subject, "identifier")) {
      int flags = Space.VALUE | Flag.AFTER_END;
      out.value(out.declare(Kind.NARROWING, name(subject), flags, from, from, from), value);
    } else if (paths < REMEMBERED) {
      pathNodes[paths] = subject;
      pathValues[paths++] = value;
    }
  }

  private void assume(int condition, boolean outcome, int from, int depth) {
    int first = tree.firstNamed(condition);
    switch (depth < MAX_DEPTH ? tree.kind(condition) : "") {
      case "not_operator" -> assume(first, !outcome, from, depth + 1);
      case "parenthesized_expression" -> assume(first, outcome, from, depth + 1);
      case "boolean_operator" -> {
        if (tree.has(condition, outcome ? "and" : "or")) {
          assume(first, outcome, from, depth + 1);
          assume(tree.lastNamed(condition), outcome, from, depth + 1);
        }
      }
      case "call" -> test(condition, outcome, from);
      default -> {}
    }
  }

  private void test(int call, boolean outcome, int from) {
    int subject = tree.firstNamed(tree.child(call, "arguments"));
    if (tree.is(subject, "parenthesized_expression")) {
      subject = tree.firstNamed(subject);
    }
    if (tree.is(subject, "named_expression")) {
      subject = tree.first(subject);
    }
    boolean nameable =
        tree.is(subject, "identifier")
            || tree.is(subject, "attribute")
            || tree.is(subject, "subscript");
    for (int i = 0; nameable && i < REMEMBERED; i++) {
      if (callNodes[i] == call) {
        narrow(
            subject,
            out.special(outcome ? PythonForms.PASSED : PythonForms.FAILED, callExprs[i]),
            from);
      }
    }
  }

  private int find(int node) {
    byte[] source = out.source();
    int length = tree.end(node) - tree.start(node);
    for (int i = paths - 1; i >= 0; i--) {
      int start = tree.start(pathNodes[i]);
      if (tree.end(pathNodes[i]) - start == length
          && Arrays.equals(
              source, start, start + length, source, tree.start(node), tree.end(node))) {
        return i;
      }
    }
    return NONE;
  }
}
