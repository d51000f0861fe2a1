package dev.coppice.worker.extract.c;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.Builtin;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;

/** Types as they are written, and the declarations of classes, enums, templates and namespaces. */
final class CTypes extends Part {
  private final CExtractor c;

  /** The parameter lists of the templates around the declaration that is about to be made. */
  private final Ints templates = new Ints();

  private int nextTemplate;

  /** Where that declaration starts, with its {@code template}. */
  private int templateStart;

  CTypes(CExtractor c) {
    super(c);
    this.c = c;
  }

  int visitType(int node) {
    return switch (tree.kind(node)) {
      case "type_identifier" -> named(node, c.cpp ? Space.TYPE | Space.TAG : Space.TYPE);
      case "primitive_type", "sized_type_specifier" -> primitive(node);
      case "type_descriptor" -> descriptor(node);
      case "struct_specifier", "union_specifier", "class_specifier", "enum_specifier" ->
          tagged(node, NONE, !tree.fills(node, "type"));
      case "decltype" -> out.typeOf(visitChildren(node));
      case "dependent_type" -> visitChildren(node);
      case "enumerator" -> {
        declare(Kind.ENUM_MEMBER, tree.first(node), node, Flag.STATIC | c.fileLocal);
        yield visit(node, "value");
      }
      case "template_declaration" -> template(node);
      case "namespace_definition" -> namespace(node);
      case "namespace_alias_definition" -> {
        int target = namespacePath(tree.lastNamed(node));
        out.value(declare(Kind.ALIAS, tree.firstNamed(node), node, 0), target);
        yield NONE;
      }
      case "using_declaration" -> using(node);
      case "alias_declaration", "concept_definition" -> {
        int alias = declare(Kind.TYPE_ALIAS, tree.firstNamed(node), node, 0);
        int outer = enterTemplate(alias);
        out.type(alias, visit(tree.lastNamed(node)));
        out.enter(outer);
        yield NONE;
      }
      default -> c.declarations.visitDeclaration(node);
    };
  }

  int pointerTo(int type) {
    return c.cpp && type != NONE ? out.builtin(Builtin.POINTER.stub, type) : type;
  }

  /** Enters a declaration, and gives it the template parameters that are waiting. */
  int enterTemplate(int decl) {
    int outer = out.enter(decl);
    if (isInTemplate()) {
      out.set(decl, Decls.START, Math.min(templateStart, out.get(decl, Decls.START)));
      out.set(outer, Decls.START, Math.min(templateStart, out.get(outer, Decls.START)));
      templateParameters(Integer.MAX_VALUE);
    }
    return outer;
  }

  boolean isInTemplate() {
    return nextTemplate < templates.size();
  }

  /** Declares up to so many of the waiting lists of template parameters in the current scope. */
  void templateParameters(int lists) {
    int from = nextTemplate;
    int to = from + Math.min(lists, templates.size() - from);
    nextTemplate = templates.size(); // What a default argument declares must not take the rest.
    for (int i = from; i < to; i++) {
      declareParameters(templates.get(i));
    }
    nextTemplate = to;
  }

