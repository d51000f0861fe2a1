package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.KotlinForms;
import java.util.HashMap;
import java.util.Map;

/** Kotlin's branches and loops, and the smart casts that their type tests allow. */
final class KotlinFlow extends Part {
  /** How far into a condition type tests are sought. */
  private static final int MAX_TEST_DEPTH = 8;

  private final KotlinExtractor kotlin;

  /** The type that each {@code is} so far has tested for, by its node. */
  private final Map<Integer, Integer> tested = new HashMap<>();

  KotlinFlow(KotlinExtractor kotlin) {
    super(kotlin);
    this.kotlin = kotlin;
  }

  /** Visits a branch, a loop or a test; any other node may be a declaration. */
  int visitFlow(int node) {
    return switch (tree.kind(node)) {
      case "control_structure_body", "finally_block" -> visitBlock(node);
      case "if_expression", "while_statement" -> branches(node);
      case "conjunction_expression" -> shortCircuit(node, true);
      case "disjunction_expression" -> shortCircuit(node, false);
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
  }

  private int branches(int node) {
    int condition = tree.firstNamed(node);
    int before = tested.size();
    visit(condition);
    boolean tests = tested.size() > before;
    boolean holds = true;
    boolean leaves = false;
    int value = NONE;
    for (int part = tree.next(node, condition); part != NONE; part = tree.next(node, part)) {
      if (tree.is(part, "else")) {
        holds = false;
      } else if (tree.isNamed(part)) {
        value = out.first(value, tests ? visitGiven(part, condition, holds) : visit(part));
        leaves |= tests && holds && leaves(part);
      }
    }
    if (leaves) {
      assume(condition, false, node, Flag.AFTER_END, 0);
    }
    return value;
  }

  private boolean leaves(int body) {
    int last = tree.lastNamed(body);
    last = tree.is(last, "statements") ? tree.lastNamed(last) : last;
    return tree.is(last, "jump_expression")
        || (tree.is(last, "call_expression") && reads(tree.first(last), "error"));
  }

  private int shortCircuit(int node, boolean holds) {
    int left = tree.firstNamed(node);
    int before = tested.size();
    visit(left);
    boolean tests = tested.size() > before;
    for (int part = tree.nextNamed(node, left); part != NONE; part = tree.nextNamed(node, part)) {
      if (tests) {
        visitGiven(part, left, holds);
      } else {
        visit(part);
      }
    }
    return out.literal("Boolean");
  }

  private int visitGiven(int node, int condition, boolean holds) {
    int outer = enterBlock(node);
    assume(condition, holds, node, 0, 0);
    int value = visit(node);
    out.enter(outer);
    return value;
  }

  /** Narrows the variables of which a condition, being true or false, tells a type. */
  private void assume(int condition, boolean holds, int where, int flags, int depth) {
    int first = tree.firstNamed(condition);
    switch (depth > MAX_TEST_DEPTH ? "" : tree.kind(condition)) {
      case "parenthesized_expression" -> assume(first, holds, where, flags, depth + 1);
      case "prefix_expression" -> {
        if (tree.is(first, "parenthesized_expression")) {
          assume(first, !holds, where, flags, depth + 1);
        } else {
          assume(first, holds, where, flags, depth + 1); // The grammar reads !a && b as !(a && b).
        }
      }
      case "conjunction_expression", "disjunction_expression" -> {
        if (holds == tree.is(condition, "conjunction_expression")) {
          assume(first, holds, where, flags, depth + 1);
          assume(tree.lastNamed(condition), holds, where, flags, depth + 1);
        }
      }
      case "check_expression" -> {
        if (tree.has(condition, holds ? "is" : "!is")) {
          narrow(first, tested.getOrDefault(condition, NONE), where, flags);
        }
      }
      default -> {}
    }
  }

  private void narrow(int subject, int type, int where, int flags) {
    if (tree.is(subject, "simple_identifier") || reads(subject, KotlinForms.THIS)) {
      out.type(declare(Kind.NARROWING, kotlin.identifier(subject), NONE, where, flags), type);
    }
  }

  private int check(int node) {
    int type = visitChildren(node);
    if (kotlin.isType(tree.lastNamed(node))) {
      tested.put(node, type);
    }
    return out.literal("Boolean");
  }

  private int cast(int node) {
    int type = visitChildren(node);
    if (tree.has(node, "as") && out.enclosingFunction() != NONE) {
      narrow(tree.firstNamed(node), type, node, Flag.AFTER_END);
    }
    return out.instance(type);
  }

  private int when(int node) {
    int outer = enterBlock(node);
    int subject = NONE;
    int value = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(node, part)) {
      if (tree.is(part, "when_subject")) {
        subject = tree.lastNamed(part);
        int given = visit(subject);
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

  private int entry(int node, int subject) {
    int body = tree.childOfKind(node, "control_structure_body");
    int test = NONE;
    int type = NONE;
    int count = 0;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(node, part)) {
      if (part != body) {
        test = tree.firstNamed(part);
        type = visitChildren(tree.is(test, "type_test") ? test : part);
        count++;
      }
    }
    int outer = enterBlock(node);
    if (count == 1 && tree.is(test, "type_test") && tree.has(test, "is")) {
      narrow(subject, type, node, 0);
    } else if (count == 1) {
      assume(test, true, node, 0, 0);
    }
    int value = visitChildren(body);
    out.enter(outer);
    return value;
  }

  private int loop(int node) {
    int outer = enterBlock(node);
    int variables = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(node, part)) {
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
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(node, part)) {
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
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(node, part)) {
      value = out.first(value, tree.is(part, "statements") ? visitBlock(part) : visit(part));
    }
    return value;
  }

  private int handler(int node) {
    int outer = enterBlock(node);
    int variable = NONE;
    int value = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(node, part)) {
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
