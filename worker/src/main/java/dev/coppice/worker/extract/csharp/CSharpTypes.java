package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.CSharpFacts;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;

/** C#'s written types, names with type arguments, and attributes. */
final class CSharpTypes extends Part {
  private static final String[] KEYWORDS = {
    "string", "int", "void", "bool", "object", "long", "byte", "char", "double", "float", "uint",
    "ulong", "short", "ushort", "sbyte", "decimal", "nint", "nuint"
  };
  private static final String[] KEYWORD_TYPES = {
    "String", "Int32", "Void", "Boolean", "Object", "Int64", "Byte", "Char", "Double", "Single",
    "UInt32", "UInt64", "Int16", "UInt16", "SByte", "Decimal", "IntPtr", "UIntPtr"
  };

  private final CSharpImports imports;

  CSharpTypes(Part whole, CSharpImports imports) {
    super(whole);
    this.imports = imports;
  }

  /** The number of items in a list of type arguments or parameters, which may be left out. */
  static int arity(FlatTree tree, int list) {
    int count = list == NONE ? 0 : 1;
    for (int each = tree.first(list); each != NONE; each = tree.next(each)) {
      count += tree.is(each, ",") ? 1 : 0;
    }
    return count;
  }

  int type(int node) {
    return named(node, Space.TYPE);
  }

  int typeIn(int parent) {
    return type(tree.child(parent, "type"));
  }

  /** Visits a node; if it is a name, its last part is in the given spaces. */
  int named(int node, int spaces) {
    return switch (tree.kind(node)) {
      case "identifier" -> reads(node, "var") ? NONE : reference(node, spaces);
      case "generic_name" -> applied(reference(tree.firstNamed(node), spaces), node);
      case "qualified_name" ->
          memberOf(type(tree.child(node, "qualifier")), tree.child(node, "name"), spaces);
      case "alias_qualified_name" -> {
        int alias = tree.child(node, "alias");
        int qualifier = reads(alias, "global") ? out.namespace("") : type(alias);
        yield memberOf(qualifier, tree.child(node, "name"), spaces);
      }
      default -> visit(node);
    };
  }

  int memberOf(int receiver, int name, int spaces) {
    return tree.is(name, "generic_name")
        ? applied(member(receiver, tree.firstNamed(name), spaces), name)
        : member(receiver, name, spaces);
  }

  /** A name with one type argument, where the grammar did not see it as such. */
  int generic(int name, int argument) {
    int generic = reference(name, Space.TYPE);
    imports.generic(generic, 1);
    return out.apply(generic, out.listOf(type(argument)));
  }

  int predefined(int node) {
    for (int i = 0; i < KEYWORDS.length; i++) {
      if (reads(node, KEYWORDS[i])) {
        return out.builtin(KEYWORD_TYPES[i]);
      }
    }
    return NONE;
  }

  int array(int node) {
    int element = typeIn(node);
    walk(tree.child(node, "rank"));
    return out.builtin(CSharpFacts.ARRAY, element);
  }

  int tuple(int node) {
    int tuple = declare(Kind.OBJECT, NONE, node, Flag.LOCAL);
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      int type = typeIn(each);
      out.type(declareIn(tuple, Kind.FIELD, tree.child(each, "name"), each, 0), type);
    }
    return out.typeOf(out.declared(tuple));
  }

  void attribute(int node) {
    int type = named(tree.child(node, "name"), Space.TYPE);
    imports.attribute(type);
    int call = out.call(type);
    int list = tree.childOfKind(node, "attribute_argument_list");
    int start = out.startList();
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int first = tree.firstNamed(each);
      boolean assigns = tree.is(first, "assignment_expression");
      int value = assigns ? tree.child(first, "right") : tree.lastNamed(each);
      if (assigns || tree.has(each, "=")) {
        out.written(member(call, assigns ? tree.firstNamed(first) : first, Space.VALUE));
        visit(value);
      } else if (first != value) {
        out.push(keyword(call, first, visit(value)));
      } else {
        out.push(visit(value));
      }
    }
    out.arguments(call, out.endList(start));
  }

  private int applied(int reference, int genericName) {
    int list = tree.lastNamed(genericName);
    int arity = arity(tree, list);
    imports.generic(reference, arity);
    int start = out.startList();
    int argument = tree.firstNamed(list);
    for (int i = 0; i < arity; i++) {
      out.push(type(argument));
      argument = tree.nextNamed(argument);
    }
    return out.apply(reference, out.endList(start));
  }
}
