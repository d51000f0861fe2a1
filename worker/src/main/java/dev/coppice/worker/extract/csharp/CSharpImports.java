package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.CSharpForms;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A C# file's namespaces and usings, and the types that it declares and names. */
final class CSharpImports extends Part {
  private static final int MAX_PARTS = 12;
  private static final int MAX_NESTING = 64;
  private static final int MAX_ARITY = 31;

  /** A namespace of the file, or a dotted name that is mentioned in one. */
  private record Path(String within, String name, int parts) {}

  /** Pairs of a reference and its number of type arguments. */
  private final Ints generics = new Ints();

  private final List<Path> paths = new ArrayList<>();
  private final ScopedNames longerPaths = new ScopedNames();
  private boolean extending;

  CSharpImports(Part whole) {
    super(whole);
  }

  void namespace(int node) {
    int name = tree.child(node, "name");
    int body = tree.child(node, "body");
    if (depthOf(out.scope()) >= MAX_NESTING) {
      walk(body);
      return;
    }
    int namespace = declare(Kind.NAMESPACE, out.name(dotted(name)), name, node, 0);
    int outer = out.enter(namespace);
    if (body == NONE) {
      out.set(namespace, Decls.HEAD_END, tree.end(name));
      out.set(namespace, Decls.END, out.source().length);
    } else {
      endHead(namespace, body);
      walk(body);
      out.enter(outer);
    }
  }

  void using(int node, CSharpTypes types) {
    int alias = tree.child(node, "name");
    int target = tree.lastNamed(node);
    if (target == NONE || target == alias) {
      return;
    }
    boolean global = tree.is(tree.first(node), "global");
    int form = tree.has(node, "static") ? CSharpForms.USING_STATIC : CSharpForms.USING;
    if (alias != NONE) {
      form = CSharpForms.USING_ALIAS;
      int value = types.type(target);
      boolean plain = out.op(value).isReference();
      int decl =
          declare(plain ? Kind.ALIAS : Kind.TYPE_ALIAS, alias, node, global ? 0 : Flag.PRIVATE);
      out.unflag(decl, Flag.SYMBOL);
      out.set(decl, plain ? Decls.VALUE : Decls.TYPE, value);
    } else if (form == CSharpForms.USING_STATIC) {
      types.type(target);
    }
    String within = namespaceOf(out.scope());
    if (global) {
      within = CSharpForms.EVERYWHERE;
      declareWildcard(node, NONE, Flag.MEMBER_ONLY); // Its key tells which files have such usings.
      out.addToSignature(text(node));
    }
    out.addImport(
        dotted(target),
        text(alias),
        within,
        form,
        EdgeKind.IMPORT,
        tree.start(target),
        tree.end(target));
  }

  /** Tells the resolver what the symbols do not say of a type in a namespace. */
  void declared(int type, int arity) {
    int scope = out.get(type, Decls.SCOPE);
    if (out.kind(scope).isModule()) {
      String name = CSharpForms.withArity(out.text(out.get(type, Decls.NAME)), arity);
      int form =
          out.has(type, Flag.PRIVATE)
              ? CSharpForms.FILE_TYPE
              : out.has(type, CSharpForms.PARTIAL)
                  ? CSharpForms.PARTIAL_TYPE
                  : CSharpForms.WHOLE_TYPE;
      int at = out.get(type, Decls.NAME_AT);
      out.addMention(name, namespaceOf(scope), form, at, at);
      out.addToSignature(name + " " + form);
    }
  }

  void extending() {
    if (!extending) {
      extending = true;
      int outer = out.enter(Decls.FILE);
      out.declare(Kind.ALIAS, out.name(CSharpForms.EXTENDS), Flag.MEMBER_ONLY, 0, 0, 0);
      out.enter(outer);
    }
  }

  void generic(int reference, int arity) {
    if (reference != NONE) {
      generics.add(reference);
      generics.add(Math.min(arity, MAX_ARITY));
    }
  }

