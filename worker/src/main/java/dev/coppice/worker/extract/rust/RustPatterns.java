package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;

/**
 * Declares the variables of patterns, each with its part of the matched value. In the arguments of
 * a macro a pattern was parsed as an expression, so those nodes are understood too.
 */
final class RustPatterns extends Part {
  private final RustExtractor rust;
  private int statement;

  /** Whether the names were already declared by an earlier alternative. */
  private boolean repeats;

  RustPatterns(RustExtractor rust) {
    super(rust);
    this.rust = rust;
  }

  /** Binds a pattern. With a statement, its variables come into scope only after that. */
  void bind(int pattern, int value, int inStatement) {
    statement = inStatement;

    repeats = false;
    match(pattern, value);
  }

  /** Whether a pattern is one new name. Constants and variants are told by their capital. */
  boolean isVariable(int pattern) {
    return tree.is(pattern, "identifier")
        && !rust.isCapitalized(tree.start(pattern))
        && !reads(pattern, "_");
  }

  private void match(int node, int value) {
    switch (tree.kind(node)) {
      case "identifier", "shorthand_field_identifier" -> variable(node, value);
      case "tuple_struct_pattern" -> {
        int path = tree.first(node);
        items(node, tree.next(path), fields(path, Space.VALUE, value));
      }
      case "call_expression" -> {
        int arguments = tree.child(node, "arguments");
        items(arguments, tree.first(arguments), fields(tree.first(node), Space.VALUE, value));
      }
      case "tuple_pattern", "tuple_expression" -> items(node, tree.first(node), value);
      case "struct_pattern" -> named(node, fields(tree.first(node), Space.TYPE, value));
      case "struct_expression" ->
          named(tree.child(node, "body"), fields(tree.first(node), Space.TYPE, value));
      case "slice_pattern", "array_expression" -> {
        int item = out.hiddenCall(value, "__index");
        for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
          match(each, tree.has(each, "remaining_field_pattern") ? value : item);
        }
      }
      case "or_pattern",
          "binary_expression",
          "ref_pattern",
          "mut_pattern",
          "reference_pattern",
          "captured_pattern",
          "reference_expression",
          "parenthesized_expression" -> {
        boolean repeated = repeats;
        for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
          match(each, value);
          repeats |= tree.is(node, "or_pattern") || tree.is(node, "binary_expression");
        }
        repeats = repeated;
      }
      default -> visit(node);
    }
  }

  private void variable(int node, int value) {
    if (rust.isCapitalized(tree.start(node)) || (repeats && statement == NONE)) {
      reference(node, Space.VALUE);
    } else if (!repeats && !reads(node, "_")) {
      int flags = statement == NONE ? 0 : Flag.AFTER_END;
      out.value(declare(Kind.VARIABLE, node, statement == NONE ? node : statement, flags), value);
    }
  }

  private int fields(int path, int spaces, int value) {
    return out.operation(RustOp.FIELDS, rust.types.path(path, spaces), value);
  }

  private void items(int parent, int first, int holder) {
    // A single pattern in parentheses is no tuple.
    boolean grouped = tree.is(parent, "tuple_pattern") && !tree.has(parent, ",");
    int index = 0;
    for (int each = first; each != NONE; each = tree.next(each)) {
      if (tree.is(each, ",")) { // A wildcard is no named node, so places are told by commas.
        index++;
      } else if (tree.is(each, "remaining_field_pattern")) {
        holder = NONE;
      } else if (tree.isNamed(each)) {
        match(each, grouped ? holder : out.nth(holder, index));
      }
    }
  }

  private void named(int parent, int holder) {
    for (int each = tree.firstNamed(parent); each != NONE; each = tree.nextNamed(each)) {
      if (!tree.fills(each, "type")) {
        int name =
            tree.is(each, "field_pattern") ? tree.child(each, "name") : tree.firstNamed(each);
        match(tree.lastNamed(each), member(holder, name, Space.FIELD));
      }
    }
  }
}
