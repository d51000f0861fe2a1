package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustFacts;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;

/** Paths, types and generics. References and lifetimes are erased: {@code &'a T} is {@code T}. */
final class RustTypes extends Part {
  /** A type parameter in scope. A {@code where} clause adds to its bounds. */
  private static final class Generic {
    final int decl;

    /** The index of the outer parameter that has its name, or -1. */
    final int shadowed;

    final Ints bounds = new Ints();
    int signature = NONE;

    Generic(int decl, int shadowed) {
      this.decl = decl;
      this.shadowed = shadowed;
    }
  }

  private final List<Generic> generics = new ArrayList<>();

  /** By name, the index of the type parameter that is in scope. */
  private final ScopedNames indices = new ScopedNames();

  private final int selfName = out.name("Self");

  /** The expression of the type that {@code Self} now stands for. */
  int self = NONE;

  RustTypes(RustExtractor rust) {
    super(rust);
  }

  /** The expression of a type; any other node is walked through. */
  int visitType(int node) {
    return switch (tree.kind(node)) {
      case "type_identifier",
          "scoped_type_identifier",
          "primitive_type",
          "generic_type",
          "generic_type_with_turbofish" ->
          path(node, Space.TYPE);

      case "reference_type", "higher_ranked_trait_bound" -> visit(node, "type");
      case "abstract_type", "dynamic_type" -> visit(node, "trait");
      case "pointer_type" -> out.builtin(RustFacts.POINTER, visit(node, "type"));
      case "array_type" -> {
        visit(node, "length");
        yield out.builtin(RustFacts.SLICE, visit(node, "element"));
      }
      case "tuple_type" -> tree.has(node, ",") ? out.tuple(visitList(node)) : visitChildren(node);
      case "function_type" -> signature(node);
      case "bounded_type" -> both(tree.firstNamed(node), tree.lastNamed(node));
      case "bracketed_type" -> visitChildren(node);
      case "qualified_type" -> out.union(visitList(node));
      case "lifetime", "label", "for_lifetimes", "removed_trait_bound", "visibility_modifier" ->
          NONE;
      default -> walk(node);
    };
  }

  /** A path whose last name is in the given spaces. */
  int path(int node, int spaces) {
    return path(node, NONE, spaces);
  }

  /** The same after a prefix, as in a group of a {@code use}. */
  int path(int node, int prefix, int spaces) {
    return switch (tree.kind(node)) {
      case "identifier", "type_identifier", "primitive_type" ->
          prefix == NONE
              ? named(tree.start(node), tree.end(node), spaces)
              : member(prefix, node, spaces);
      case "scoped_identifier", "scoped_type_identifier" -> {
        int qualifier = tree.child(node, "path");
        int left = qualifier == NONE ? out.namespace("") : path(qualifier, prefix, Space.TYPE);
        int name = tree.child(node, "name");
        yield tree.is(name, "super")
            ? out.operation(RustOp.SUPER, left)
            : member(left, name, spaces);
      }
      case "generic_type", "generic_type_with_turbofish" ->
          applied(path(tree.first(node), spaces), tree.child(node, "type_arguments"));
      case "crate" -> out.operation(RustOp.CRATE);
      case "self" -> prefix == NONE ? out.operation(RustOp.SELF_MODULE) : prefix;
      case "super" ->
          out.operation(RustOp.SUPER, prefix == NONE ? out.operation(RustOp.SELF_MODULE) : prefix);
      default -> visit(node);
    };
  }

  /** A bare name. {@code Self} leads to its type, and has that type's arguments too. */
  int named(int start, int end, int spaces) {
    int name = out.name(start, end);
    boolean hole = end == start + 1 && out.source()[start] == '_';
    int reference = hole ? NONE : out.reference(name, spaces, start);
    return name == selfName ? self : reference;
  }

