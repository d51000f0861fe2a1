package dev.coppice.worker.extract.c;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;

/** Whatever has a declarator: functions, variables, fields, parameters and typedefs. */
final class CDeclarations extends Part {
  private final CExtractor c;

  /** The declarator that makes the last {@link #core} a function, if one does. */
  private int functionDeclarator;

  private boolean inFriend;

  CDeclarations(CExtractor c) {
    super(c);
    this.c = c;
  }

  /** Declares what the node declares; any other node is walked through. */
  int visitDeclaration(int node) {
    switch (tree.kind(node)) {
      case "declaration", "field_declaration", "function_definition" -> declaration(node);
      case "type_definition" -> typedef(node);
      case "parameter_declaration",
          "optional_parameter_declaration",
          "variadic_parameter_declaration" ->
          parameter(node);
      case "friend_declaration" -> friend(node);
      case "field_initializer" -> {
        int name = tree.firstNamed(node);
        int self = tree.is(name, "field_identifier") ? out.self() : NONE;
        int target =
            self == NONE
                ? c.names.visit(name, CFacts.ORDINARY)
                : out.written(member(self, name, CFacts.ORDINARY));
        c.call(target, tree.lastNamed(node));
      }
      case "function_declarator" -> function(node, node, NONE, Flag.BODILESS); // In an error node.
      default -> walk(node);
    }
    return NONE;
  }

  /** The name inside a declarator, if it has one. */
  int core(int declarator) {
    functionDeclarator = NONE;
    int at = declarator;
    while (isDeclarator(at)) {
      if (!tree.is(at, "parenthesized_declarator") && !tree.is(at, "attributed_declarator")) {
        functionDeclarator = tree.is(at, "function_declarator") ? at : NONE;
      }
      at = inner(at);
    }
    if (c.cpp && at != NONE) {
      int last = c.names.unqualified(at);
      if (tree.is(last, "operator_cast")) {
        functionDeclarator = tree.child(last, "declarator");
        while (functionDeclarator != NONE
            && !tree.is(functionDeclarator, "abstract_function_declarator")) {
          functionDeclarator = inner(functionDeclarator);
        }
      } else if (tree.is(last, "pointer_type_declarator")) {
        functionDeclarator = NONE;
        return tree.lastNamed(last);
      }
    }
    return at;
  }

  /** The type that a declarator makes of a base type, up to one of its parts. */
  int derive(int type, int declarator, int stop) {
    for (int at = declarator; at != stop && isDeclarator(at); at = inner(at)) {
      switch (tree.kind(at)) {
        case "pointer_declarator", "abstract_pointer_declarator" -> type = c.types.pointerTo(type);
        case "array_declarator", "abstract_array_declarator" -> {
          visit(at, "size");
          type = c.types.pointerTo(type);
        }
        case "function_declarator", "abstract_function_declarator" -> {
          int parameters = tree.child(at, "parameters");
          int function =
              declare(Kind.FUNCTION, NONE, parameters == NONE ? at : parameters, Flag.BODILESS);
          out.type(function, type);
          int outer = out.enter(function);
          signature(function, at);
          out.enter(outer);
          type = out.declared(function);
        }
        default -> {}
      }
    }
    return type;
  }

  int lambda(int node, int context) {
    int lambda = declareLambda(node, context);
    int captures = tree.child(node, "captures");
    for (int each = tree.firstNamed(captures); each != NONE; each = tree.nextNamed(each)) {
      boolean initialized =
          tree.is(each, "lambda_capture_initializer") || tree.is(each, "assignment_expression");
      int value = initialized ? visit(each, "right") : visit(each);
      if (initialized) {
        out.value(declareIn(lambda, Kind.VARIABLE, tree.child(each, "left"), each, 0), value);
      }
    }
    int outer = out.enter(lambda);
    c.types.declareParameters(tree.child(node, "template_parameters"));
    signature(lambda, tree.child(node, "declarator"));
    endHead(lambda, tree.child(node, "body"));
    c.visitBody(tree.child(node, "body"));
    out.enter(outer);
    return out.declared(lambda);
  }

  /** Declares a variable or a field, whose value is its declarator's or else the given one. */
  void variable(int whole, int declarator, int base, int given, int flags, boolean isConst) {
    int name = core(declarator);

    int valueNode = tree.is(declarator, "init_declarator") ? tree.child(declarator, "value") : NONE;
    if (tree.is(name, "structured_binding_declarator")) {
      unpack(name, valueNode == NONE ? given : visit(valueNode));
      return;
    }
    int outer = out.scope();
    c.names.enterQualifier(name, whole);
    Kind scope = out.kind(out.scope());
    boolean local = !scope.isModule() && !scope.holdsMembers();
    boolean constant = isConst && (scope.isModule() || (flags & Flag.STATIC) != 0);
    Kind kind =
        constant && !local && !tree.is(inner(declarator), "pointer_declarator")
            ? Kind.CONSTANT
            : scope.holdsMembers() ? Kind.FIELD : Kind.VARIABLE;
    int variable =
        declare(kind, c.names.simple(name), whole, flags | (local ? Flag.AFTER_NAME : 0));
    out.mark(variable, CMark.CONST, isConst);
    if (c.types.isInTemplate()) {
      c.types.enterTemplate(variable);
    }
    int type = derive(base, declarator, NONE);
    out.type(variable, type);
    if (tree.is(valueNode, "argument_list")) {
      c.call(type, valueNode);
    } else if (valueNode != NONE) {
      given = c.initializer(valueNode, type);
      if (tree.end(valueNode) - tree.start(valueNode) > Phrases.LONGEST_SHOWN) {
        endHead(variable, valueNode);
      }
    }
    out.value(variable, type == NONE && c.cpp ? given : NONE);
    out.enter(outer);
  }

