package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.PhpFacts.PhpMark;
import dev.coppice.worker.facts.Space;

/** PHP's classes, functions, properties and constants, with what their doc comments add. */
final class PhpDeclarations extends Part {
  private final PhpExtractor php;
  private final PhpDoc doc;

  /** The types that doc comments give to parameters, by function and name. */
  private final ScopedNames documented = new ScopedNames();

  /** Properties by class and name, so that one without a type learns from what it is given. */
  private final ScopedNames properties = new ScopedNames();

  private int type = NONE;

  PhpDeclarations(PhpExtractor php, PhpDoc doc) {
    super(php);
    this.php = php;
    this.doc = doc;
  }

  /** The class around, or -1. */
  int type() {
    return type;
  }

  /** Declares what the node declares; any other node is walked through. */
  int visitDeclaration(int node) {
    switch (tree.kind(node)) {
      case "method_declaration" -> method(node);
      case "function_definition" -> {
        int outer = out.enter(php.names.home());
        out.addToSignature(text(tree.child(node, "name")));
        function(node, Kind.FUNCTION, 0);
        out.enter(outer);
      }
      case "anonymous_function", "arrow_function", "property_hook" -> {
        return out.declared(function(node, Kind.FUNCTION, 0));
      }
      case "class_declaration", "trait_declaration" -> type(node, Kind.CLASS, 0);
      case "interface_declaration" -> type(node, Kind.INTERFACE, 0);
      case "enum_declaration" -> type(node, Kind.ENUM, 0);
      case "anonymous_class" -> {
        return out.declared(type(node, Kind.CLASS, Flag.LOCAL));
      }
      case "property_declaration" -> properties(node);

      case "const_declaration" -> constants(node);
      case "enum_case" -> {
        visit(node, "attributes");
        declare(Kind.ENUM_MEMBER, tree.child(node, "name"), node, Flag.STATIC);
        visit(node, "value");
      }
      case "use_declaration" -> visit(tree.childOfKind(node, "use_list"));
      case "use_as_clause", "use_instead_of_clause" -> adaptation(node);
      default -> walk(node);
    }
    return NONE;
  }

  /** Notes what {@code $this->name} is given. */
  void assigned(int name, int value) {
    int property = type == NONE ? NONE : properties.get(type, name);
    if (property != NONE && out.get(property, Decls.TYPE) == NONE) {
      php.variables.addFallback(property, value);
    }
  }

  /** Declares the constant of a call of {@code define}. */
  void define(int call) {
    int literal = tree.firstNamed(tree.firstNamed(tree.child(call, "arguments")));
    int content = tree.firstNamed(literal);
    if (tree.is(content, "string_content") && tree.nextNamed(content) == NONE) {
      declareIn(Decls.FILE, Kind.CONSTANT, content, call, 0);
      out.addToSignature(text(content));
    }
  }

