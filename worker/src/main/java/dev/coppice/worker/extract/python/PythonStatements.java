package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonForms;
import dev.coppice.worker.facts.Space;

/**
 * Python's compound statements. Their blocks hold no variables, only what is known of those while
 * the block runs.
 */
final class PythonStatements extends Part {
  private final PythonExtractor python;

  PythonStatements(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  /** Any node that is no compound statement is walked through. */
  int visitStatement(int node) {
    switch (tree.kind(node)) {
      case "if_statement" -> branches(node);
      case "while_statement" -> {
        int condition = tree.firstNamed(node);
        visit(condition);
        python.narrowing.visitAssuming(tree.child(node, "body"), condition, true);
        visit(node, "alternative");
        visit(tree.childOfKind(node, "ERROR"));
      }
      case "for_statement" -> loop(node);
      case "assert_statement" -> {
        walk(node);
        python.narrowing.assume(tree.firstNamed(node), true, tree.end(node));
      }
      case "try_statement" -> {
        python.imports.attempts++;
        walk(node);
        python.imports.attempts--;
      }
      case "except_clause" -> handler(node);
      case "as_pattern" -> {
        int manager = visit(tree.firstNamed(node));
        python.variables.bind(
            tree.child(node, "alias"), python.operation(PythonForms.ENTER, manager));
      }
      case "match_statement" -> match(node);
      case "keyword_argument" -> visit(node, "value");
      default -> walk(node);
    }
    return NONE;
  }

  private void branches(int node) {
    int outer = out.scope();
    int mark = python.narrowing.mark();
    int checkedOnly = python.imports.checkedOnly;
    int first = tree.firstNamed(node);
    int body = tree.child(node, "consequence");
    branch(first, body);
    int failed = first;
    if (exits(body) && tree.child(node, "alternative") == NONE) {
      python.narrowing.assume(first, false, tree.end(node));
      mark = python.narrowing.mark();
    }
    for (int each = tree.nextNamed(node, first); each != NONE; each = tree.nextNamed(node, each)) {
      if (tree.fills(each, "alternative")) {
        out.enter(
            out.declare(Kind.BLOCK, NONE, 0, tree.start(each), tree.start(each), tree.end(node)));
        python.narrowing.assume(failed, false, tree.start(each));
        python.imports.checkedOnly += python.imports.isForChecker(failed, false, 0) ? 1 : 0;
      }
      if (tree.is(each, "elif_clause")) {
        failed = tree.firstNamed(each);
        branch(failed, tree.child(each, "consequence"));
      } else if (each != body) {
        visit(each);
      }
    }
    python.imports.checkedOnly = checkedOnly;
    python.narrowing.release(mark);
    out.enter(outer);
  }

  private void branch(int condition, int body) {
    visit(condition);
    int checkedOnly = python.imports.isForChecker(condition, true, 0) ? 1 : 0;
    python.imports.checkedOnly += checkedOnly;
    python.narrowing.visitAssuming(body, condition, true);
    python.imports.checkedOnly -= checkedOnly;
  }

  private boolean exits(int block) {
    return switch (tree.kind(tree.lastNamed(block))) {
      case "return_statement", "raise_statement", "continue_statement", "break_statement" -> true;
      default -> false;
    };
  }

  private void loop(int node) {
    int iterable = tree.child(node, "right");
    int item = python.operation(PythonForms.ITEM, python.narrowing.visitNarrowed(iterable));
    int body = tree.child(node, "body");
    int outer = enterBlock(body == NONE ? node : body);
    int mark = python.narrowing.mark();
    python.variables.bind(tree.child(node, "left"), item);
    visit(tree.childOfKind(node, "ERROR"));
    visit(body);
    python.narrowing.release(mark);
    out.enter(outer);
    visit(node, "alternative");
  }

  private void handler(int node) {
    int outer = enterBlock(node);
    int caught = NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(node, each)) {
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
    out.enter(outer);
  }

  private int exception(int types) {
    return out.instance(tree.is(types, "tuple") ? out.union(visitList(types)) : visit(types));
  }

  private void match(int node) {
    int subject = tree.firstNamed(node);
    int body = tree.child(node, "body");
    int value = NONE;
    int count = 0;
    for (int each = subject; each != NONE && each != body; each = tree.nextNamed(node, each)) {
      int visited = visit(each);
      value = count++ == 0 ? visited : NONE;
    }
    for (int clause = tree.firstNamed(body);
        clause != NONE;
        clause = tree.nextNamed(body, clause)) {
      boolean alone = !tree.has(clause, ",");
      int outer = enterBlock(clause);
      int mark = python.narrowing.mark();
      for (int part = tree.firstNamed(clause); part != NONE; part = tree.nextNamed(clause, part)) {
        if (tree.is(part, "case_pattern")) {

          int matched = pattern(part, alone ? value : NONE, 0);
          if (alone && count == 1 && matched != value) {
            python.narrowing.narrow(subject, matched, tree.end(part));
          }
        } else {
          visit(part);
        }
      }
      python.narrowing.release(mark);
      out.enter(outer);
    }
  }

  /** Binds a pattern's names, and returns what a value that matches it is. */
  private int pattern(int node, int value, int depth) {
    int first = tree.firstNamed(node);
    switch (depth < PythonNarrowing.MAX_DEPTH * 4 ? tree.kind(node) : "") {
      case "case_pattern" -> {
        return pattern(first, value, depth + 1);
      }
      case "as_pattern" -> {
        int matched = pattern(first, value, depth + 1);
        python.variables.bind(tree.lastNamed(node), matched);
        return matched;
      }
      case "dotted_name" -> {
        if (tree.nextNamed(node, first) == NONE) {
          python.variables.bind(first, value);
        } else {
          dotted(node);
        }
      }
      case "splat_pattern" -> python.variables.bind(first, NONE);
      case "class_pattern" -> {
        int object = out.instance(dotted(first));
        for (int each = tree.nextNamed(node, first);
            each != NONE;
            each = tree.nextNamed(node, each)) {
          int inner = tree.firstNamed(each);
          pattern(each, tree.is(inner, "keyword_pattern") ? object : NONE, depth + 1);
        }
        return object;
      }
      case "keyword_pattern" ->
          pattern(tree.nextNamed(node, first), member(value, first, Space.VALUE), depth + 1);
      case "union_pattern" -> {
        int start = out.startList();
        for (int each = first; each != NONE; each = tree.nextNamed(node, each)) {
          out.push(pattern(each, value, depth + 1));
        }
        return out.union(out.endList(start));
      }
      case "list_pattern", "tuple_pattern", "dict_pattern" -> {
        int index = 0;
        for (int each = first; each != NONE; each = tree.nextNamed(node, each)) {
          pattern(each, out.nth(value, index++), depth + 1);
        }
      }
      default -> {}
    }
    return value;
  }

  private int dotted(int node) {
    int first = tree.firstNamed(node);
    int value = reference(first, Space.VALUE);
    for (int each = tree.nextNamed(node, first); each != NONE; each = tree.nextNamed(node, each)) {
      value = member(value, each, Space.VALUE);
    }
    return value;
  }
}
