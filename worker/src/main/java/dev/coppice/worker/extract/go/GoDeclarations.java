package dev.coppice.worker.extract.go;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.GoFacts;
import dev.coppice.worker.facts.GoFacts.GoMark;
import dev.coppice.worker.facts.GoFacts.GoOperation;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.text.Bytes;

/** Go's package clause, imports, types, functions and methods. */
final class GoDeclarations extends Part {
  private static final String CONSTRAINT = "//go:build ";

  private final GoStatements statements;

  GoDeclarations(Part whole, GoStatements statements) {
    super(whole);
    this.statements = statements;
  }

  int packageClause(int node) {
    out.packageName(text(tree.firstNamed(node)));
    for (int each = tree.first(FlatTree.ROOT); tree.is(each, "comment"); each = tree.next(each)) {
      if (Bytes.reads(out.source(), tree.start(each), CONSTRAINT)) {
        String constraint = text(each).substring(CONSTRAINT.length()).strip();
        out.value(Decls.FILE, out.operation(GoOperation.BUILD_CONSTRAINT, constraint));
      }
    }
    return NONE;
  }

  int importSpec(int node) {
    int name = tree.child(node, "name");
    int literal = tree.child(node, "path");
    int start = tree.start(literal) + 1;
    int end = tree.end(literal) - 1;
    if (start >= end) {
      return NONE;
    }
    String quoted = text(literal);
    String path = quoted.substring(1, Math.max(1, quoted.length() - 1));

    int imported = out.imported(out.addImport(path, "", "", EdgeKind.IMPORT, start, end));
    if (tree.is(name, "dot")) {
      declareWildcard(node, imported, Flag.PRIVATE);
    } else if (name == NONE) {
      int likely = out.name(GoFacts.likelyName(path));
      int alias = declare(Kind.ALIAS, likely, NONE, node, Flag.PRIVATE);
      out.value(out.mark(alias, GoMark.UNNAMED_IMPORT), imported);
    } else if (!reads(name, "_")) {
      out.value(declare(Kind.ALIAS, name, node, Flag.PRIVATE), imported);
    }
    return NONE;
  }

  int type(int node) {
    int name = tree.child(node, "name");
    int written = tree.child(node, "type");
    boolean alias = tree.is(node, "type_alias");
    Kind kind = alias ? Kind.TYPE_ALIAS : kindOf(written);
    int type = declare(kind, name, node, out.scope() == Decls.FILE ? 0 : Flag.AFTER_NAME);
    int outer = out.enter(type);
    typeParameters(tree.child(node, "type_parameters"));
    if (alias) {
      out.type(type, visit(written));
    } else if (kind == Kind.CLASS) {
      out.supertypes(out.mark(type, GoMark.DEFINED_TYPE), out.listOf(visit(written)));
    } else {
      endHead(type, tree.next(tree.first(written)));
      members(type, written);
    }
    out.enter(outer);
    return NONE;
  }

  int anonymousType(int node) {
    int type = declare(kindOf(node), NONE, node, 0);
    int outer = out.enter(type);
    members(type, node);
    out.enter(outer);
    return out.declared(type);
  }

  /** Declares a function, a method of an interface, a literal or a function type. */
  int function(int node, Kind kind) {
    int function = open(node, kind);
    int outer = out.enter(function);
    if (kind == Kind.METHOD) {
      declare(Kind.PARAMETER, NONE, tree.first(node), Flag.RECEIVER);
    }
    complete(function, node);
    out.enter(outer);
    return tree.child(node, "name") == NONE ? out.declared(function) : NONE;
  }

