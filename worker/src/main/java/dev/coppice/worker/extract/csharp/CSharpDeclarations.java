package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.CSharpFacts;
import dev.coppice.worker.facts.CSharpFacts.CSharpMark;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;

/** C#'s types, members and functions. */
final class CSharpDeclarations extends Part {
  private final CSharpExtractor code;
  private final CSharpTypes types;
  private final CSharpImports imports;

  /** The type that a {@code return} in the current function must give. */
  private int returnType = NONE;

  /** The scope that a file's top-level statements share. */
  private int topLevel = NONE;

  CSharpDeclarations(CSharpExtractor code, CSharpTypes types, CSharpImports imports) {
    super(code);
    this.code = code;
    this.types = types;
    this.imports = imports;
  }

  /** Declares what the node declares; any other node is walked through. */
  int visitDeclaration(int node) {
    switch (tree.kind(node)) {
      case "field_declaration", "event_field_declaration" -> fields(node);
      case "method_declaration" -> function(node, Kind.METHOD);
      case "constructor_declaration" -> function(node, Kind.CONSTRUCTOR);
      case "local_function_statement" -> function(node, Kind.FUNCTION);
      case "property_declaration", "event_declaration" -> function(node, Kind.PROPERTY);
      case "indexer_declaration" -> operator(node, "this", "this");
      case "destructor_declaration" -> operator(node, "~", "identifier");
      case "operator_declaration", "conversion_operator_declaration" ->
          operator(node, "operator", "");
      case "accessor_declaration" -> accessor(node);
      case "class_declaration" -> {
        if (Bytes.reads(out.source(), tree.start(node), CSharpFacts.EXTENSION)) {
          extensionBlock(node);
        } else {
          type(node, Kind.CLASS);
        }
      }
      case "record_declaration" -> type(node, tree.has(node, "struct") ? Kind.STRUCT : Kind.CLASS);
      case "struct_declaration" -> type(node, Kind.STRUCT);
      case "interface_declaration" -> type(node, Kind.INTERFACE);
      case "enum_declaration" -> type(node, Kind.ENUM);
      case "delegate_declaration" -> delegate(node);
      case "enum_member_declaration" -> {
        declare(Kind.ENUM_MEMBER, tree.child(node, "name"), node, modifiers(node) | Flag.STATIC);
        visit(node, "value");
      }
      case "attribute" -> types.attribute(node);
      case "namespace_declaration", "file_scoped_namespace_declaration" -> imports.namespace(node);
      case "using_directive" -> imports.using(node, types);
      case "global_statement" -> topLevel(node);
      case "return_statement" -> returned(tree.firstNamed(node));
      case "arrow_expression_clause" -> code.visitAs(tree.firstNamed(node), returnType);
      default -> walk(node);
    }
    return NONE;
  }

  /** Declares a lambda that stands where the value of {@code context} is expected. */
  int lambda(int node, int context) {
    int lambda = declareLambda(node, context);
    int outer = out.enter(lambda);
    int outerReturn = returnType;
    returnType = types.typeIn(node);
    out.type(lambda, returnType);
    int parameters = tree.child(node, "parameters");
    if (tree.is(parameters, "implicit_parameter")) {
      declare(Kind.PARAMETER, parameters, parameters, 0);
    } else {
      parameters(parameters);
    }
    out.orValue(lambda, code.visitAs(tree.lastNamed(node), returnType));
    if (hasModifier(node, "async")) {
      out.value(lambda, out.holding("Task", out.get(lambda, Decls.VALUE)));
    }
    returnType = outerReturn;
    out.enter(outer);
    return out.declared(lambda);
  }

  private void returned(int value) {
    int given = code.visitAs(value, returnType);
    int function = out.enclosingFunction();
    if (function != NONE && out.get(function, Decls.NAME) == NONE) {
      out.orValue(function, given);
    }
  }

