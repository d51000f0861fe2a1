package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Space;

/** Expressions that stand for types, where a string is code too. */
final class PythonAnnotations extends Part {
  /** Wherever these stand, their brackets hold only types. */
  private static final String[] TYPING_FORMS =
      ("Annotated Callable Dict Iterable Iterator List Literal Mapping Optional Sequence Set Tuple"
              + " Type Union tuple")
          .split(" ", -1);

  private final PythonExtractor python;

  PythonAnnotations(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  int type(int node) {
    int first = tree.firstNamed(node);
    return switch (tree.kind(node)) {
      case "type", "parenthesized_expression", "splat_type", "list_splat" -> type(first);
      case "identifier", "attribute" -> orSelf(visit(node));
      case "member_type" -> orSelf(member(type(first), tree.lastNamed(node), Space.VALUE));
      case "union_type", "binary_operator" -> {
        int options = out.startList();
        pushOptions(node);
        yield out.union(out.endList(options));
      }
      case "generic_type" -> generic(first, tree.firstNamed(tree.lastNamed(node)));
      case "subscript" -> generic(first, tree.nextNamed(first));
      case "list", "tuple" -> out.tuple(types(first));
      case "ellipsis" -> out.builtin("ellipsis");
      case "string" -> python.typeText.inString(node);
      default -> visit(node);
    };
  }

  boolean isTypingForm(int name) {
    return readsOneOf(name, TYPING_FORMS);
  }

  int orSelf(int reference) {
    return isNamed(reference, "Self") ? out.typeOf(out.self()) : reference;
  }

  boolean isNamed(int reference, String name) {
    return out.op(reference).isReference() && out.operand(reference, Exprs.NAME) == out.name(name);
  }

  private void pushOptions(int union) {
    for (int each = tree.firstNamed(union); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "binary_operator")) {
        pushOptions(each);
      } else {
        out.push(type(each));
      }
    }
  }

  private int generic(int base, int first) {
    int generic = visit(base);
    boolean literal = reads(python.lastName(base), "Literal");
    if (!literal && !reads(python.lastName(base), "Annotated")) {
      return python.subscripted(generic, types(first));
    }
    if (literal) {
      int options = out.startList();
      for (int each = first; each != NONE; each = tree.nextNamed(each)) {
        out.push(out.typeOf(python.constant(unwrapped(each))));
      }
      return out.union(out.endList(options));
    }
    int type = type(first);
    for (int each = tree.nextNamed(first); each != NONE; each = tree.nextNamed(each)) {
      visit(unwrapped(each));
    }
    return type;
  }

  /** A value that the grammar may have taken for a type. */
  private int unwrapped(int node) {
    return tree.is(node, "type") ? tree.firstNamed(node) : node;
  }

  private int types(int first) {
    int start = out.startList();
    for (int each = first; each != NONE; each = tree.nextNamed(each)) {
      out.push(type(each));
    }
    return out.endList(start);
  }
}
