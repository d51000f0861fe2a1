package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.Conditions;
import java.util.ArrayList;
import java.util.List;

/** PHP's conditions, in which {@code instanceof} tells more of a variable or a property. */
final class PhpConditions extends Conditions {
  PhpConditions(PhpExtractor php) {
    super(php, true);
  }

  @Override
  protected Role roleOf(int node) {
    return switch (tree.is(node, "binary_expression") ? operator(node) : tree.kind(node)) {
      case "&&", "and" -> Role.AND;
      case "||", "or" -> Role.OR;
      case "parenthesized_expression" -> Role.PARENTHESES;
      case "unary_op_expression" -> tree.has(node, "!") ? Role.NOT : Role.ATOM;
      default -> Role.ATOM;
    };
  }

  @Override
  protected Test shownBy(int atom, int value) {
    return tree.is(atom, "binary_expression") && operator(atom).equals("instanceof")
        ? is(tree.firstNamed(atom), out.instance(valueAt(tree.child(atom, "right"))))
        : Test.NOTHING;
  }

  @Override
  protected boolean leaves(int body) {
    boolean block = tree.is(body, "compound_statement") || tree.is(body, "colon_block");
    int last = block ? tree.lastNamed(body) : body;
    return switch (tree.kind(last)) {
      case "return_statement", "continue_statement", "break_statement", "exit_statement" -> true;
      default -> tree.is(tree.firstNamed(last), "throw_expression");
    };
  }

  boolean isLogical(int binary) {
    return roleOf(binary) != Role.ATOM;
  }

  String operator(int binary) {
    return tree.kind(tree.child(binary, "operator"));
  }

  /** Visits a block, or a {@code case} whose label is a test, as in {@code switch (true)}. */
  int block(int node) {
    int outer = enterBlock(node);
    int mark = mark();
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.fills(each, "value")) {
        assume(test(each), true, tree.end(each));
      } else {
        visit(each);
      }
    }
    release(mark, node);
    out.enter(outer);
    return NONE;
  }

  int matchArm(int node) {
    int labels = tree.firstNamed(node);
    List<Test> tests = new ArrayList<>();
    for (int each = tree.firstNamed(labels); each != NONE; each = tree.nextNamed(each)) {
      tests.add(test(each));
    }
    return under(anyOf(tests), true, tree.child(node, "return_expression"), NONE);
  }
}
