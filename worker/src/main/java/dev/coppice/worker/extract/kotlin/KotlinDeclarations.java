package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;

/** Kotlin's functions, properties, parameters and variables. */
final class KotlinDeclarations extends Part {
  private final KotlinExtractor kotlin;
  private final ContextLists contexts;

  /** The last property, whose accessors the grammar puts after it and not in it. */
  private int property = NONE;

  KotlinDeclarations(KotlinExtractor kotlin) {
    super(kotlin);
    this.kotlin = kotlin;
    contexts = new ContextLists(kotlin);
  }

  /** Declares what the node declares; any other node is walked through. */
  int visitDeclaration(int node) {
    switch (tree.kind(node)) {
      case "property_declaration" -> property(node);
      case "function_declaration" -> function(node);
      case "getter", "setter" -> {
        boolean follows = property != NONE && out.get(property, Decls.SCOPE) == out.scope();
        accessor(node, follows ? property : out.scope());
      }
      case "anonymous_function" -> {
        return out.declared(signatureAndBody(declare(Kind.FUNCTION, NONE, node, 0), node, NONE));
      }
      case "secondary_constructor" -> {
        int name = tree.childOfKind(node, "constructor");
        int constructor = declare(Kind.CONSTRUCTOR, name, node, modifiers(node));
        endHead(signatureAndBody(constructor, node, NONE), tree.childOfKind(node, "{"));
      }
      case "constructor_delegation_call" -> {
        int object = tree.has(node, "this") ? out.self() : out.superSelf();
        kotlin.calls.call(out.typeOf(object), tree.lastNamed(node), NONE);
      }
      case "anonymous_initializer" -> visitBlock(node);
      case "type_parameter" -> {
        int name = tree.childOfKind(node, "type_identifier");
        int parameter = kotlin.define(Kind.TYPE_PARAMETER, name, node, 0);
        int bound = tree.lastNamed(node);
        out.supertypes(parameter, bound == name ? NONE : out.listOf(visit(bound)));
      }
      case "type_modifiers" -> {
        contexts.declareIn(node);
        walk(node);
      }
      case "type_constraint" -> constraint(node);
      case "variable_declaration" -> typed(Kind.VARIABLE, node, node, Flag.AFTER_NAME);
      default -> {
        return kotlin.classes.visitClass(node);
      }
    }
    return NONE;
  }

  /** Declares a name with its optional type and value, with the range of {@code whole}. */
  int typed(Kind kind, int node, int whole, int flags) {
    int name = tree.childOfKind(node, "simple_identifier");
    int decl = kotlin.define(kind, name, whole, flags);
    for (int part = tree.nextNamed(name); part != NONE; part = tree.nextNamed(part)) {
      if (kotlin.isType(part)) {
        out.type(decl, visit(part));
      } else {
        kotlin.visitAs(part, out.instance(out.get(decl, Decls.TYPE)));
      }
    }
    return decl;
  }

  /** Declares one variable that holds a value, or several that unpack it. */
  void variables(int node, int value) {
    if (tree.is(node, "variable_declaration")) {
      out.value(typed(Kind.VARIABLE, node, node, 0), value);
    } else {
      unpack(node, node, value, 0);
    }
  }

  /** Declares a name with what the modifiers of its declaration say. */
  int withModifiers(Kind kind, int name, int node, int flags) {
    int decl = kotlin.define(kind, name, node, flags | modifiers(node));
    out.mark(decl, JvmMark.INTERNAL, hasModifier(node, "internal"));
    return out.mark(decl, JvmMark.MULTIPLATFORM, tree.has(modifiersOf(node), "platform_modifier"));
  }

  /** Visits a declaration's annotations, and returns its flags. */
  int modifiers(int declaration) {
    return flagsIn(modifiersOf(declaration));
  }

  boolean hasModifier(int declaration, String word) {
    int list = modifiersOf(declaration);
    int each = tree.first(list);
    while (each != NONE && !reads(each, word)) {
      each = tree.next(each);
    }
    return each != NONE;
  }

  /** Gives a declaration the name under which {@code @JvmName} shows it to Java. */
  void addJvmName(int decl, int node) {
    int list = modifiersOf(node);
    for (int each = tree.first(list); each != NONE; each = tree.next(each)) {
      int name = jvmName(each);
      if (name != NONE) {
        int outer = out.enter(out.get(decl, Decls.SCOPE));
        int at = tree.start(name);
        int alias = out.declareAt(Kind.ALIAS, name(name), Space.CALLABLE | Flag.MEMBER_ONLY, at);
        out.value(out.mark(alias, JvmMark.JAVA_ONLY), out.declared(decl));
        out.mark(decl, JvmMark.KOTLIN_ONLY, out.kind(decl).isFunction());
        out.enter(outer);
      }
    }
  }