  void declareParameters(int list) {
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int node =
          tree.is(each, "template_template_parameter_declaration") ? tree.lastNamed(each) : each;
      int flags =
          Space.TYPE | Flag.LOCAL | (tree.kind(node).startsWith("variadic") ? Flag.VARIADIC : 0);
      if (tree.kind(node).contains("type_parameter")) {
        int name = tree.firstNamed(node);
        name = tree.fills(name, "default_type") ? NONE : name;
        out.type(declare(Kind.TYPE_PARAMETER, name, node, flags), visit(node, "default_type"));
      } else {
        visit(node, "type");
        declare(
            Kind.TYPE_PARAMETER, c.declarations.core(tree.child(node, "declarator")), node, flags);
        visit(node, "default_value");
      }
    }
  }

  /**
   * Declares or names a struct, union, class or enum.
   *
   * @param typedefName what names it where it has no name of its own
   * @param alone whether no declarator follows
   */
  int tagged(int node, int typedefName, boolean alone) {
    int nameNode = tree.child(node, "name");
    int body = tree.child(node, "body");
    if (body == NONE && !alone) {
      return c.names.visit(nameNode, Space.TAG);
    }
    Kind kind =
        tree.is(node, "class_specifier")
            ? Kind.CLASS
            : tree.is(node, "enum_specifier") ? Kind.ENUM : Kind.STRUCT;
    boolean open =
        kind == Kind.ENUM
            ? !tree.has(node, "class") && !tree.has(node, "struct")
            : nameNode == NONE && alone;
    int flags = (body == NONE ? Flag.BODILESS : 0) | (open ? Flag.TRANSPARENT : 0);
    int outer = out.scope();
    // In C, a tag or an enumerator inside a struct belongs to the scope around that.
    while (!c.cpp
        && (nameNode != NONE || kind == Kind.ENUM)
        && out.kind(out.scope()).isClassLike()) {
      out.enter(out.get(out.scope(), Decls.SCOPE));
    }
    c.names.enterQualifier(nameNode, node);
    int type =
        nameNode == NONE && typedefName != NONE
            ? declare(kind, typedefName, node, flags | Space.TYPE)
            : declare(kind, c.names.simple(nameNode), node, flags);
    endHead(type, body);
    enterTemplate(type);
    int last = c.names.unqualified(nameNode);
    if (c.names.hasArguments(last)) {
      out.mark(type, CMark.SPECIALIZATION);
      out.value(type, out.tuple(c.names.arguments(last)));
    }
    bases(type, tree.childOfKind(node, "base_class_clause"));

    c.visitBody(body);
    out.enter(outer);
    return out.declared(type);
  }

  private void bases(int type, int clause) {
    int start = out.startList();
    for (int base = tree.firstNamed(clause); base != NONE; base = tree.nextNamed(base)) {
      if (!tree.is(base, "access_specifier")) {
        out.push(visit(base));
      }
    }
    out.supertypes(type, out.endList(start));
  }

  private int named(int node, int spaces) {
    if (reads(node, "typeof") || reads(node, "__typeof__") || reads(node, "__typeof")) {
      return out.typeOf(c.asides.readBefore(tree.end(node) + 2));
    }
    int name = reference(node, spaces | Space.MACRO);
    // The arguments of a macro that makes a type were set aside.
    int argument =
        Bytes.at(out.source(), tree.end(node)) == '('
            ? c.asides.readBefore(tree.end(node) + 1)
            : NONE;
    return argument == NONE ? name : out.arguments(out.call(name), out.listOf(argument));
  }

  /** A type where an expression could stand as well, so that the parser may have mistaken one. */
  private int descriptor(int node) {
    int type = tree.child(node, "type");
    int base =
        tree.is(type, "type_identifier")
            ? named(type, CFacts.ORDINARY | (c.cpp ? Space.TAG : 0))
            : visit(type);
    return c.declarations.derive(base, tree.child(node, "declarator"), NONE);
  }

  private int primitive(int node) {
    int end = tree.end(node);
    boolean isTypedef = end > 1 && out.source()[end - 2] == '_';
    if (tree.is(node, "primitive_type") && (isTypedef || (!c.cpp && reads(node, "bool")))) {
      return reference(node, Space.TYPE | Space.MACRO);
    }
    if (!c.cpp) {
      return NONE;
    }
    Builtin type =
        switch (out.source()[tree.start(node)]) {
          case 'v' -> Builtin.VOID;
          case 'b' -> Builtin.BOOL;
          case 'c' -> Builtin.CHAR;
          case 'f' -> Builtin.FLOAT;
          case 'd' -> Builtin.DOUBLE;
          default -> Builtin.INT;
        };
    Builtin sized = tree.has(node, "unsigned") ? Builtin.UNSIGNED : Builtin.LONG;
    return out.builtin((tree.is(node, "sized_type_specifier") ? sized : type).stub);
  }

  private int template(int node) {
    templateStart = isInTemplate() ? templateStart : tree.start(node);
    templates.add(tree.child(node, "parameters"));
    int last = tree.lastNamed(node);
    if (!tree.fills(last, "parameters")) {
      visit(last);
    }
    nextTemplate = templates.size();
    visit(tree.childOfKind(node, "requires_clause"));
    return NONE;
  }

  private int namespace(int node) {
    int outer = out.scope();
    int name = tree.child(node, "name");
    int body = tree.child(node, "body");
    int flags = name == NONE || tree.has(node, "inline") ? Flag.TRANSPARENT : 0;
    if (name == NONE) {
      out.enter(declare(Kind.NAMESPACE, NONE, node, flags));
    }
    for (int at = name; at != NONE; at = tree.nextDescendant(name, at)) {
      if (tree.is(at, "namespace_identifier")) {
        out.enter(declare(Kind.NAMESPACE, at, node, flags));
        endHead(out.scope(), body);
      }
    }
    c.visitBody(body);
    out.enter(outer);
    return NONE;
  }

  private int namespacePath(int path) {
    int value = tree.is(tree.first(path), "::") ? out.namespace("") : NONE;
    for (int at = path; at != NONE; at = tree.nextDescendant(path, at)) {
      if (tree.is(at, "namespace_identifier")) {
        value = value == NONE ? reference(at, Space.TYPE) : member(value, at, Space.TYPE);
      }
    }
    return value;
  }

  private boolean namesConstructors(int path) {
    int base = out.op(path) == Op.MEMBER ? out.operand(path, Exprs.FIRST) : NONE;
    base = out.op(base) == Op.APPLY ? out.operand(base, Exprs.FIRST) : base;
    return base != NONE && out.operand(base, Exprs.NAME) == out.operand(path, Exprs.NAME);
  }

  private int using(int node) {
    int path = tree.lastNamed(node);
    if (tree.has(node, "namespace") || tree.has(node, "enum")) {
      declareWildcard(node, c.names.visit(path, Space.TYPE), 0);
      return NONE;
    }
    int target = c.names.visit(path, Space.TYPE | Space.VALUE | Space.TAG);
    int name = c.names.simple(path);
    if (!namesConstructors(target)) {
      out.value(declare(Kind.ALIAS, c.names.nameOf(name), name, node, 0), target);
    }
    return NONE;
  }
}