  private void topLevel(int node) {
    int outer = topLevel == NONE ? enterBlock(node) : out.enter(topLevel);
    topLevel = out.scope();
    out.set(topLevel, Decls.END, tree.end(node));
    walk(node);
    out.enter(outer);
  }

  private void type(int node, Kind kind) {
    int type = declare(kind, tree.child(node, "name"), node, modifiers(node));
    out.mark(type, CSharpMark.PARTIAL, hasModifier(node, "partial"));
    int body = tree.child(node, "body");
    endHead(type, body);
    int outer = out.enter(type);
    imports.declared(type, typeParameters(node));
    int parameters = tree.childOfKind(node, "parameter_list");
    int constructor = parameters == NONE ? NONE : implied(Kind.CONSTRUCTOR, type, parameters);
    int afterParameters = out.declCount();
    bases(type, tree.childOfKind(node, "base_list"), constructor);
    walk(body);
    // The parameters become members last, so that a written member of the same name wins.
    for (int each = type + 1; constructor != NONE && each < afterParameters; each++) {
      if (out.get(each, Decls.SCOPE) == constructor && out.kind(each) == Kind.PARAMETER) {
        capture(each, tree.is(node, "record_declaration"));
      }
    }
    out.enter(outer);
  }

  /** A nameless scope that holds the block's type parameters, its receiver and its members. */
  private void extensionBlock(int node) {
    int block = declare(Kind.EXTENSION, NONE, node, 0);
    int body = tree.child(node, "body");
    endHead(block, body);
    int outer = out.enter(block);
    typeParameters(node);
    int parameter = tree.firstNamed(tree.childOfKind(node, "parameter_list"));
    int receiver;
    if (parameter == NONE) {
      receiver = out.declareAt(Kind.PARAMETER, NONE, 0, tree.start(node));
      out.type(receiver, types.type(tree.firstNamed(tree.childOfKind(node, "base_list"))));
    } else {
      modifiers(parameter);
      receiver = declare(Kind.PARAMETER, tree.child(parameter, "name"), parameter, 0);
      out.type(receiver, types.typeIn(parameter));
    }
    out.flag(receiver, Flag.RECEIVER | Flag.LOCAL);
    int first = out.declCount();
    walk(body);
    for (int each = first, count = out.declCount(); each < count; each++) {
      if (out.get(each, Decls.SCOPE) == block) {
        imports.extension(each);
      }
    }
    out.enter(outer);
  }

  /** A primary constructor's parameter is a property in a record, and a hidden field elsewhere. */
  private void capture(int parameter, boolean isProperty) {
    int flags = spacesOf(Kind.FIELD) | (isProperty ? 0 : Flag.PRIVATE);
    int member = out.declareTwin(parameter, isProperty ? Kind.PROPERTY : Kind.FIELD, flags);
    out.unflag(member, isProperty ? 0 : Flag.SYMBOL);
  }