  /** Declares a method, inside an extension of its receiver's type. */
  int method(int node) {
    int receiver = tree.firstNamed(tree.child(node, "receiver"));
    int written = tree.child(receiver, "type");
    int typeName = typeName(written);
    int extension = declare(Kind.EXTENSION, typeName, node, 0);
    int outer = out.enter(extension);
    int arguments = tree.child(unwrapped(written), "type_arguments");
    int variables = out.startList();
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      out.push(
          out.declared(declareUnlessBlank(Kind.TYPE_PARAMETER, tree.firstNamed(each), each, 0)));
    }
    int type = out.apply(visit(typeName), out.endList(variables));
    out.type(extension, type);
    int method = open(node, Kind.METHOD);
    out.enter(method);
    if (receiver != NONE) {
      variable(Kind.PARAMETER, tree.child(receiver, "name"), receiver, Flag.RECEIVER, type);
    }
    complete(method, node);
    out.enter(outer);
    return NONE;
  }

  /** Walks an error node, and declares the names that follow a stray keyword in it. */
  int salvage(int node) {
    int keyword = NONE;
    int value = NONE;
    for (int each = tree.first(node); each != NONE; each = tree.next(each)) {
      boolean isName = tree.kind(each).endsWith("identifier");
      if (isName && (tree.is(keyword, "func") || tree.is(keyword, "type"))) {
        declare(tree.is(keyword, "func") ? Kind.FUNCTION : Kind.STRUCT, each, each, 0);
      } else if (isName && tree.is(keyword, ".")) {
        value = member(value, each, Space.VALUE);
      } else if (tree.isNamed(each)) {
        value = visit(each);
      }
      boolean isReceiver = tree.is(keyword, "func") && tree.is(each, "parameter_list");
      keyword = isReceiver ? keyword : each;
    }
    return NONE;
  }

  private int open(int node, Kind kind) {
    int body = tree.child(node, "body");
    int function = declare(kind, tree.child(node, "name"), node, body == NONE ? Flag.BODILESS : 0);
    endHead(function, body);
    return function;
  }

  private void complete(int function, int node) {
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      switch (tree.field(part)) {
        case "type_parameters" -> typeParameters(part);
        case "parameters" -> parameters(part, Kind.PARAMETER);
        case "result" ->
            out.type(function, tree.is(part, "parameter_list") ? results(part) : visit(part));
        case "body" -> walk(part);
        case "name", "receiver" -> {}
        default -> visit(part);
      }
    }
  }

  private int results(int list) {
    int start = out.startList();
    int last = parameters(list, Kind.VARIABLE);
    boolean several = out.startList() - start > 1;
    int types = out.endList(start);
    return several ? out.tuple(types) : last;
  }

  /** Declares parameters, or results, whose types it also pushes. Returns the last type. */
  private int parameters(int list, Kind kind) {
    int type = NONE;
    for (int group = tree.firstNamed(list); group != NONE; group = tree.nextNamed(group)) {
      int written = tree.lastNamed(group);
      int flags = tree.is(group, "variadic_parameter_declaration") ? Flag.VARIADIC : 0;
      type = visit(written);
      int name = tree.firstNamed(group);
      do {
        if (kind == Kind.PARAMETER || name != written) {
          variable(kind, name == written ? NONE : name, group, flags, type);
        }
        if (kind != Kind.PARAMETER) {
          out.push(type);
        }
        name = tree.nextNamed(name);
      } while (name != NONE && name != written);
    }
    return type;
  }

  private void variable(Kind kind, int name, int whole, int flags, int type) {
    int variable = declareUnlessBlank(kind, name, whole, flags);
    out.type(variable, type);
    statements.note(variable);
  }

  private void typeParameters(int list) {
    for (int group = tree.firstNamed(list); group != NONE; group = tree.nextNamed(group)) {
      int bounds = out.listOf(visit(group, "type"));
      for (int name = tree.firstNamed(group);
          tree.is(name, "identifier");
          name = tree.nextNamed(name)) {
        out.supertypes(declareUnlessBlank(Kind.TYPE_PARAMETER, name, group, 0), bounds);
      }
    }
  }

  /** Declares a struct's or an interface's members. The types that it embeds are its supertypes. */
  private void members(int type, int node) {
    int list = tree.is(node, "struct_type") ? tree.firstNamed(node) : node;
    int embedded = out.startList();
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      switch (tree.kind(each)) {
        case "field_declaration" -> fields(each);
        case "method_elem" -> function(each, Kind.METHOD);
        case "type_elem" -> out.push(visit(each));
        default -> visit(each);
      }
    }
    out.supertypes(type, out.endList(embedded));
  }

  private void fields(int node) {
    int written = tree.child(node, "type");
    int type = visit(written);
    if (tree.child(node, "name") == NONE) {
      out.type(declare(Kind.FIELD, typeName(written), node, 0), type);
      out.push(type);
    }
    for (int name = tree.firstNamed(node);
        tree.is(name, "field_identifier");
        name = tree.nextNamed(name)) {
      out.type(declareUnlessBlank(Kind.FIELD, name, node, 0), type);
    }
  }

  private int declareUnlessBlank(Kind kind, int name, int whole, int flags) {
    return declare(kind, reads(name, "_") ? NONE : name, whole, flags);
  }

  /** The T of {@code *p.T[A]}. */
  private int typeName(int written) {
    int type = unwrapped(written);
    type = tree.is(type, "generic_type") ? tree.firstNamed(type) : type;
    type = tree.is(type, "qualified_type") ? tree.lastNamed(type) : type;
    return tree.is(type, "type_identifier") ? type : NONE;
  }

  private int unwrapped(int type) {
    while (tree.is(type, "pointer_type") || tree.is(type, "parenthesized_type")) {
      type = tree.firstNamed(type);
    }
    return type;
  }

  private Kind kindOf(int type) {
    if (tree.is(type, "struct_type")) {
      return Kind.STRUCT;
    }
    return tree.is(type, "interface_type") ? Kind.INTERFACE : Kind.CLASS;
  }
}