  private int type(int node, Kind kind, int flags) {
    int nameNode = tree.child(node, "name");
    int body = tree.child(node, "body");
    visit(tree.childOfKind(node, "arguments"));
    int outer = out.enter(nameNode == NONE ? out.scope() : php.names.home());
    int outerType = type;
    int own = declare(kind, nameNode, node, flags);
    out.mark(own, PhpMark.TRAIT, tree.is(node, "trait_declaration"));
    type = own;
    php.names.declared(name(nameNode));
    endHead(own, body);
    out.enter(own);
    doc.open(node);
    templates();
    Ints generics = new Ints();
    Ints mixins = new Ints();
    classTags(generics, mixins);
    visit(node, "attributes");
    int supertypes = out.startList();
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "use_declaration")) {
        pushTypes(each, generics);
      }
    }
    pushTypes(tree.childOfKind(node, "base_clause"), generics);
    pushTypes(tree.childOfKind(node, "class_interface_clause"), generics);
    for (int i = 0; i < mixins.size(); i++) {
      out.push(mixins.get(i));
    }
    if (kind == Kind.ENUM) {
      out.push(out.builtin("BackedEnum"));
    }
    out.supertypes(own, out.endList(supertypes));
    walk(body);
    type = outerType;
    out.enter(outer);
    return own;
  }

  private void classTags(Ints generics, Ints mixins) {
    while (doc.nextTag()) {
      if (doc.is("extends") || doc.is("implements")) {
        generics.add(doc.type());
      } else if (doc.is("mixin")) {
        mixins.add(doc.type());
      } else if (doc.is("property")) {
        int written = doc.type();
        out.type(doc.declareLast(Kind.PROPERTY, doc.variable(), Space.VALUE), written);
      } else if (doc.is("method")) {
        boolean marked = doc.takeWord("static");
        boolean untyped = doc.atMethod();
        int written = !untyped ? doc.type() : marked ? out.typeOf(out.self()) : NONE;
        if (doc.atMethod()) {
          int flags = Space.CALLABLE | (marked && !untyped ? Flag.STATIC : 0);
          out.type(doc.declareLast(Kind.METHOD, doc.nextName(), flags), written);
        }
      }
    }
  }

  private void templates() {
    while (doc.nextTag()) {
      boolean template = doc.is("template");
      if (template || doc.is("type") || doc.is("import-type")) {
        int name = doc.nextName();
        php.names.declared(name);
        if (template) {
          int parameter = doc.declareLast(Kind.TYPE_PARAMETER, name, Space.TYPE);
          if (doc.takeWord("of") || doc.takeWord("as")) {
            out.supertypes(parameter, out.listOf(doc.type()));
          }
        }
      }
    }
    doc.rewind();
  }

  /** Pushes the types of a clause, each with the type arguments that a tag gives it. */
  private void pushTypes(int clause, Ints generics) {
    for (int each = tree.firstNamed(clause); each != NONE; each = tree.nextNamed(each)) {
      int written = tree.is(each, "use_list") ? NONE : php.className(each);
      int applied = written;
      for (int i = 0; i < generics.size() && written != NONE; i++) {
        int generic = generics.get(i);
        if (out.op(generic) == Op.APPLY
            && out.operand(out.operand(generic, Exprs.FIRST), Exprs.NAME)
                == out.operand(written, Exprs.NAME)) {
          applied = generic;
        }
      }
      if (applied != NONE) {
        out.push(applied);
      }
    }
  }

  /** {@code A::run as go} and {@code A::run insteadof B} give a trait's method a name here. */
  private void adaptation(int node) {
    int source = tree.firstNamed(node);
    boolean qualified = !tree.is(source, "name");
    int method = qualified ? tree.lastNamed(source) : source;
    int owner = qualified ? php.className(tree.firstNamed(source)) : out.superSelf();
    int target = member(owner, method, Space.CALLABLE);
    int last = tree.lastNamed(node);
    if (tree.is(node, "use_instead_of_clause")) {
      php.className(last);
      last = method;
    }
    if (tree.is(last, "name")) {
      out.value(declare(Kind.ALIAS, last, node, Space.CALLABLE), target);
    }
  }

  private void method(int node) {
    boolean constructs = reads(tree.child(node, "name"), "__construct");
    int flags = modifiers(node) | (tree.child(node, "body") == NONE ? Flag.BODILESS : 0);
    function(node, constructs ? Kind.CONSTRUCTOR : Kind.METHOD, flags);
  }

  private int function(int node, Kind kind, int flags) {
    int captures = tree.childOfKind(node, "anonymous_function_use_clause");
    Ints captured = captures == NONE ? null : captured(captures);
    int function = declare(kind, tree.child(node, "name"), node, flags);
    int body = tree.child(node, "body");
    endHead(function, body);
    int outer = out.enter(function);
    int owner = php.variables.begin(function, tree.is(node, "arrow_function"));
    for (int i = 0; captured != null && i < captured.size(); i++) {
      php.variables.adopt(captured.get(i));
    }
    doc.open(node);
    templates();
    int returned = NONE;
    while (doc.nextTag()) {
      if (doc.is("param")) {
        int written = doc.type();
        int name = doc.variable();
        documented.put(function, name, out.first(written, documented.get(function, name)));
      } else if (doc.is("return")) {
        returned = out.first(doc.type(), returned);
      } else if (doc.is("throws")) {
        doc.type();
      }
    }
    visit(node, "attributes");
    parameters(tree.child(node, "parameters"), function);
    out.type(function, out.first(returned, visit(node, "return_type")));
    int mark = php.conditions.mark();
    out.orValue(function, tree.is(body, "compound_statement") ? walk(body) : visit(body));
    php.conditions.release(mark, node);
    php.variables.resume(owner);
    out.enter(outer);
    return function;
  }

  private Ints captured(int clause) {
    Ints captured = new Ints();
    for (int each = tree.firstNamed(clause); each != NONE; each = tree.nextNamed(each)) {
      visit(each);
      captured.add(php.variables.find(name(php.variableName(each))));
    }
    return captured;
  }

  private void parameters(int list, int function) {
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int nameNode = php.variableName(tree.child(each, "name"));
      int fallback = tree.child(each, "default_value");
      boolean variadic = tree.is(each, "variadic_parameter");
      boolean promoted = tree.is(each, "property_promotion_parameter") && type != NONE;
      int written = documented.get(function, name(nameNode));
      written = out.first(promoted ? variableTag(each) : NONE, written);
      visit(each, "attributes");
      written = out.first(written, visit(each, "type"));
      int flags = variadic ? Flag.VARIADIC : fallback == NONE ? 0 : Flag.OPTIONAL;
      int parameter = php.variables.adopt(declare(Kind.PARAMETER, nameNode, each, flags));
      out.type(parameter, written);
      visit(fallback);
      if (promoted) {
        out.type(declareIn(type, Kind.FIELD, nameNode, each, modifiers(each)), written);
        visit(tree.childOfKind(each, "property_hook_list"));
      }
    }
  }

  private void properties(int node) {
    int written = out.first(variableTag(node), visit(node, "type"));
    int flags = modifiers(node);
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "property_element")) {
        int nameNode = php.variableName(tree.child(each, "name"));
        int property = declare(Kind.FIELD, nameNode, node, flags);
        properties.put(out.scope(), name(nameNode), property);
        out.type(property, written);
        out.value(property, visit(each, "default_value"));
      } else if (!tree.fills(each, "type")) {
        visit(each);
      }
    }
  }

  private void constants(int node) {
    int written = visit(node, "type");
    visit(node, "attributes");
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "const_element")) {
        int nameNode = tree.firstNamed(each);
        int constant = declare(Kind.CONSTANT, nameNode, node, Flag.STATIC);
        out.type(constant, written);
        out.value(constant, visit(tree.nextNamed(nameNode)));
        if (type == NONE) {
          out.addToSignature(text(nameNode));
        }
      }
    }
  }

  private int variableTag(int node) {
    int written = NONE;
    doc.open(node);
    while (doc.nextTag()) {
      written = doc.is("var") ? out.first(doc.type(), written) : written;
    }
    return written;
  }

  private int modifiers(int node) {
    return (tree.has(node, "static_modifier") ? Flag.STATIC : 0)
        | (reads(tree.childOfKind(node, "visibility_modifier"), "private") ? Flag.PRIVATE : 0);
  }
}
