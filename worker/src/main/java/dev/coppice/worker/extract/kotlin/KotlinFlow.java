package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.Conditions;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;

/** Kotlin's branches and loops, and the smart casts that their type tests allow. */
final class KotlinFlow extends Conditions {
  private final KotlinExtractor kotlin;

  /** The function in which {@code this} was narrowed last. A lambda in it may have another. */
  private int narrowsThis = NONE;

  KotlinFlow(KotlinExtractor kotlin) {
    super(kotlin, false);
    this.kotlin = kotlin;
  }

  /** Visits a branch, a loop or a test; any other node may be a declaration. */
  int visitFlow(int node) {
    int mark = mark();
    int value =
        switch (tree.kind(node)) {
          case "statements" -> visitChildren(node);
          case "control_structure_body", "finally_block" -> visitBlock(node);
          case "if_expression", "while_statement" ->
              branch(node, tree.firstNamed(node), tree.nextNamed(tree.firstNamed(node)), NONE);
          case "conjunction_expression", "disjunction_expression" -> logical(node, NONE);
          case "check_expression" -> check(node);
          case "as_expression" -> cast(node);
          case "when_expression" -> when(node);
          case "for_statement" -> loop(node);
          case "do_while_statement" -> repetition(node);
          case "try_expression" -> attempt(node);
          case "catch_block" -> handler(node);
          case "jump_expression" -> jump(node);
          default -> kotlin.declarations.visitDeclaration(node);
        };
    if (!outlasts(node)) {
      release(mark, node);
    }
    return value;
  }

  /** The value of a {@code this} without a label. */
  int self(int node) {
    boolean narrowed = narrowsThis != NONE && narrowsThis == out.enclosingFunction();
    return narrowed ? read(node, out.self()) : note(node, out.self());
  }

  @Override
  protected Role roleOf(int node) {
    return switch (tree.kind(node)) {
      case "conjunction_expression" -> Role.AND;
      case "disjunction_expression" -> Role.OR;
      case "parenthesized_expression" ->
          tree.firstNamed(node) == tree.lastNamed(node) ? Role.PARENTHESES : Role.ATOM;
      case "prefix_expression" -> roleOfPrefix(node, tree.firstNamed(node));
      default -> Role.ATOM;
    };
  }

  /** The grammar reads {@code !a && b} as {@code !(a && b)}, so only parentheses are negated. */
  private Role roleOfPrefix(int node, int operand) {
    if (operand == NONE || !tree.is(tree.first(node), "!")) {
      return Role.ATOM;
    }
    if (tree.is(operand, "parenthesized_expression")) {
      return Role.NOT;
    }
    return tree.is(tree.firstNamed(operand), "parenthesized_expression")
        ? Role.ATOM
        : Role.PARENTHESES;
  }

  @Override
  protected Test shownBy(int atom, int value) {
    return tree.is(atom, "check_expression") && kotlin.isType(tree.lastNamed(atom))
        ? typeTest(atom, tree.firstNamed(atom), valueAt(tree.lastNamed(atom)))
        : Test.NOTHING;
  }

  /** The standard {@code error} always throws. */
  @Override
  protected boolean leaves(int body) {
    int last = tree.lastNamed(body);
    last = tree.is(last, "statements") ? tree.lastNamed(last) : last;
    return tree.is(last, "jump_expression")
        || (tree.is(last, "call_expression") && reads(tree.first(last), "error"));
  }

  @Override
  protected int valueOf(Role connective, int left, int right) {
    return out.literal("Boolean");
  }

  /** Bare names reach the members of a narrowed {@code this}, so it needs a declaration. */
  @Override
  protected int declareAssumed(int subject, int value, int from) {
    if (!reads(subject, JvmFacts.THIS)) {
      return NONE;
    }
    narrowsThis = out.enclosingFunction();
    int narrowing = out.declareAt(Kind.NARROWING, name(subject), Space.VALUE, from);
    out.value(narrowing, value);
    return narrowing;
  }

  /** Whether what a cast or an early exit in a node shows still holds after that node. */
  private boolean outlasts(int node) {
    return switch (tree.kind(node)) {
      case "if_expression", "as_expression" -> true;
      case "property_declaration" -> out.enclosingFunction() != NONE;
      default -> false;
    };
  }

