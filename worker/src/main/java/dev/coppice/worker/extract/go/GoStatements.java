package dev.coppice.worker.extract.go;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.GoFacts.GoOperation;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.Arrays;

/** Go's statements, and the variables and constants that they declare. */
final class GoStatements extends Part {

  private final ScopedNames declared = new ScopedNames();

  GoStatements(Part whole) {
    super(whole);
  }

  /** Any node that is no statement is walked through. */
  int visitStatement(int node) {
    switch (tree.kind(node)) {
      case "block",
          "if_statement",
          "for_statement",
          "expression_switch_statement",
          "expression_case",
          "default_case",
          "communication_case" ->
          visitBlock(node);
      case "short_var_declaration", "receive_statement" ->
          assign(node, values(tree.child(node, "right"), count(tree.child(node, "left"))));
      case "range_clause" -> {
        int container = visit(node, "right");
        int key = out.derived(GoOperation.RANGE_KEY, container);
        assign(node, new int[] {key, out.derived(GoOperation.RANGE_VALUE, container)});
      }
      case "assignment_statement" -> {
        assign(node, new int[0]);
        visit(node, "right");
        visitError(node);
      }
      case "inc_statement", "dec_statement" -> out.written(visitChildren(node));
      case "var_spec" -> specification(node, Kind.VARIABLE, NONE);
      case "const_declaration" -> constants(node);
      case "type_switch_statement" -> typeSwitch(node);
      case "labeled_statement" -> labelled(node);
      case "label_name" -> reference(node, Space.LABEL);
      default -> walk(node);
    }
    return NONE;
  }

  /** Notes a variable of the current scope, which a later {@code :=} there only assigns to. */
  void note(int variable) {
    declared.put(out.scope(), out.get(variable, Decls.NAME), variable);
  }

  /** Visits a statement's left side. With {@code :=} it declares the names new to this scope. */
  private void assign(int statement, int[] values) {
    int targets = tree.child(statement, "left");
    boolean declares = tree.has(statement, ":=");
    int index = 0;
    for (int each = tree.firstNamed(targets); each != NONE; each = tree.nextNamed(each)) {
      if (declares
          && tree.is(each, "identifier")
          && declared.get(out.scope(), name(each)) == NONE) {
        variable(
            Kind.VARIABLE, each, statement, NONE, index < values.length ? values[index] : NONE);
      } else {
        out.written(visit(each));
      }
      index++;
    }
  }

  /** Visits a right side, and returns what each of so many names gets. */
  private int[] values(int right, int wanted) {
    int[] values = new int[wanted];
    Arrays.fill(values, NONE);
    boolean isList = tree.is(right, "expression_list");
    int first = isList ? tree.firstNamed(right) : right;
    int given = 0;
    for (int each = first; each != NONE; each = isList ? tree.nextNamed(each) : NONE) {
      int value = visit(each);
      if (given < wanted) {
        values[given++] = value;
      }
    }
    if (given == 1 && wanted > 1 && out.op(values[0]) == Op.CALL) {
      for (int i = wanted - 1; i >= 0; i--) {
        values[i] = out.nth(values[0], i);
      }
    }
    return values;
  }

  /** Declares the names of one line of a {@code var} or {@code const}, and returns the first. */
  private int specification(int node, Kind kind, int repeated) {
    int type = visit(node, "type");
    int right = tree.child(node, "value");
    int[] values = values(right, count(node));
    if (right == NONE && repeated != NONE) {
      type = out.get(repeated, Decls.TYPE);
      Arrays.fill(values, out.get(repeated, Decls.VALUE));
    }
    int first = NONE;
    int index = 0;
    for (int each = tree.firstNamed(node);
        tree.is(each, "identifier") && index < values.length;
        each = tree.nextNamed(each)) {
      int decl = variable(kind, each, node, type, values[index++]);
      first = first == NONE ? decl : first;
      endHead(decl, tree.child(tree.firstNamed(right), "body"));
    }
    return first;
  }

  /** A constant without a value repeats the type and value of the one before it. */
  private void constants(int node) {
    int previous = NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "const_spec")) {
        previous = specification(each, Kind.CONSTANT, previous);
      } else {
        visit(each);
      }
    }
  }

  private int variable(Kind kind, int name, int whole, int type, int value) {
    int flags = out.scope() == Decls.FILE ? 0 : Flag.AFTER_END;
    int variable = declare(kind, reads(name, "_") ? NONE : name, whole, flags);
    out.type(variable, type);
    out.value(variable, value);
    note(variable);
    return variable;
  }

  /** In each case with a single type, the switch's variable has that type. */
  private void typeSwitch(int node) {
    int outer = enterBlock(node);
    visit(node, "initializer");
    int subject = tree.child(node, "value");
    int value = visit(subject);
    int alias = tree.firstNamed(tree.child(node, "alias"));
    if (alias != NONE) {
      int variable = variable(Kind.VARIABLE, alias, alias, NONE, value);
      int close = tree.childOfKind(node, ")");
      out.set(variable, Decls.END, Math.max(tree.end(close), tree.end(alias)));
    }
    for (int each = tree.nextNamed(subject); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "type_case")) {
        typeCase(each, alias);
      } else {
        visit(each);
      }
    }
    out.enter(outer);
  }

  private void typeCase(int node, int alias) {
    int body = tree.childOfKind(node, "statement_list");
    int type = visitRange(tree.firstNamed(node), body);
    int outer = enterBlock(node);
    if (alias != NONE && !tree.has(node, ",") && !reads(tree.firstNamed(node), "nil")) {
      out.type(declare(Kind.NARROWING, name(alias), NONE, node, 0), type);
    }
    visit(body);
    out.enter(outer);
  }

  private void labelled(int node) {
    int label = tree.firstNamed(node);
    declareLabel(label);
    visit(tree.nextNamed(label));
  }

  private int count(int parent) {
    int count = 0;
    for (int each = tree.firstNamed(parent);
        each != NONE && !tree.fills(each, "type") && !tree.fills(each, "value");
        each = tree.nextNamed(each)) {
      count++;
    }
    return count;
  }
}
