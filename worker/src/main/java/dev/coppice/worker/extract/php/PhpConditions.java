package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;

/** Branches, in which {@code instanceof} tells more of a variable. */
final class PhpConditions extends Part {
  private static final int MAX_DEPTH = 8;

  private final PhpExtractor php;

  /** The type that each test names, by its node. */
  private final ScopedNames tested = new ScopedNames();

  private int tests;

  PhpConditions(PhpExtractor php) {
    super(php);
    this.php = php;
  }

  int binary(int node) {
    int left = tree.child(node, "left");
    int right = tree.child(node, "right");
    int before = tests;
    int value = visit(left);
    switch (tree.kind(tree.child(node, "operator"))) {
      case "instanceof" -> {
        tested.put(node, NONE, php.className(right));
        tests++;
      }
      case "&&", "and" -> where(tests > before ? left : NONE, true, right);
      case "||", "or" -> where(tests > before ? left : NONE, false, right);
      case "??" -> {
        return out.first(value, visit(right));
      }
      default -> visit(right);
    }
    return NONE;
  }

  /** An {@code if}, an {@code elseif}, a {@code while} or a ternary. */
  int branch(int node) {
    int condition = tree.child(node, "condition");
    int body = tree.child(node, "body");
    int before = tests;
    int value = visit(condition);
    int test = tests > before ? condition : NONE;
    value = body == NONE ? value : where(test, true, body);
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(node, each)) {
      if (each != condition && each != body) {
        value = out.first(value, where(test, false, each));
      }
    }
    if (test != NONE && leaves(body)) {
      narrow(test, false, tree.end(node), 0);
    }
    return value;
  }

  int matchArm(int node) {
    int conditions = tree.firstNamed(node);
    walk(conditions);
    return where(tree.firstNamed(conditions), true, tree.child(node, "return_expression"));
  }

  int switchCase(int node) {
    int outer = enterBlock(node);
    int condition = tree.firstNamed(node);
    visit(condition);
    narrow(condition, true, tree.end(condition), 0);
    for (int each = tree.nextNamed(node, condition);
        each != NONE;
        each = tree.nextNamed(node, each)) {
      visit(each);
    }
    out.enter(outer);
    return NONE;
  }

  /** Takes a condition that was visited as true from here on. */
  void asserted(int condition) {
    narrow(condition, true, tree.end(condition), 0);
  }

  private int where(int condition, boolean holds, int node) {
    if (condition == NONE) {
      return visit(node);
    }
    int outer = enterBlock(node);
    narrow(condition, holds, tree.start(node), 0);
    int value = visit(node);
    out.enter(outer);
    return value;
  }

  private void narrow(int node, boolean holds, int from, int depth) {
    if (depth > MAX_DEPTH || node == NONE) {
      return;
    }
    int first = tree.firstNamed(node);
    if (tree.is(node, "parenthesized_expression")) {
      narrow(first, holds, from, depth + 1);
    } else if (tree.is(node, "unary_op_expression") && tree.has(node, "!")) {
      narrow(first, !holds, from, depth + 1);
    } else if (tree.is(node, "binary_expression")) {
      int type = tested.get(node, NONE);
      if (type != NONE && holds && tree.is(first, "variable_name")) {
        php.variables.narrow(name(php.variableName(first)), from, out.instance(type));
      } else if (tree.has(node, holds ? "&&" : "||") || tree.has(node, holds ? "and" : "or")) {
        narrow(first, holds, from, depth + 1);
        narrow(tree.child(node, "right"), holds, from, depth + 1);
      }
    }
  }

  private boolean leaves(int body) {
    int last = tree.is(body, "compound_statement") ? tree.lastNamed(body) : body;
    return switch (tree.kind(last)) {
      case "return_statement", "continue_statement", "break_statement", "exit_statement" -> true;
      default -> tree.is(tree.firstNamed(last), "throw_expression");
    };
  }
}