  private void bases(int type, int list, int constructor) {
    int start = out.startList();
    int base = NONE;
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int arguments = each;
      if (!tree.is(each, "argument_list")) {
        boolean called = tree.is(each, "primary_constructor_base_type");
        base = called ? types.typeIn(each) : types.type(each);
        out.push(base);
        arguments = called ? tree.lastNamed(each) : NONE;
      }
      if (arguments != NONE) {
        int outer = out.enter(constructor == NONE ? type : constructor);
        code.call(out.typeOf(out.instance(base)), arguments);
        out.enter(outer);
      }
    }
    int written = out.endList(start);
    out.supertypes(type, out.kind(type) == Kind.ENUM ? out.listOf(out.builtin("Enum")) : written);
  }

  private void delegate(int node) {
    int type = declare(Kind.CLASS, tree.child(node, "name"), node, modifiers(node));
    out.supertypes(type, out.listOf(out.builtin("Delegate")));
    int outer = out.enter(type);
    imports.declared(type, typeParameters(node));
    int result = types.typeIn(node);
    out.type(implied(Kind.METHOD, type, tree.child(node, "parameters")), result);
    out.enter(outer);
  }

  /** Declares a primary constructor or a delegate's Invoke, for which the text has no name. */
  private int implied(Kind kind, int type, int parameters) {
    int function =
        out.declare(
            kind,
            kind == Kind.METHOD ? out.name("Invoke") : NONE,
            spacesOf(kind),
            Math.max(tree.start(parameters), out.get(type, Decls.NAME_AT)),
            out.get(type, Decls.START),
            tree.end(parameters));
    out.mark(function, kind == Kind.METHOD ? CSharpMark.INVOKE : CSharpMark.PRIMARY_CONSTRUCTOR);
    out.unflag(function, Flag.SYMBOL);
    int outer = out.enter(function);
    parameters(parameters);
    out.enter(outer);
    return function;
  }

  /** Declares a declaration's type parameters with their constraints, and counts them. */
  private int typeParameters(int node) {
    int list = tree.childOfKind(node, "type_parameter_list");
    if (list == NONE) {
      return 0;
    }
    Ints declared = new Ints();
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      modifiers(each);
      declared.add(declare(Kind.TYPE_PARAMETER, tree.child(each, "name"), each, 0));
    }
    for (int each = list; each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "type_parameter_constraints_clause")) {
        constrain(declared, each);
      }
    }
    return declared.size();
  }

  private void constrain(Ints parameters, int clause) {
    int name = tree.firstNamed(clause);
    reference(name, Space.TYPE);
    int start = out.startList();
    for (int each = name; each != NONE; each = tree.nextNamed(each)) {
      int bound = types.typeIn(each);
      if (bound != NONE) {
        out.push(bound);
      }
    }
    int bounds = out.endList(start);
    for (int i = 0; i < parameters.size(); i++) {
      if (out.get(parameters.get(i), Decls.NAME) == name(name)) {
        out.supertypes(parameters.get(i), bounds);
      }
    }
  }

  private void function(int node, Kind kind) {
    int name = tree.child(node, "name");
    int flags = modifiers(node);
    boolean initializer = kind == Kind.CONSTRUCTOR && (flags & Flag.STATIC) != 0;
    int function = declare(initializer ? Kind.METHOD : kind, name, node, flags);
    out.mark(function, CSharpMark.UNNAMEABLE, initializer);
    out.mark(function, CSharpMark.PARTIAL, hasModifier(node, "partial"));
    if (out.scope() == topLevel) {
      out.flag(function, Flag.SYMBOL);
    }
    define(function, node);
  }

  /** A method whose name runs from one token to another, or else up to its parameters. */
  private void operator(int node, String firstKind, String lastKind) {
    int first = tree.childOfKind(node, firstKind);
    int last = first;
    int parameters = tree.child(node, "parameters");
    while (last != NONE && !tree.is(last, lastKind) && tree.next(last) != parameters) {
      last = tree.next(last);
    }

    int name = NONE;
    if (first != NONE) {
      int end = tree.end(last);
      boolean compound = Bytes.at(out.source(), end) == '='; // The parser was not shown that sign.
      name = out.name(tree.start(first), compound ? end + 1 : end);
    }
    int method = declare(Kind.METHOD, name, first, node, modifiers(node));
    define(out.mark(method, CSharpMark.IMPLICIT_CONVERSION, tree.has(node, "implicit")), node);
  }

  private void define(int function, int node) {
    int outer = out.enter(function);
    int outerReturn = returnType;
    returnType = NONE;
    typeParameters(node);
    boolean hasBody = false;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      switch (tree.field(part)) {
        case "type", "returns" -> {
          returnType = types.type(part);
          out.type(function, returnType);
        }
        case "parameters" -> parameters(part);
        case "body", "accessors", "value" -> {
          endHead(function, hasBody ? NONE : part);
          hasBody = true;
          body(function, node, part);
        }
        default -> headPart(function, part);
      }
    }
    if (!hasBody) {
      out.flag(function, Flag.BODILESS);
    }
    returnType = outerReturn;
    out.enter(outer);
  }

  private void body(int function, int node, int body) {
    if (hasModifier(node, "async")) {
      returnType = out.typeOf(code.awaited(out.instance(returnType)));
    }
    if (out.kind(function) == Kind.PROPERTY) {
      int outer = enterBlock(body);
      code.visitAs(body, returnType);
      out.enter(outer);
    } else if (tree.is(body, "block")) {
      walk(body);
    } else {
      visit(body);
    }
  }

  private void headPart(int function, int part) {
    switch (tree.kind(part)) {
      case "explicit_interface_specifier" -> {
        types.type(tree.firstNamed(part));
        out.mark(function, CSharpMark.UNNAMEABLE);
      }
      case "constructor_initializer" -> {
        int target = tree.has(part, "base") ? code.base() : out.self();
        code.call(out.typeOf(target), tree.lastNamed(part));
      }
      case "ERROR" -> visit(part);
      default -> {}
    }
  }

  private void accessor(int node) {
    modifiers(node);
    int body = tree.child(node, "body");
    if (body == NONE) {
      return;
    }
    int outer = enterBlock(node);
    int keyword = tree.child(node, "name");
    if (!reads(keyword, "get")) {
      int at = tree.start(keyword);
      out.type(
          out.declareAt(Kind.VARIABLE, out.name("value"), spacesOf(Kind.VARIABLE), at), returnType);
    }
    visit(body);
    out.enter(outer);
  }

  private void parameters(int list) {
    int gathered = NONE;
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "parameter")) {
        int type = types.typeIn(each);
        int flags = modifiers(each) | (tree.has(each, "=") ? Flag.OPTIONAL : 0);
        out.type(declare(Kind.PARAMETER, tree.child(each, "name"), each, flags), type);
        if ((flags & Flag.RECEIVER) != 0) {
          imports.extension(out.scope());
        }
        if ((flags & Flag.OPTIONAL) != 0) {
          visit(tree.lastNamed(each));
        }
      } else if (tree.fills(each, "type")) {
        // The type and name of a params array have no node around them.
        gathered = each;
      } else if (tree.fills(each, "name")) {
        int array = tree.is(gathered, "nullable_type") ? tree.firstNamed(gathered) : gathered;
        int item = types.typeIn(array);
        out.type(declare(Kind.PARAMETER, each, array == NONE ? each : array, Flag.VARIADIC), item);
      } else {
        visit(each);
      }
    }
  }

  private void fields(int node) {
    int flags = modifiers(node);
    Kind kind = hasModifier(node, "const") ? Kind.CONSTANT : Kind.FIELD;
    int list = tree.childOfKind(node, "variable_declaration");
    int type = types.typeIn(list);
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "variable_declarator")) {
        int field = declare(kind, tree.child(each, "name"), node, flags);
        out.type(field, type);
        if (tree.has(each, "=")) {
          code.visitAs(tree.lastNamed(each), type);
        }
      }
    }
  }

  private boolean hasModifier(int node, String word) {
    int each = tree.first(node);
    while (each != NONE && !(tree.is(each, "modifier") && reads(each, word))) {
      each = tree.next(each);
    }
    return each != NONE;
  }

  /** Visits a declaration's attributes, and returns its flags. */
  private int modifiers(int node) {
    Kind holder = out.kind(out.scope());
    boolean hidden = holder == Kind.CLASS || holder == Kind.STRUCT || holder == Kind.EXTENSION;
    int flags = 0;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "attribute_list")) {
        walk(each);
      } else if (!tree.is(each, "modifier")) {
        break;
      } else if (reads(each, "public") || reads(each, "protected") || reads(each, "internal")) {
        hidden = false;
      } else if (reads(each, "static") || reads(each, "const")) {
        flags |= Flag.STATIC;

      } else if (reads(each, "this")) {
        flags |= Flag.RECEIVER;
      } else if (reads(each, "file")) {
        flags |= Flag.PRIVATE;
      }
    }
    return hidden ? flags | Flag.PRIVATE : flags;
  }
}
