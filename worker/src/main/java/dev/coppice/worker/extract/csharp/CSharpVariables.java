package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;

/** C#'s local variables: those of declarations, loops, patterns and queries. */
final class CSharpVariables extends Part {

  private final CSharpExtractor code;
  private final CSharpTypes types;

  /** What the patterns of the current switch are matched against. */
  private int selector = NONE;

  CSharpVariables(CSharpExtractor code, CSharpTypes types) {
    super(code);
    this.code = code;
    this.types = types;
  }

  int declaration(int node) {
    int type = types.typeIn(node);
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "variable_declarator")) {
        int name = tree.firstNamed(each);
        int value = tree.has(each, "=") ? tree.lastNamed(each) : NONE;
        if (tree.is(name, "identifier")) {
          int variable = variable(name, node, type, NONE);
          out.value(variable, code.visitAs(value, type));
        } else {
          match(name, visit(value));
        }
      } else if (tree.is(each, "ERROR")) {
        visit(each);
      }
    }
    return NONE;
  }

  /** A type and a name, as after {@code out} or {@code catch}. Gives an object of that type. */
  int typed(int node, int value) {
    int type = types.typeIn(node);
    int name = tree.child(node, "name");
    if (name != NONE) {
      variable(name, node, type, value);
    }
    return out.instance(type);
  }

  int loop(int node) {
    int source = visit(node, "right");
    int outer = enterBlock(node);
    int item = tree.has(node, "await") ? itemOf(source, "GetAsyncEnumerator") : itemOf(source);
    int left = tree.child(node, "left");
    if (tree.is(left, "identifier")) {
      int written = tree.child(node, "type");
      variable(left, written == NONE ? left : written, types.type(written), item);
    } else {
      match(left, item);
    }
    visit(node, "body");
    out.enter(outer);
    return NONE;
  }

  int itemOf(int source) {
    return itemOf(source, "GetEnumerator");
  }

  /** A switch statement or expression, whose arms give objects like {@code context}. */
  int switchOver(int node, int context) {
    int subject = tree.firstNamed(node);
    int outerSelector = selector;
    selector = visit(subject);
    int result = NONE;
    for (int each = tree.nextNamed(subject); each != NONE; each = tree.nextNamed(each)) {
      int outer = enterBlock(each);
      if (tree.is(each, "switch_expression_arm")) {
        match(tree.firstNamed(each), selector);
        visit(tree.childOfKind(each, "when_clause"));
        result = out.first(result, code.visitLike(tree.lastNamed(each), context));
      } else {
        walk(each);
      }
      out.enter(outer);
    }
    selector = outerSelector;
    return result;
  }

  int section(int node) {
    int label = tree.is(tree.first(node), "case") ? tree.firstNamed(node) : NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (each == label) {
        match(each, selector);
      } else {
        visit(each);
      }
    }
    return NONE;
  }

  /** Visits a pattern, or the left side of a deconstruction, against a value. */
  void match(int node, int value) {
    if (node == NONE) {
      return;
    }

    switch (tree.kind(node)) {
      case "constant_pattern", "type_pattern" -> code.qualifier(tree.firstNamed(node));
      case "declaration_pattern", "recursive_pattern", "var_pattern" -> designate(node, value);
      case "declaration_expression" -> typed(node, value);
      case "tuple_pattern",
          "parenthesized_variable_designation",
          "positional_pattern_clause",
          "tuple_expression" -> {
        int index = 0;
        for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
          match(each, out.nth(value, index++));
        }
      }
      case "property_pattern_clause" -> {
        for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
          match(each, tree.has(each, ":") ? property(value, tree.firstNamed(each)) : value);
        }
      }
      case "subpattern", "argument" -> match(tree.lastNamed(node), value);
      case "list_pattern" -> matchChildren(node, itemOf(value));
      case "negated_pattern", "parenthesized_pattern", "and_pattern", "or_pattern" ->
          matchChildren(node, value);
      case "identifier" -> {
        if (tree.fills(node, "name")) {
          variable(node, node, NONE, value);
        } else {
          code.qualifier(node);
        }
      }
      default -> code.qualifier(node);
    }
  }

  int query(int node) {
    int outer = enterBlock(node);
    int item = NONE;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      switch (tree.kind(each)) {
        case "from_clause", "join_clause" -> range(each);
        case "let_clause" ->
            variable(tree.firstNamed(each), each, NONE, visit(tree.lastNamed(each)));
        case "select_clause" -> item = visitChildren(each);
        case "group_clause" -> {
          int element = out.typeOf(visit(tree.firstNamed(each)));
          int key = out.typeOf(visit(tree.lastNamed(each)));
          item = out.instance(out.builtin("IGrouping", key, element));
        }
        case "identifier" -> variable(each, each, NONE, item);
        default -> walk(each);
      }
    }
    out.enter(outer);
    return out.holding("IEnumerable", item);
  }

  private void range(int clause) {
    int written = tree.child(clause, "type");
    int name = written == NONE ? tree.firstNamed(clause) : tree.nextNamed(written);
    int source = tree.nextNamed(name);
    int item = itemOf(visit(source));
    variable(name, clause, types.type(written), item);
    for (int each = tree.nextNamed(source); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "join_into_clause")) {
        variable(tree.firstNamed(each), each, NONE, out.holding("IEnumerable", item));
      } else {
        visit(each);
      }
    }
  }

  private int itemOf(int source, String method) {
    return out.hidden(out.hiddenCall(source, method), "Current");
  }

  private void designate(int node, int value) {
    int type = types.typeIn(node);
    int matched = type == NONE ? value : out.instance(type);
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.fills(each, "name")) {
        variable(each, node, type, value);
      } else if (!tree.fills(each, "type")) {
        match(each, matched);
      }
    }
  }

  private void matchChildren(int node, int value) {
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      match(each, value);
    }
  }

  /** The member that a property pattern names, as {@code A} or as {@code A.B}. */
  private int property(int owner, int path) {
    for (int each = path; each != NONE; each = tree.nextDescendant(path, each)) {
      if (tree.is(each, "identifier")) {
        owner = member(owner, each, Space.VALUE);
      }
    }
    return owner;
  }

  private int variable(int name, int whole, int type, int value) {
    int variable = declare(Kind.VARIABLE, name, whole, Flag.AFTER_NAME | Flag.LOCAL);
    out.unflag(variable, Flag.SYMBOL); // A field's initializer has no scope of its own.
    out.type(variable, type);
    out.value(variable, value);
    return variable;
  }
}
