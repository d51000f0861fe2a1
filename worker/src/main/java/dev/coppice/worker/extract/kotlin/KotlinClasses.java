package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.GeneratedMembers;
import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;

/** Kotlin's classes, objects and type aliases, with what a primary constructor implies. */
final class KotlinClasses extends Part {

  private final KotlinExtractor kotlin;

  KotlinClasses(KotlinExtractor kotlin) {
    super(kotlin);
    this.kotlin = kotlin;
  }

  /** Declares the type that the node declares; any other node is walked through. */
  int visitClass(int node) {
    switch (tree.kind(node)) {
      case "class_declaration" -> {
        Kind kind = tree.has(node, "enum") ? Kind.ENUM : Kind.CLASS;
        fill(named(tree.has(node, "interface") ? Kind.INTERFACE : kind, node, 0), node, NONE);
      }
      case "object_declaration" -> fill(singleton(node, 0), node, NONE);
      case "companion_object" -> companion(node);
      case "object_literal" -> {
        int type = declare(Kind.CLASS, NONE, node, Flag.LOCAL);
        fill(type, node, NONE);
        return out.instance(out.declared(type));
      }
      case "enum_entry" -> entry(node);
      case "type_alias" -> {
        int alias = named(Kind.TYPE_ALIAS, node, 0);
        int outer = out.enter(alias);
        visit(tree.childOfKind(node, "type_parameters"));
        out.type(alias, visit(tree.lastNamed(node)));
        out.enter(outer);
      }
      default -> walk(node);
    }
    return NONE;
  }

  private int named(Kind kind, int node, int flags) {
    int name = tree.childOfKind(node, "type_identifier");
    return kotlin.declarations.withModifiers(kind, name, node, flags | Flag.SYMBOL);
  }

  private int singleton(int node, int flags) {
    return out.mark(named(Kind.CLASS, node, Space.TYPE | Space.VALUE | flags), JvmMark.SINGLETON);
  }

  private void companion(int node) {
    int type = out.mark(singleton(node, Flag.STATIC), JvmMark.COMPANION);
    if (out.get(type, Decls.NAME) == NONE) {
      out.set(type, Decls.NAME, out.name("Companion"));
      out.set(type, Decls.NAME_AT, tree.start(tree.childOfKind(node, "companion")));
    }
    fill(type, node, NONE);
  }

  private void entry(int node) {
    int name = tree.childOfKind(node, "simple_identifier");
    kotlin.declarations.withModifiers(Kind.ENUM_MEMBER, name, node, Flag.STATIC);
    int type = out.declared(out.scope());
    if (tree.has(node, "value_arguments")) {
      kotlin.calls.call(type, tree.childOfKind(node, "value_arguments"), NONE);
    }
    int body = tree.childOfKind(node, "class_body");
    if (body != NONE) {
      fill(declare(Kind.CLASS, NONE, body, Flag.LOCAL), body, type);
    }
  }

  private void fill(int type, int node, int impliedSupertype) {
    int outer = out.enter(type);
    int supertypes = out.startList();
    if (out.kind(type) == Kind.ENUM) {
      out.push(out.builtin("Enum", out.declared(type)));
    } else if (impliedSupertype != NONE) {
      out.push(impliedSupertype);
    }
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      switch (tree.kind(part)) {
        case "modifiers", "type_identifier" -> {}
        case "primary_constructor" ->
            constructor(type, part, kotlin.declarations.hasModifier(node, "data"));
        case "delegation_specifier" -> out.push(supertype(part));
        case "class_body", "enum_class_body" -> {
          endHead(type, part);
          visit(part);
        }
        default -> visit(part);
      }
    }
    out.supertypes(type, out.endList(supertypes));
    if (out.kind(type) == Kind.ENUM) {
      new GeneratedMembers(out).ofEnum(type);
    }
    out.enter(outer);
  }

  private int supertype(int specifier) {
    int inner = tree.firstNamed(specifier);
    if (!tree.is(inner, "explicit_delegation")) {
      return visitChildren(specifier);
    }
    visit(tree.lastNamed(inner));
    return visit(tree.firstNamed(inner));
  }

  /** A primary constructor has no name, and is placed at its class's. */
  private void constructor(int type, int node, boolean data) {
    int at = out.get(type, Decls.NAME_AT);
    int flags = kotlin.declarations.modifiers(node);
    int outer = out.enter(out.declare(Kind.CONSTRUCTOR, NONE, flags, at, at, tree.end(node)));
    Ints properties = new Ints();
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "class_parameter")) {
        int own = kotlin.declarations.modifiers(each) | (tree.has(each, "=") ? Flag.OPTIONAL : 0);
        int parameter = kotlin.declarations.typed(Kind.PARAMETER, each, each, own);
        if (tree.has(each, "binding_pattern_kind")) {
          properties.add(parameter);
          properties.add(each);
        }
      }
    }
    out.enter(outer);
    if (data) {
      copyMethod(at, properties);
    }
    for (int i = 0; i < properties.size(); i += 2) {
      int parameter = properties.get(i);
      int hidden = out.has(parameter, Flag.PRIVATE) ? Flag.PRIVATE : 0;
      int property = out.declareTwin(parameter, Kind.PROPERTY, Space.VALUE | hidden);
      if (out.has(parameter, Flag.VARIADIC)) {
        out.type(property, out.builtin("Array", out.get(parameter, Decls.TYPE)));
      }
      kotlin.declarations.addJvmName(property, properties.get(i + 1));
    }
  }

  private void copyMethod(int at, Ints properties) {
    int copy = out.declareAt(Kind.METHOD, out.name("copy"), Space.CALLABLE, at);
    out.unflag(copy, Flag.SYMBOL);
    out.value(copy, out.self());
    int outer = out.enter(copy);
    for (int i = 0; i < properties.size(); i += 2) {
      out.declareTwin(properties.get(i), Kind.PARAMETER, Space.VALUE | Flag.OPTIONAL);
    }
    out.enter(outer);
  }
}
