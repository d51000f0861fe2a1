package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.CSharpFacts;
import dev.coppice.worker.facts.CSharpFacts.CSharpForm;
import dev.coppice.worker.facts.CSharpFacts.CSharpMark;
import dev.coppice.worker.facts.CSharpFacts.Content;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** A C# file's namespaces and usings, and the types that it declares and names. */
final class CSharpImports extends Part {
  /** Each prefix of a dotted name is a string of its own, so the cost grows with this squared. */
  private static final int MAX_PARTS = 64;

  private static final Form[] PLAIN = {CSharpForm.MENTION};
  private static final Form[] IN_ATTRIBUTE = {CSharpForm.MENTION, CSharpForm.IN_ATTRIBUTE};

  /** A namespace of the file, or a dotted name that is mentioned in one. */
  private record Path(String within, String name, int parts) {}

  /** Pairs of a reference and its number of type arguments. */
  private final Ints generics = new Ints();

  private final BitSet attributes = new BitSet();
  private final List<Path> paths = new ArrayList<>();
  private final ScopedNames longerPaths = new ScopedNames();

  /** The first reference with each name, number of type arguments and use as an attribute. */
  private final ScopedNames spellings = new ScopedNames();

  CSharpImports(Part whole) {
    super(whole);
  }

  void namespace(int node) {
    int name = tree.child(node, "name");
    int body = tree.child(node, "body");
    String dotted = dotted(name);
    if ((namespaceOf(out.scope()) + dotted).split("\\.", -1).length > MAX_PARTS) {
      out.truncate();
      walk(body);
      return;
    }
    int namespace = declare(Kind.NAMESPACE, out.name(dotted), name, node, 0);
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
    CSharpForm form = tree.has(node, "static") ? CSharpForm.USING_STATIC : CSharpForm.USING;
    if (alias != NONE) {
      form = CSharpForm.USING_ALIAS;
      int value = types.type(target);
      boolean plain = out.op(value).isReference();
      int decl =
          declare(plain ? Kind.ALIAS : Kind.TYPE_ALIAS, alias, node, global ? 0 : Flag.PRIVATE);
      out.unflag(decl, Flag.SYMBOL);
      out.set(decl, plain ? Decls.VALUE : Decls.TYPE, value);
    } else if (form == CSharpForm.USING_STATIC) {
      types.type(target);
    }
    String within = global ? "" : namespaceOf(out.scope());
    int index =
        out.addImport(
            dotted(target),
            text(alias),
            within,
            EdgeKind.IMPORT,
            tree.start(target),
            tree.end(target),
            form);
    if (global) {
      out.reviseImport(index, text(alias), CSharpForm.GLOBAL);
      out.addToSignature(text(node));
      announce(Content.GLOBAL_USINGS);
    }
  }

  /** Tells the resolver the arity and form of a type in a namespace, which its symbol lacks. */
  void declared(int type, int arity) {
    int scope = out.get(type, Decls.SCOPE);
    if (out.kind(scope).isModule()) {
      String name = CSharpFacts.withArity(out.text(out.get(type, Decls.NAME)), arity);
      CSharpForm form =
          out.has(type, Flag.PRIVATE)
              ? CSharpForm.FILE_TYPE
              : out.has(type, CSharpMark.PARTIAL) ? CSharpForm.PARTIAL_TYPE : CSharpForm.WHOLE_TYPE;
      int at = out.get(type, Decls.NAME_AT);
      out.addMention(name, namespaceOf(scope), at, at, form);
      out.addToSignature(namespaceOf(scope) + " " + name + " " + form);
    }
  }

  /** Tells the resolver the name of an extension member, whose uses are dependencies. */
  void extension(int member) {
    String name = out.text(out.get(member, Decls.NAME));
    if (!name.isEmpty()) {
      int at = out.get(member, Decls.NAME_AT);
      out.addMention(name, "", at, at, CSharpForm.EXTENSION_MEMBER);
      out.addToSignature(name);
      announce(Content.EXTENSION_METHODS);
    }
  }

  private void announce(Content content) {
    int outer = out.enter(Decls.FILE);
    out.declareAt(Kind.ALIAS, out.name(content.declaredName()), Flag.MEMBER_ONLY, 0);
    out.enter(outer);
  }

  /** Marks a reference that has type arguments. */
  void generic(int reference, int arity) {
    if (reference != NONE) {
      generics.add(out.markReference(reference, CSharpMark.GENERIC));
      generics.add(arity);
    }
  }

  /** Marks the name of an attribute, which may have type arguments. */
  void attribute(int type) {
    int name = out.op(type) == Op.APPLY ? out.operand(type, Exprs.FIRST) : type;
    if (name != NONE) {
      attributes.set(out.markReference(name, CSharpMark.ATTRIBUTE));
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
        outer =
            qualifier == NONE
                ? NONE
                : out.op(qualifier) == Op.NAMESPACE ? 0 : pathOf[qualifier] - 1;
      }
      if (outer != NONE && paths.get(outer).parts == MAX_PARTS) {
        out.truncate();
      } else if (outer != NONE) {
        pathOf[expr] = mention(outer, expr, arities[expr]) + 1;
      }
    }
  }

  private int mention(int outer, int reference, int arity) {
    int name = out.operand(reference, Exprs.NAME);
    boolean attribute = attributes.get(reference);
    int shape = arity * 2 + (attribute ? 1 : 0);
    int key = spellings.get(/* scope= */ name, /* name= */ shape);
    if (key == NONE) {
      key = reference;
      spellings.put(/* scope= */ name, /* name= */ shape, key);
    }
    int path = longerPaths.get(outer, key);
    if (path == NONE) {
      Path start = paths.get(outer);
      String last = CSharpFacts.withArity(out.text(name), arity);
      String whole = start.parts == 0 ? last : start.name + "." + last;
      path = paths.size();
      paths.add(new Path(start.within, whole, start.parts + 1));
      longerPaths.put(outer, key, path);
      int at = out.operand(reference, Exprs.OFFSET);
      int end = at + out.text(name).length();
      out.addMention(whole, start.within, at, end, attribute ? IN_ATTRIBUTE : PLAIN);
    }
    return path;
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
    Deque<String> parts = new ArrayDeque<>();
    for (; tree.is(node, "qualified_name"); node = tree.child(node, "qualifier")) {
      parts.push(simple(tree.child(node, "name")));
    }
    parts.push(simple(tree.is(node, "alias_qualified_name") ? tree.child(node, "name") : node));
    return String.join(".", parts);
  }

  private String simple(int node) {
    if (tree.is(node, "generic_name")) {
      int arity = CSharpTypes.arity(tree, tree.lastNamed(node));
      return CSharpFacts.withArity(text(tree.firstNamed(node)), arity);
    }
    return tree.is(node, "identifier") ? text(node) : "";
  }
}
