package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;
import org.jspecify.annotations.Nullable;

/** All that has members: classes, interfaces, object literals and types, enums and namespaces. */
final class ScriptClasses extends Part {
  private final ScriptExtractor script;

  /** Whether the members of an object literal here are symbols: not in arguments or arrays. */
  private boolean listed = true;

  /** The last method declared, which the next one may be the implementation of. */
  private int lastMethod = NONE;

  ScriptClasses(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  /** Declares what the node declares; any other node is taken for a type. */
  int visitDeclaration(int node) {
    return switch (tree.kind(node)) {
      case "class_declaration", "abstract_class_declaration" ->
          out.declared(fill(named(Kind.CLASS, node), node, script.docs.before(node)));
      case "interface_declaration" -> {
        boolean wasErasing = script.erasure.erase(true);
        int type = fill(named(Kind.INTERFACE, node), node, JsDoc.NO_COMMENT);
        script.erasure.erase(wasErasing);
        augment(type, node);
        yield out.declared(type);
      }
      case "enum_declaration" -> enumeration(node);
      case "module", "internal_module" -> namespace(node);
      case "ambient_declaration" -> ambient(node);
      case "type_alias_declaration" -> alias(node);
      case "import_alias" -> script.modules.importAlias(node);
      case "class_body" -> body(node, true);
      case "object_type", "interface_body" -> objectType(node);
      case "decorator" -> {
        boolean wasListed = listMembers(false);
        walk(node);
        script.angular.decorator(node);
        listMembers(wasListed);
        yield NONE;
      }
      default -> script.types.visitType(node);
    };
  }

  /** Returns the setting to restore afterwards. */
  boolean listMembers(boolean wanted) {
    boolean before = listed;
    listed = wanted;
    return before;
  }

  int expression(int node) {
    int type = declare(Kind.CLASS, tree.child(node, "name"), node, 0);
    out.unflag(out.mark(type, ScriptMark.SELF_NAMED), Space.ANY);
    return out.declared(fill(type, node, script.docs.before(node)));
  }

  /** Gives a declaration the head and the members of a class or an interface. */
  int fill(int type, int node, JsDoc.Comment doc) {
    int body = tree.child(node, "body");
    endHead(type, body);
    int outer = out.enter(type);
    doc.declareTypeParameters();
    int supertypes = out.startList();
    int parent = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "class_heritage") || tree.is(part, "extends_type_clause")) {
        parent = heritage(part, doc);
      } else if (part != body && !tree.fills(part, "name")) {
        visit(part);
      }
    }
    doc.pushAll("implements");
    out.supertypes(type, out.endList(supertypes));
    Receiver outerReceiver = script.receiver;
    script.receiver =
        new Receiver(out.self(), out.derived(ScriptOp.INSTANCE_OF, parent), type, false);
    if (tree.is(body, "class_body")) {
      visit(body);
      script.erasure.noteDecorated(node, body);
    } else {
      body(body, listed);
    }
    script.receiver = outerReceiver;
    out.enter(outer);
    return type;
  }

  /** An object literal. A property descriptor's functions have another receiver than itself. */
  int object(int node, int wanted, @Nullable Receiver other) {
    int object = declare(Kind.OBJECT, NONE, node, listed && other == null ? 0 : Flag.LOCAL);
    out.set(object, Decls.CONTEXT, wanted);
    int outer = out.enter(out.mark(object, ScriptMark.LITERAL));
    int spreads = out.startList();
    properties(node, wanted, other != null ? other : new Receiver(out.self(), NONE, object, false));
    out.supertypes(object, out.endList(spreads));
    out.enter(outer);
    script.stores.list(node, object);
    return out.declared(object);
  }

  /** Declares an object literal's members in the current scope, and pushes what it spreads. */
  void properties(int node, int wanted, Receiver receiver) {
    boolean exported = script.assignments.isExported(node);
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      switch (tree.kind(each)) {
        case "pair" -> pair(each, wanted, receiver, exported);
        case "shorthand_property_identifier" -> {
          int value = script.identifier(each);
          script.converted(value, expectedOf(wanted, each));
          int decl = declare(exported ? Kind.ALIAS : Kind.PROPERTY, each, each, 0);
          out.value(decl, exported ? script.modules.inAllSpaces(value) : value);
          out.unflag(decl, Flag.SYMBOL);
        }
        case "method_definition" -> method(each, wanted, receiver);
        case "spread_element" ->
            out.push(out.typeOf(script.visitAs(tree.firstNamed(each), wanted)));
        default -> visit(each);
      }
    }
  }

  /** The name of a member. One computed from a constant or a symbol is named with its brackets. */
  int keyName(int key) {
    if (!tree.is(key, "computed_property_name")) {
      return name(script.word(key));
    }
    int inner = tree.firstNamed(key);
    boolean constant =
        tree.is(inner, "identifier")
            || (tree.is(inner, "member_expression") && tree.is(tree.first(inner), "identifier"));
    return constant ? out.name("[" + text(inner) + "]") : NONE;
  }

  /** Declares one member of the class or interface that is the current scope. */
  void member(int node) {
    Receiver instance = script.receiver;
    switch (tree.kind(node)) {
      case "method_definition", "method_signature", "abstract_method_signature" ->
          method(node, NONE, receiverOf(node));
      case "public_field_definition", "field_definition", "property_signature" -> {
        int key = tree.child(node, tree.is(node, "field_definition") ? "property" : "name");
        script.receiver = receiverOf(node);
        for (int part = tree.firstNamed(node);
            part != NONE && part <= key;
            part = tree.nextNamed(part)) {
          visit(part);
        }
        Kind kind = tree.is(node, "property_signature") ? Kind.PROPERTY : Kind.FIELD;
        int flags =
            script.receiver.memberFlags() | (tree.is(tree.next(key), "?") ? Flag.OPTIONAL : 0);
        listedMember(
            script.variables.define(
                new ScriptVariables.Slot(
                    kind, key, node, flags, tree.child(node, "type"), script.docs.before(node)),
                tree.child(node, "value"),
                NONE,
                script.receiver));
      }
      case "class_static_block" -> {
        script.receiver = receiverOf(node);
        walk(node);
      }
      case "call_signature" -> signature(node, Kind.METHOD);
      case "construct_signature" -> signature(node, Kind.CONSTRUCTOR);
      case "index_signature" -> script.types.indexSignature(node);
      default -> visit(node);
    }
    script.receiver = instance;
  }

  private int named(Kind kind, int node) {
    return script.variables.named(declare(kind, tree.child(node, "name"), node, Flag.SYMBOL));
  }

  /** An interface in {@code declare module "name"} adds to that module's type of its name. */
  private void augment(int type, int node) {
    int name = out.get(type, Decls.NAME);
    if (name != NONE
        && out.kind(out.scope()) == Kind.MODULE
        && out.has(out.scope(), Space.MODULE)) {
      int end = tree.end(node);
      int extension = out.declareAt(Kind.EXTENSION, name, 0, end);
      out.type(extension, out.builtin(out.text(name)));
      out.supertypes(extension, out.listOf(out.declared(type)));
    }
  }

  /** Pushes the supertypes, and returns the first. */
  private int heritage(int node, JsDoc.Comment doc) {
    int parent = NONE;
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "implements_clause")) {
        pushFrom(tree.firstNamed(part));
      } else {
        parent =
            tree.is(part, "extends_clause")
                ? out.apply(visit(part, "value"), script.types.arguments(part))
                : out.first(doc.typeOf("extends"), visit(part));
        out.push(parent);
      }
    }
    return parent;
  }

  private int body(int node, boolean lists) {
    boolean wasListed = listMembers(lists);
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      member(each);
    }
    listMembers(wasListed);
    return NONE;
  }

  private int objectType(int node) {
    int object = declare(Kind.OBJECT, NONE, node, listed ? 0 : Flag.LOCAL);
    int outer = out.enter(object);
    body(node, listed);
    out.enter(outer);
    return script.types.simplified(object, node);
  }

  private Receiver receiverOf(int member) {
    Receiver instance = script.receiver;
    if (!tree.has(member, "static") && !tree.has(member, "static get")) {
      return instance;
    }
    int type = out.scope();
    return new Receiver(out.declared(type), out.typeOf(instance.parent()), type, true);
  }

  private void method(int node, int wanted, Receiver receiver) {
    int key = tree.child(node, "name");
    int word = script.word(key);
    visit(key);
    boolean constructs = reads(word, "constructor") && out.kind(out.scope()) == Kind.CLASS;
    int flags = constructs ? 0 : receiver.memberFlags();
    flags |= tree.is(tree.next(key), "?") ? Flag.OPTIONAL : 0;
    for (int part = tree.first(node); part != NONE && part < key; part = tree.next(part)) {
      if (tree.is(part, "get") || tree.is(part, "set") || tree.is(part, "static get")) {
        flags |= Flag.GETTER;
      }
    }
    int context = expectedOf(wanted, key);
    int decl =
        declare(constructs ? Kind.CONSTRUCTOR : Kind.METHOD, keyName(key), word, node, flags);
    int previous = lastMethod;
    listedMember(script.variables.named(decl));
    script.functions.fill(decl, node, context, receiver, script.docs.before(node));
    script.functions.hideImplementation(decl, previous);
    lastMethod = decl;
  }

  private void signature(int node, Kind kind) {
    int decl = declare(kind, NONE, node, 0);
    script.functions.fill(decl, node, NONE, script.receiver, JsDoc.NO_COMMENT);
  }

  private void pair(int node, int wanted, Receiver receiver, boolean exported) {
    int key = tree.child(node, "key");
    int value = tree.child(node, "value");
    visit(key);
    int context = expectedOf(wanted, key);
    if (exported && tree.is(value, "identifier")) {
      int alias = declare(Kind.ALIAS, keyName(key), script.word(key), node, 0);
      out.value(alias, script.modules.inAllSpaces(script.identifier(value)));
      return;
    }
    ScriptVariables.Slot slot =
        new ScriptVariables.Slot(Kind.PROPERTY, key, node, 0, NONE, script.docs.before(node));
    listedMember(script.variables.define(slot, value, context, receiver));
  }

  /** Refers from a key to the property that is expected there. */
  private int expectedOf(int wanted, int key) {
    return wanted == NONE ? NONE : script.memberAt(wanted, key);
  }

  /** The members of a local type are symbols, and so are the methods of a top-level argument. */
  private void listedMember(int decl) {
    int holder = out.get(decl, Decls.SCOPE);
    boolean ofObject = out.kind(holder) == Kind.OBJECT;
    boolean isMethod = out.kind(decl) == Kind.METHOD;
    if (ofObject
        ? isMethod && !script.functions.isInFunction() && !isAccessor(decl)
        : out.kind(holder) != Kind.EXTENSION && out.has(holder, Flag.SYMBOL)) {
      out.flag(decl, Flag.SYMBOL);
    }
  }

  private boolean isAccessor(int method) {
    int name = out.get(method, Decls.NAME);
    return name == out.name("get") || name == out.name("set");
  }

  private int enumeration(int node) {
    int type = named(Kind.ENUM, node);
    int body = tree.child(node, "body");
    endHead(type, body);
    int outer = out.enter(type);
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(each)) {
      int key = tree.is(each, "enum_assignment") ? tree.child(each, "name") : each;
      if (!tree.is(each, "ERROR")) {
        declare(Kind.ENUM_MEMBER, script.word(key), each, Space.STATIC | Space.TYPE | Flag.STATIC);
        visit(each, "value");
      }
    }
    out.enter(outer);
    return out.declared(type);
  }

  private int alias(int node) {
    int alias = named(Kind.TYPE_ALIAS, node);
    int outer = out.enter(alias);
    visit(node, "type_parameters");
    out.type(
        alias,
        out.first(
            script.types.aliased(alias, tree.child(node, "value")), out.operation(ScriptOp.ANY)));
    out.enter(outer);
    return out.declared(alias);
  }

  private int namespace(int node) {
    int name = tree.child(node, "name");
    int body = tree.child(node, "body");
    int outer = out.scope();
    int first = out.declCount();
    if (tree.is(name, "string")) {
      out.enter(declare(Kind.MODULE, script.word(name), node, Space.MODULE));
      endHead(out.scope(), body);
    }
    for (int part = name; part != NONE; part = tree.nextDescendant(name, part)) {
      if (tree.is(part, "identifier") || tree.is(part, "property_identifier")) {
        out.enter(script.variables.named(declare(Kind.MODULE, part, node, 0)));
        endHead(out.scope(), body);
      }
    }

    script.statements(body);
    out.enter(outer);
    return first < out.declCount() ? out.declared(first) : NONE;
  }

  /** Declares the globals in a block. */
  int global(int node, int block) {
    int outer = out.enter(declare(Kind.MODULE, NONE, node, Flag.TRANSPARENT));
    script.statements(block);
    out.enter(outer);
    return NONE;
  }

  private int ambient(int node) {
    boolean wasErased = script.erasure.erase(true);
    int value = NONE;
    if (tree.has(node, "global")) {
      global(node, tree.lastNamed(node));
    } else {
      value = visitChildren(node);
    }
    script.erasure.erase(wasErased);
    return value;
  }
}