  private Test typeTest(int operator, int subject, int type) {
    Test test = is(subject, out.instance(type));
    return tree.has(operator, "is") ? test : test.negated();
  }

  private int check(int node) {
    note(tree.lastNamed(node), visitChildren(node));
    return out.literal("Boolean");
  }

  private int cast(int node) {
    int subject = tree.firstNamed(node);
    visitSubject(subject);
    int type = tree.lastNamed(node);
    int object = type == subject ? NONE : out.instance(visit(type));
    if (tree.has(node, "as")) {
      assume(is(subject, object), true, tree.end(node));
    }
    return object;
  }

  private int when(int node) {
    int outer = enterBlock(node);
    int subject = NONE;
    int value = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "when_subject")) {
        subject = tree.lastNamed(part);
        int given = visitSubject(subject);
        int variable = tree.childOfKind(part, "variable_declaration");
        if (variable != NONE) {
          out.value(
              kotlin.declarations.typed(Kind.VARIABLE, variable, part, Flag.AFTER_END), given);
          subject = tree.firstNamed(variable);
        }
      } else {
        value = out.first(value, tree.is(part, "when_entry") ? entry(part, subject) : walk(part));
      }
    }
    out.enter(outer);
    return value;
  }

  /** An entry with several conditions shows nothing, as any one of them may hold. */
  private int entry(int node, int subject) {
    int body = tree.childOfKind(node, "control_structure_body");
    Test only = Test.NOTHING;
    int guard = guardOf(node);
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (part != body && part != guard) {
        int condition = tree.is(part, "when_condition") ? tree.firstNamed(part) : part;
        Test test =
            tree.is(condition, "type_test")
                ? typeTest(condition, subject, visitChildren(condition))
                : test(condition);
        only = part == tree.firstNamed(node) ? test : Test.NOTHING;
      }
    }
    if (guard != NONE) {
      int mark = mark();
      assume(only, true, tree.start(guard));
      int value = under(test(tree.firstNamed(guard)), true, body, NONE);
      release(mark, node);
      return value; // The entries below learn nothing, as the guard alone may have failed.
    }
    int value = under(only, true, body, NONE);
    assume(only, false, tree.end(node));
    return value;
  }

  /** The condition after an {@code if}, which a repair has spelled as a comma. */
  private int guardOf(int entry) {
    for (int part = tree.first(entry); part != NONE; part = tree.next(part)) {
      if (tree.is(part, ",") && out.source()[tree.start(part)] == 'i') {
        int guard = tree.nextNamed(part);
        return tree.is(guard, "when_condition") ? guard : NONE;
      }
    }
    return NONE;
  }

  private int loop(int node) {
    int outer = enterBlock(node);
    int variables = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "variable_declaration") || tree.is(part, "multi_variable_declaration")) {
        variables = part;
      } else if (variables == NONE) {
        visit(part);
      } else {
        int block = out.enter(outer);
        int item = out.hiddenCall(out.hiddenCall(visit(part), "iterator"), "next");
        out.enter(block);
        kotlin.declarations.variables(variables, item);
        variables = NONE;
      }
    }
    out.enter(outer);
    return NONE;
  }

  /** The condition sees the variables of the body. */
  private int repetition(int node) {
    int outer = enterBlock(node);
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "control_structure_body")) {
        walk(part);
      } else {
        visit(part);
      }
    }
    out.enter(outer);
    return NONE;
  }

  private int attempt(int node) {
    int value = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      value = out.first(value, tree.is(part, "statements") ? visitBlock(part) : visit(part));
    }
    return value;
  }

  private int handler(int node) {
    int outer = enterBlock(node);
    int variable = NONE;
    int value = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (variable == NONE && tree.is(part, "simple_identifier")) {
        variable = kotlin.define(Kind.VARIABLE, part, part, 0);
      } else if (variable != NONE && kotlin.isType(part)) {
        out.type(variable, visit(part));
        out.set(variable, Decls.END, tree.end(part));
      } else {
        value = visit(part);
      }
    }
    out.enter(outer);
    return value;
  }

  private int jump(int node) {
    int function = out.enclosingFunction();
    if (function != NONE && tree.is(tree.lastNamed(node), "lambda_literal")) {
      kotlin.calls.lambda(tree.lastNamed(node), out.instance(out.get(function, Decls.TYPE)));
      return NONE;
    }
    return walk(node);
  }
}
