package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Conditions;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;

/** Python's conditions. Any call may be a type test, which only the server can tell. */
final class PythonConditions extends Conditions {
  PythonConditions(PythonExtractor python) {
    super(python, true);
  }

  @Override
  protected Role roleOf(int node) {
    return switch (tree.kind(node)) {
      case "not_operator" -> Role.NOT;
      case "parenthesized_expression" -> Role.PARENTHESES;
      case "boolean_operator" -> tree.has(node, "and") ? Role.AND : Role.OR;
      default -> Role.ATOM;
    };
  }

  @Override
  protected Test shownBy(int atom, int value) {
    int subject = tree.firstNamed(tree.child(atom, "arguments"));
    subject = roleOf(subject) == Role.PARENTHESES ? tree.firstNamed(subject) : subject;
    subject = tree.is(subject, "named_expression") ? tree.first(subject) : subject;
    return out.op(value) == Op.CALL && isSubject(subject)
        ? is(subject, out.operation(PythonOperation.TESTED, value))
        : Test.NOTHING;
  }

  @Override
  protected boolean leaves(int block) {
    return switch (tree.kind(tree.lastNamed(block))) {
      case "return_statement", "raise_statement", "continue_statement", "break_statement" -> true;
      default -> false;
    };
  }

  @Override
  protected int valueOf(Role connective, int left, int right) {
    return connective == Role.NOT
        ? out.literal("bool")
        : out.either(connective == Role.OR ? left : NONE, right);
  }

  /** What a branch assigns holds only in it. */
  @Override
  protected int visitAs(int node, int wanted) {
    return tree.is(node, "block") || tree.is(node, "else_clause") ? visitBlock(node) : visit(node);
  }

  private boolean isSubject(int node) {
    return tree.is(node, "identifier") || tree.is(node, "attribute") || tree.is(node, "subscript");
  }
}
