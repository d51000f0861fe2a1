package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Conditions;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;
import dev.coppice.worker.facts.Space;

/**
 * Python's compound statements. Their blocks hold no variables, only what is known of those while
 * the block runs.
 */
final class PythonStatements extends Part {
  private final PythonExtractor python;
  private final PythonConditions conditions;

  /** Whether the latest {@code with} statement is an async one. */
  private boolean entersAsync;

  PythonStatements(PythonExtractor python) {
    super(python);
    this.python = python;
    this.conditions = python.conditions;
  }

  /** Any node that is no compound statement is walked through. */
  int visitStatement(int node) {
    switch (tree.kind(node)) {
      case "if_statement" -> {
        python.imports.noteBranches(node);
        python.branches.declare(node);
        conditions.branch(node, tree.firstNamed(node), tree.child(node, "consequence"), NONE);
      }
      case "elif_clause" ->
          conditions.elseIf(tree.firstNamed(node), tree.child(node, "consequence"));
      case "while_statement" -> {
        conditions.under(
            conditions.test(tree.firstNamed(node)), true, tree.child(node, "body"), NONE);
        visit(node, "alternative");
        visitError(node);
      }
      case "for_statement" -> loop(node);
      case "assert_statement" -> {
        Conditions.Test test = conditions.test(tree.firstNamed(node));
        visitAfter(tree.firstNamed(node));
        conditions.assume(test, true, tree.end(node));
      }
      case "try_statement" -> {
        python.imports.noteAttempt(node);
        walk(node);
      }
      case "except_clause" -> handler(node);
      case "with_statement" -> {
        python.imports.noteContext(node);
        entersAsync = tree.is(tree.first(node), "async");
        walk(node);
      }
      case "as_pattern" -> {
        int manager = visit(tree.firstNamed(node));
        python.variables.bind(
            tree.child(node, "alias"),
            out.derived(
                entersAsync ? PythonOperation.ENTER_ASYNC : PythonOperation.ENTER, manager));
      }
      case "match_statement" -> match(node);
      case "keyword_argument" -> visit(node, "value");
      default -> walk(node);
    }
    return NONE;
  }

  private void loop(int node) {
    int item = python.item(visit(node, "right"));
    int body = tree.child(node, "body");
    int outer = enterBlock(body == NONE ? node : body);
    int mark = conditions.mark();
    python.variables.bind(tree.child(node, "left"), item);
    visitError(node);
    visit(body);
    conditions.release(mark, node);
    out.enter(outer);
    visit(node, "alternative");
  }

  private void handler(int node) {
    int outer = enterBlock(node);
    int mark = conditions.mark();
    int caught = NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "as_pattern")) {
        python.variables.bind(tree.child(each, "alias"), exception(tree.firstNamed(each)));
      } else if (tree.fills(each, "value")) {
        caught = exception(each);
      } else if (tree.fills(each, "alias")) {
        python.variables.bind(each, caught);
      } else {
        visit(each);
      }
    }
    conditions.release(mark, node);
    out.enter(outer);
  }

  private int exception(int types) {
    return out.instance(tree.is(types, "tuple") ? out.union(visitList(types)) : visit(types));
  }

  private void match(int node) {
    int subject = tree.firstNamed(node);
    int body = tree.child(node, "body");
    int value = conditions.visitSubject(subject);
    visitRange(tree.nextNamed(subject), body);
    for (int clause = tree.firstNamed(body); clause != NONE; clause = tree.nextNamed(clause)) {
      boolean alone = !tree.has(clause, ",") && !tree.has(node, ",");
      int outer = enterBlock(clause);
      int mark = conditions.mark();
      for (int part = tree.firstNamed(clause); part != NONE; part = tree.nextNamed(part)) {
        if (tree.is(part, "case_pattern")) {
          int matched = pattern(part, alone ? value : NONE);
          conditions.assume(
              conditions.shows(subject, alone ? matched : NONE, NONE), true, tree.end(part));
        } else {
          visit(part);
        }
      }
      conditions.release(mark, clause);
      out.enter(outer);
    }
  }

  /** Binds a pattern's names, and returns what a value that matches it is. */
  private int pattern(int node, int value) {
    int first = tree.firstNamed(node);
    switch (tree.kind(node)) {
      case "case_pattern" -> {
        return pattern(first, value);
      }
      case "as_pattern" -> {
        int matched = pattern(first, value);
        python.variables.bind(tree.lastNamed(node), matched);
        return matched;
      }
      case "dotted_name" -> {
        if (tree.nextNamed(first) == NONE) {
          python.variables.bind(first, value);
        } else {
          dotted(node);
        }
      }
      case "splat_pattern" -> python.variables.bind(first, NONE);
      case "class_pattern" -> {
        int object = out.instance(dotted(first));
        for (int each = tree.nextNamed(first); each != NONE; each = tree.nextNamed(each)) {
          int inner = tree.firstNamed(each);
          pattern(each, tree.is(inner, "keyword_pattern") ? object : NONE);
        }
        return object;
      }
      case "keyword_pattern" -> pattern(tree.nextNamed(first), member(value, first, Space.VALUE));
      case "union_pattern" -> {
        int start = out.startList();
        for (int each = first; each != NONE; each = tree.nextNamed(each)) {
          out.push(pattern(each, value));
        }
        return out.union(out.endList(start));
      }
      case "list_pattern", "tuple_pattern", "dict_pattern" -> {
        int index = 0;
        for (int each = first; each != NONE; each = tree.nextNamed(each)) {
          pattern(each, out.nth(value, index++));
        }
      }
      default -> {}
    }
    return value;
  }

  private int dotted(int node) {
    int first = tree.firstNamed(node);
    int value = reference(first, Space.VALUE);
    for (int each = tree.nextNamed(first); each != NONE; each = tree.nextNamed(each)) {
      value = member(value, each, Space.VALUE);
    }
    return value;
  }
}