  private void declaration(int node) {
    int flags = 0;
    int typeNode = NONE;
    int type = NONE;
    boolean typeVisited = false;
    boolean isConst = false;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.fills(part, "type")) {
        typeNode = part;
      } else if (tree.fills(part, "declarator")) {
        core(part);
        boolean definition = tree.is(node, "function_definition");
        boolean isFunction = functionDeclarator != NONE;
        if (!typeVisited && (!isFunction || tree.child(typeNode, "body") != NONE)) {
          type = visit(typeNode);
          typeVisited = true;
        }
        if (isFunction) {
          type = function(node, part, type, flags | (definition ? 0 : Flag.BODILESS));
          typeVisited = true;
          if (definition) {
            return;
          }
        } else {
          int next = tree.nextNamed(part);
          int given = tree.fills(next, "value") ? visit(next) : NONE;
          boolean announced =
              (flags & Flag.STATIC) != 0
                  && tree.is(node, "field_declaration")
                  && !tree.fills(next, "default_value");
          variable(node, part, type, given, flags | (announced ? Flag.BODILESS : 0), isConst);
        }
      } else if (tree.is(part, "storage_class_specifier") || tree.is(part, "type_qualifier")) {
        flags |= specifier(part);
        isConst |= reads(part, "const") || reads(part, "constexpr");
      } else if (!tree.fills(part, "value")) {
        c.initializer(part, type);
      }
    }
    if (!typeVisited
        && tree.kind(typeNode).endsWith("_specifier")
        && !tree.is(typeNode, "sized_type_specifier")) {
      c.types.tagged(typeNode, NONE, true);
    } else if (!typeVisited) {
      visit(typeNode);
    }
  }

  private int specifier(int node) {
    return switch (tree.kind(tree.first(node))) {
      case "static" -> Flag.STATIC | (out.kind(out.scope()).isModule() ? c.fileLocal : 0);
      case "extern" -> Flag.BODILESS;

      default -> 0;
    };
  }

  /** Declares a function, and returns its base type, which it visits unless that is given. */
  private int function(int whole, int declarator, int base, int flags) {
    int nameNode = core(declarator);
    int own = functionDeclarator;
    if (own == NONE) {
      return walk(declarator);
    }
    int simple = c.names.simple(nameNode);
    int name = c.names.nameOf(simple);
    int typeNode = tree.child(whole, "type");
    boolean friend = inFriend;
    inFriend = false;
    int outer = out.scope();
    if (!friend) {
      c.names.enterQualifier(nameNode, whole);
    }
    Kind kind = out.kind(out.scope()).holdsMembers() && !friend ? Kind.METHOD : Kind.FUNCTION;
    boolean nameless = friend && (flags & Flag.BODILESS) != 0;
    if (kind == Kind.METHOD && name == out.get(out.scope(), Decls.NAME)) {
      kind = Kind.CONSTRUCTOR;
    } else if (kind == Kind.METHOD && typeNode == NONE && tree.is(simple, "identifier")) {
      nameless = true; // A macro with a body.
    }
    if (tree.is(whole, "function_definition")) {
      flags =
          tree.has(whole, "pure_virtual_clause") ? flags | Flag.BODILESS : flags & ~Flag.BODILESS;
    }
    int function = declare(kind, nameless ? NONE : name, nameless ? NONE : simple, whole, flags);
    c.types.enterTemplate(function);
    if (tree.is(simple, "operator_cast")) {
      out.mark(function, CMark.CONVERSION);
      out.type(function, derive(visit(simple, "type"), tree.child(simple, "declarator"), own));
    } else {
      base = base == NONE && tree.child(typeNode, "body") == NONE ? visit(typeNode) : base;
      out.type(function, derive(base, declarator, own));
    }
    if (nameless) {
      c.names.visit(nameNode, CFacts.ORDINARY);
    } else if (c.names.hasArguments(c.names.unqualified(nameNode))) {

      visit(c.names.unqualified(nameNode), "arguments");
    }
    signature(function, own);
    if (tree.is(whole, "function_definition")) {
      body(function, declarator);
    }
    out.enter(outer);
    return base;
  }

  private void body(int function, int declarator) {
    for (int part = tree.nextNamed(declarator); part != NONE; part = tree.nextNamed(part)) {
      boolean isBody = tree.is(part, "compound_statement") || tree.is(part, "try_statement");
      if ((isBody || tree.is(part, "field_initializer_list"))
          && out.get(function, Decls.HEAD_END) == NONE) {
        endHead(function, part);
      }
      if (isBody) {
        c.visitBody(part);
      } else {
        visit(part);
      }
    }
  }

  /** Visits what follows a function's name. */
  private void signature(int function, int declarator) {
    for (int part = tree.firstNamed(declarator); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "parameter_list")) {
        parameters(part);
      } else if (tree.is(part, "trailing_return_type")) {
        out.type(function, visitChildren(part));
      } else if (reads(part, "const")) {
        out.mark(function, CMark.CONST);
      } else if (!tree.fills(part, "declarator")) {
        visit(part);
      }
    }
  }

  private void parameters(int list) {
    for (int each = tree.first(list); each != NONE; each = tree.next(each)) {
      if (tree.is(each, "...") || tree.is(each, "variadic_parameter")) {
        declare(Kind.PARAMETER, NONE, each, Flag.VARIADIC);
      } else if (tree.is(each, "identifier")) {
        declare(Kind.PARAMETER, each, each, Flag.AFTER_NAME);
      } else if (tree.isNamed(each) && !reads(each, "void")) {
        visit(each);
      }
    }
  }

  private void parameter(int node) {
    int declarator = tree.child(node, "declarator");
    int typeNode = tree.child(node, "type");
    // A lone word may be the argument of a variable's constructor.
    boolean lone = declarator == NONE && tree.is(typeNode, "type_identifier");
    int type =
        derive(lone ? reference(typeNode, CFacts.ORDINARY) : visit(typeNode), declarator, NONE);
    int flags = Flag.AFTER_NAME;
    flags |= tree.is(node, "optional_parameter_declaration") ? Flag.OPTIONAL : 0;
    flags |= tree.is(node, "variadic_parameter_declaration") ? Flag.VARIADIC : 0;
    Kind kind = out.kind(out.scope()).isFunction() ? Kind.PARAMETER : Kind.VARIABLE;
    int parameter = declare(kind, core(declarator), node, flags | Flag.LOCAL);
    out.type(out.mark(parameter, CMark.CONST, reads(tree.first(node), "const")), type);
    if ((flags & Flag.OPTIONAL) != 0) {
      visit(node, "default_value");
    }
  }

  private void unpack(int names, int value) {
    int index = 0;
    for (int each = tree.firstNamed(names); each != NONE; each = tree.nextNamed(each)) {
      out.value(declare(Kind.VARIABLE, each, each, Flag.AFTER_NAME), out.nth(value, index++));
    }
  }

  private void typedef(int node) {
    int typeNode = tree.child(node, "type");
    int first = tree.child(node, "declarator");
    boolean namesType =
        tree.is(first, "type_identifier")
            && tree.child(typeNode, "body") != NONE
            && tree.child(typeNode, "name") == NONE;
    int type = namesType ? c.types.tagged(typeNode, first, false) : visit(typeNode);
    if (namesType) {
      out.set(out.operand(type, Exprs.FIRST), Decls.START, tree.start(node));
    }
    for (int part = first; part != NONE; part = tree.nextNamed(part)) {
      if (tree.fills(part, "declarator") && !(namesType && part == first)) {
        int alias = declare(Kind.TYPE_ALIAS, core(part), node, Space.TYPE);
        out.type(alias, derive(type, part, NONE));
      }
    }
  }

  private void friend(int node) {
    int subject = tree.lastNamed(node);
    if (tree.is(subject, "declaration") || tree.is(subject, "function_definition")) {
      inFriend = true;
      visit(subject);
      inFriend = false;
    } else {
      int outer = c.types.enterTemplate(declare(Kind.BLOCK, NONE, node, 0));
      visit(subject);
      out.enter(outer);
    }
  }

  private boolean isDeclarator(int node) {
    return switch (tree.kind(node)) {
      case "init_declarator",
          "pointer_declarator",
          "array_declarator",
          "function_declarator",
          "reference_declarator",
          "parenthesized_declarator",
          "attributed_declarator",
          "variadic_declarator",
          "abstract_pointer_declarator",
          "abstract_array_declarator",
          "abstract_function_declarator",
          "abstract_reference_declarator",
          "abstract_parenthesized_declarator" ->
          true;
      default -> false;
    };
  }

  private int inner(int declarator) {
    return switch (tree.kind(declarator)) {
      case "attributed_declarator" -> tree.firstNamed(declarator);
      case "reference_declarator",
          "abstract_reference_declarator",
          "variadic_declarator",
          "parenthesized_declarator",
          "abstract_parenthesized_declarator" ->
          tree.lastNamed(declarator);
      default -> tree.child(declarator, "declarator");
    };
  }
}