  /** The node of the name that an annotation gives, if it is {@code @JvmName}. */
  int jvmName(int annotation) {
    int call = tree.childOfKind(annotation, "constructor_invocation");
    if (!reads(tree.first(call), "JvmName")) {
      return NONE;
    }
    int literal = tree.lastNamed(tree.firstNamed(tree.lastNamed(call)));
    return tree.childOfKind(literal, "string_content");
  }

  private int modifiersOf(int declaration) {
    return tree.is(tree.first(declaration), "modifiers") ? tree.first(declaration) : NONE;
  }

  private int flagsIn(int list) {
    int flags = 0;
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "annotation")) {
        visit(each);
      } else if (reads(each, "private")) {
        flags |= Flag.PRIVATE;
      } else if (reads(each, "vararg")) {
        flags |= Flag.VARIADIC;
      } else if (reads(each, "expect")) {
        flags |= Flag.BODILESS;
      }
    }
    return flags;
  }

  private void function(int node) {
    int name = tree.childOfKind(node, "simple_identifier");
    int body = tree.childOfKind(node, "function_body");
    Kind kind = out.kind(out.scope()).holdsMembers() ? Kind.METHOD : Kind.FUNCTION;
    int function =
        withModifiers(kind, name, node, Flag.SYMBOL | (body == NONE ? Flag.BODILESS : 0));
    endHead(function, body);
    signatureAndBody(function, node, name);
    addJvmName(function, node);
    addToSignature(function);
  }

  private int signatureAndBody(int function, int node, int name) {
    int outer = out.enter(function);
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (kotlin.isType(part) && part < name) {
        receiver(function, part);
      } else if (kotlin.isType(part)) {
        out.type(function, visit(part));
      } else if (tree.is(part, "function_value_parameters")) {
        parameters(part);
      } else if (tree.is(part, "function_body")) {
        out.value(function, body(part, function));
      } else if (tree.is(part, "statements")) {
        visitBlock(part);
      } else if (part != name && !tree.is(part, "modifiers")) {
        visit(part);
      }
    }
    contexts.declareIn(modifiersOf(node));
    out.enter(outer);
    return function;
  }

  private int body(int node, int function) {
    if (tree.is(tree.first(node), "=") && tree.firstNamed(node) == tree.lastNamed(node)) {
      return kotlin.visitAs(tree.firstNamed(node), out.instance(out.get(function, Decls.TYPE)));
    }
    visitBlock(node);
    return NONE;
  }

  private void receiver(int extension, int type) {
    out.mark(extension, JvmMark.EXTENSION);
    int receiver = declare(Kind.PARAMETER, NONE, type, Flag.RECEIVER);
    out.type(out.mark(receiver, JvmMark.RECEIVER), visit(type));
  }

  private void parameters(int list) {
    int flags = 0;
    int last = NONE;
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "parameter_modifiers")) {
        flags = flagsIn(each);
      } else if (tree.is(each, "parameter")) {
        last = typed(Kind.PARAMETER, each, each, flags | Flag.AFTER_NAME);
        flags = 0;
        // An actual function takes its defaults from the expected one.
        if (tree.is(tree.next(each), "=") || out.has(out.scope(), JvmMark.MULTIPLATFORM)) {
          out.flag(last, Flag.OPTIONAL);
        }
      } else {
        kotlin.visitAs(each, last == NONE ? NONE : out.instance(out.get(last, Decls.TYPE)));
      }
    }
  }

  private void property(int node) {
    int variable = tree.childOfKind(node, "variable_declaration");
    Kind scope = out.kind(out.scope());
    if (variable == NONE) {
      visit(modifiersOf(node));
      int several = tree.childOfKind(node, "multi_variable_declaration");
      int last = tree.lastNamed(node);
      unpack(several, node, last == several ? NONE : visit(last), Flag.AFTER_END);
      return;
    }
    boolean local = !scope.holdsMembers() && scope != Kind.FILE;
    Kind kind = local ? Kind.VARIABLE : hasModifier(node, "const") ? Kind.CONSTANT : Kind.PROPERTY;
    int name = tree.firstNamed(variable);
    int decl = withModifiers(kind, name, node, local ? Flag.AFTER_END : 0);
    int outer = out.enter(local ? out.scope() : decl);
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (part == variable) {
        out.type(decl, tree.lastNamed(part) == name ? NONE : visit(tree.lastNamed(part)));
      } else if (part > variable) {
        initializer(decl, part);
      } else if (kotlin.isType(part) && !local) {
        receiver(decl, part);
      } else if (!tree.is(part, "modifiers")) {
        visit(part);
      }
    }
    contexts.declareIn(modifiersOf(node));
    out.enter(outer);
    if (!local) {
      property = decl;
      addJvmName(decl, node);
      addToSignature(decl);
    }
  }

  private void initializer(int decl, int part) {
    switch (tree.kind(part)) {
      case "getter", "setter" -> accessor(part, decl);
      case "property_delegate" -> {
        out.value(decl, out.hiddenCall(visitChildren(part), "getValue"));
        endHead(decl, part);
      }
      default -> out.orValue(decl, kotlin.visitAs(part, out.instance(out.get(decl, Decls.TYPE))));
    }
  }

  private void accessor(int node, int owner) {
    int outer = out.enter(owner);
    int accessor = declare(Kind.METHOD, NONE, node, 0);
    out.enter(accessor);
    boolean owned = out.kind(owner) == Kind.PROPERTY;
    if (owned) {
      int end = out.get(owner, Decls.END);
      if (out.get(owner, Decls.HEAD_END) == NONE) {
        out.set(owner, Decls.HEAD_END, Math.min(end, tree.start(node)));
      }
      out.set(owner, Decls.END, Math.max(end, tree.end(node)));
      int at = out.get(owner, Decls.NAME_AT);
      out.value(
          out.declareAt(Kind.ALIAS, out.name("field"), Space.VALUE | Flag.PRIVATE, at),
          out.declared(owner));
    }
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.is(part, "parameter_with_optional_type")) {
        out.value(typed(Kind.PARAMETER, part, part, 0), owned ? out.declared(owner) : NONE);
      } else if (tree.is(part, "function_body") && owned) {
        out.orValue(owner, body(part, owner));
      } else {
        visit(part);
      }
    }
    out.enter(outer);
    if (owned) {
      addJvmName(owner, node);
    }
  }

  private void unpack(int list, int whole, int value, int flags) {
    int index = 0;
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      int part = isByName(list, each) ? namedPart(each, value) : out.nth(value, index);
      out.value(typed(Kind.VARIABLE, each, whole, flags), part);
      index++;
    }
  }

  /** Whether the source, unlike its repair, reads {@code (val a)} or {@code (a = b)}. */
  private boolean isByName(int list, int variable) {
    byte[] source = out.source();
    int opener = tree.start(list);
    opener -=
        Bytes.at(source, opener) == '(' || Bytes.at(source, opener) == '[' ? 0 : "val".length();
    int before = Bytes.spaceStart(source, tree.start(variable));
    return Bytes.at(source, opener) == '('
        && (Bytes.isWordByte(Bytes.at(source, before - 1)) || renamedAt(variable) != NONE);
  }

  /** Where the {@code b} of {@code a = b} starts, or -1. */
  private int renamedAt(int variable) {
    int sign = Bytes.spaceEnd(out.source(), tree.end(variable));
    return Bytes.at(out.source(), sign) == '=' ? Bytes.spaceEnd(out.source(), sign + 1) : NONE;
  }

  /** The property that a variable is taken from: the one after its sign, or else its namesake. */
  private int namedPart(int variable, int value) {
    int at = renamedAt(variable);
    return at == NONE
        ? out.member(value, kotlin.names.identifier(tree.firstNamed(variable)), Space.VALUE, NONE)
        : out.member(value, out.name(at, Bytes.wordEnd(out.source(), at)), Space.VALUE, at);
  }

  /** Adds the bound of a {@code where} clause to a type parameter that has none. */
  private void constraint(int node) {
    int name = kotlin.names.identifier(tree.childOfKind(node, "type_identifier"));
    int bound = visitChildren(node);
    for (int decl = out.scope() + 1; decl < out.declCount(); decl++) {
      if (out.kind(decl) == Kind.TYPE_PARAMETER
          && out.get(decl, Decls.NAME) == name
          && out.get(decl, Decls.SUPERTYPES) == NONE) {
        out.supertypes(decl, out.listOf(bound));
      }
    }
  }

  /** Other files import a top-level function or property as they do a type. */
  private void addToSignature(int decl) {
    if (out.scope() == Decls.FILE) {
      out.addToSignature(out.text(out.get(decl, Decls.NAME)));
    }
  }
}