  /** Adds a mention for the first use in each namespace of each name that may be a type's. */
  void addMentions() {
    BitSet parameters = new BitSet();
    BitSet values = new BitSet();
    int[] namespaces = new int[out.declCount()];
    paths.add(new Path("", "", 0));
    for (int decl = 1; decl < namespaces.length; decl++) {
      namespaces[decl] = namespaces[out.get(decl, Decls.SCOPE)];
      int name = out.get(decl, Decls.NAME);
      if (out.kind(decl) == Kind.NAMESPACE) {
        namespaces[decl] = paths.size();
        paths.add(new Path(namespaceOf(decl), "", 0));
      } else if (name != NONE && out.kind(decl) == Kind.TYPE_PARAMETER) {
        parameters.set(name);
      } else if (name != NONE && out.has(decl, Space.VALUE)) {
        values.set(name);
      }
    }
    int[] arities = new int[out.exprCount()];
    for (int i = 0; i < generics.size(); i += 2) {
      arities[generics.get(i)] = generics.get(i + 1);
    }
    // The path of each reference, plus one.
    int[] pathOf = new int[out.exprCount()];
    for (int expr = 0; expr < pathOf.length; expr++) {
      int spaces = out.spaces(expr);
      if ((spaces & Space.TYPE) == 0 || out.operand(expr, Exprs.OFFSET) < 0) {
        continue;
      }
      int name = out.operand(expr, Exprs.NAME);
      int qualifier = out.operand(expr, Exprs.FIRST);
      int outer;
      if (out.op(expr) == Op.NAME) {
        boolean other = parameters.get(name) || ((spaces & Space.VALUE) != 0 && values.get(name));
        outer = other ? NONE : namespaces[out.operand(expr, Exprs.SCOPE)];
      } else {
        outer = qualifier == NONE ? NONE : isRoot(qualifier) ? 0 : pathOf[qualifier] - 1;
      }
      if (outer != NONE && paths.get(outer).parts < MAX_PARTS) {
        pathOf[expr] = mention(outer, expr, arities[expr]) + 1;
      }
    }
  }

  private boolean isRoot(int expr) {
    return out.op(expr) == Op.SPECIAL
        && out.operand(expr, Exprs.NAME) == out.name(CSharpForms.ROOT_NAMESPACE);
  }

  private int mention(int outer, int reference, int arity) {
    int name = out.operand(reference, Exprs.NAME);
    boolean attribute = (out.spaces(reference) & CSharpForms.ATTRIBUTE) != 0;
    int key = (name * (MAX_ARITY + 1) + arity) * 2 + (attribute ? 1 : 0);
    int path = longerPaths.get(outer, key);
    if (path == NONE) {
      Path start = paths.get(outer);
      String last = CSharpForms.withArity(out.text(name), arity);
      String whole = start.parts == 0 ? last : start.name + "." + last;
      path = paths.size();
      paths.add(new Path(start.within, whole, start.parts + 1));
      longerPaths.put(outer, key, path);
      int at = out.operand(reference, Exprs.OFFSET);
      int form = attribute ? CSharpForms.ATTRIBUTE_MENTION : CSharpForms.MENTION;
      out.addMention(whole, start.within, form, at, at + out.text(name).length());
    }
    return path;
  }

  private int depthOf(int scope) {
    int depth = 0;
    for (; scope != NONE; scope = out.get(scope, Decls.SCOPE)) {
      depth++;
    }
    return depth;
  }

  private String namespaceOf(int scope) {
    String path = "";
    for (; scope != NONE; scope = out.get(scope, Decls.SCOPE)) {
      if (out.kind(scope) == Kind.NAMESPACE) {
        String name = out.text(out.get(scope, Decls.NAME));
        path = path.isEmpty() ? name : name + "." + path;
      }
    }
    return path;
  }

  /** A name as mentions spell it; empty for any other type. */
  private String dotted(int node) {
    String rest = "";
    for (int i = 0; i < MAX_ARITY && tree.is(node, "qualified_name"); i++) {
      rest = "." + simple(tree.child(node, "name")) + rest;
      node = tree.child(node, "qualifier");
    }
    return simple(tree.is(node, "alias_qualified_name") ? tree.child(node, "name") : node) + rest;
  }

  private String simple(int node) {
    if (tree.is(node, "generic_name")) {
      int arity = CSharpTypes.arity(tree, tree.lastNamed(node));
      return CSharpForms.withArity(text(tree.firstNamed(node)), arity);
    }
    return tree.is(node, "identifier") ? text(node) : "";
  }
}