  /** A generic with its arguments. {@code Trait<Item = T>} becomes a nameless implementer. */
  int applied(int generic, int arguments) {
    int start = out.startList();
    boolean binds = false;
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "type_binding")) {
        binds = true;
      } else if (!tree.is(each, "lifetime")) {
        out.push(visit(each));
      }
    }
    int applied = out.apply(generic, out.endList(start));
    if (!binds) {
      return applied;
    }
    int implementer = declare(Kind.OBJECT, NONE, arguments, Flag.LOCAL);
    out.supertypes(implementer, out.listOf(applied));
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "type_binding")) {
        member(generic, tree.first(each), Space.TYPE);
        int type = visit(each, "type");
        out.type(declareIn(implementer, Kind.TYPE_ALIAS, tree.first(each), each, 0), type);
      }
    }
    return out.declared(implementer);
  }

  /** Declares an item's type parameters, and returns the mark for {@link #leaveGenerics}. */
  int enterGenerics(int item) {
    int mark = generics.size();
    int list = tree.child(item, "type_parameters");
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int name = tree.child(each, "name");
      if (tree.is(each, "type_parameter")) {
        Generic generic = new Generic(declare(Kind.TYPE_PARAMETER, name, each, 0), indexOf(name));
        indices.put(Decls.FILE, name(name), generics.size());
        generics.add(generic);
        bound(generic, tree.child(each, "bounds"));
        out.type(generic.decl, visit(each, "default_type"));
      } else if (tree.is(each, "const_parameter")) {
        declare(Kind.TYPE_PARAMETER, name, each, Space.TYPE | Space.VALUE);
        visit(each, "type");
      }
    }
    return mark;
  }

  void whereClause(int item) {
    int clause = tree.childOfKind(item, "where_clause");
    for (int each = tree.firstNamed(clause); each != NONE; each = tree.nextNamed(each)) {
      int left = tree.child(each, "left");
      visit(left);
      int at = indexOf(left);
      if (at == NONE) {
        visit(each, "bounds");
      } else {
        bound(generics.get(at), tree.child(each, "bounds"));
      }
    }
  }

  void leaveGenerics(int mark) {
    while (generics.size() > mark) {
      Generic generic = generics.remove(generics.size() - 1);
      indices.put(Decls.FILE, out.get(generic.decl, Decls.NAME), generic.shadowed);
      int start = out.startList();
      for (int i = 0; i < generic.bounds.size(); i++) {
        out.push(generic.bounds.get(i));
      }
      out.supertypes(generic.decl, out.endList(start));
    }
  }

  /** A parameter's type. One that is only known to be callable is given as that signature. */
  int ofParameter(int node) {
    int type = visit(node);
    int at = indexOf(lastName(node));
    return at == NONE || generics.get(at).signature == NONE ? type : generics.get(at).signature;
  }

  /** The name under which an {@code impl} for this type is found. */
  int extendedName(int node) {
    int last = lastName(node);
    return switch (tree.kind(last)) {
      case "array_type" -> out.name(RustFacts.SLICE);
      case "pointer_type" -> out.name(RustFacts.POINTER);
      case "type_identifier", "primitive_type" ->
          indexOf(last) == NONE ? name(last) : out.name("*");
      default -> NONE;
    };
  }

  /** The node of a type's own name, without its path, arguments and references. */
  int lastName(int node) {
    while (true) {
      switch (tree.kind(node)) {
        case "reference_type", "generic_type" -> node = tree.child(node, "type");
        case "dynamic_type" -> node = tree.child(node, "trait");
        case "bounded_type" -> node = tree.firstNamed(node);
        case "scoped_type_identifier" -> node = tree.child(node, "name");
        default -> {
          return node;
        }
      }
    }
  }

  private int indexOf(int typeNode) {
    return tree.is(typeNode, "type_identifier") ? indices.get(Decls.FILE, name(typeNode)) : NONE;
  }

  private void bound(Generic generic, int bounds) {
    for (int each = tree.firstNamed(bounds); each != NONE; each = tree.nextNamed(each)) {
      int bound = visit(each);
      if (bound != NONE) {
        generic.bounds.add(bound);
      }
      if (tree.is(each, "function_type") || tree.has(each, "function_type")) {
        generic.signature = bound;
      }
    }
  }

  private int both(int leftNode, int rightNode) {
    int left = visit(leftNode);
    int right = visit(rightNode);
    boolean marker =
        reads(rightNode, "Send") || reads(rightNode, "Sync") || reads(rightNode, "Unpin");
    return left == NONE || right == NONE || marker
        ? (left == NONE ? right : left)
        : out.union(out.listOf(left, right));
  }

  private int signature(int node) {
    visit(node, "trait");
    int function = declare(Kind.FUNCTION, NONE, node, Flag.BODILESS);
    int outer = out.enter(function);
    int list = tree.child(node, "parameters");
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int type = tree.is(each, "parameter") ? visit(each, "type") : visit(each);
      out.type(declare(Kind.PARAMETER, NONE, each, 0), type);
    }
    out.type(function, visit(node, "return_type"));
    out.enter(outer);
    return out.declared(function);
  }
}
