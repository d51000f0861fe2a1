package dev.coppice.worker.extract.java;

import dev.coppice.worker.extract.GeneratedMembers;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts.JvmForm;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.text.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Java's imports, types, methods, fields and variables. */
final class JavaDeclarations extends Part {
  private final JavaExtractor java;
  private final GeneratedMembers generated;

  /** The child of the root that {@link #isTopLevel} has come to. */
  private int topLevel;

  JavaDeclarations(JavaExtractor java) {
    super(java);
    topLevel = tree.first(FlatTree.ROOT);
    this.java = java;
    generated = new GeneratedMembers(out);
  }

  /** Declares what the node declares; any other node is walked through. */
  int visitDeclaration(int node) {
    switch (tree.kind(node)) {
      case "local_variable_declaration" ->
          variables(node, isFieldOfFile(node) ? Kind.FIELD : Kind.VARIABLE);
      case "field_declaration" -> variables(node, Kind.FIELD);
      case "constant_declaration" -> variables(node, Kind.CONSTANT);
      case "method_declaration", "annotation_type_element_declaration" -> method(node, Kind.METHOD);
      case "constructor_declaration", "compact_constructor_declaration" ->
          method(node, Kind.CONSTRUCTOR);
      case "class_declaration" -> type(node, Kind.CLASS, NONE);
      case "record_declaration" -> type(node, Kind.CLASS, out.builtin("Record"));
      case "interface_declaration" -> type(node, Kind.INTERFACE, NONE);
      case "annotation_type_declaration" ->
          type(
              node,
              Kind.INTERFACE,
              out.member(
                  out.namespace("java.lang.annotation"), out.name("Annotation"), Space.TYPE, NONE));
      case "enum_declaration" -> type(node, Kind.ENUM, out.builtin("Enum"));
      case "enum_constant" -> enumConstant(node);
      case "type_parameter" -> typeParameter(node);
      case "formal_parameter", "spread_parameter" -> typed(node, Kind.PARAMETER, 0);
      case "catch_formal_parameter", "type_pattern", "record_pattern_component" ->
          typed(node, Kind.VARIABLE, Flag.AFTER_NAME);
      case "resource" -> {
        if (tree.child(node, "name") == NONE) {
          return walk(node);
        }
        typed(node, Kind.VARIABLE, Flag.AFTER_NAME);
      }
      case "record_pattern" -> recordPattern(node, NONE);
      case "package_declaration" -> packageOf(node);
      case "import_declaration" -> importOf(node);
      case "module_declaration" -> module(node);
      default -> walk(node);
    }
    return NONE;
  }

  /** Declares a lambda that stands where the value of {@code context} is expected. */
  int lambda(int node, int context) {
    int lambda = declareLambda(node, context);
    int outer = out.enter(lambda);
    int parameters = tree.child(node, "parameters");
    if (tree.is(parameters, "formal_parameters")) {
      visit(parameters);
    } else {
      for (int at = parameters; at != NONE; at = tree.nextDescendant(parameters, at)) {
        if (tree.is(at, "identifier")) {
          declare(Kind.PARAMETER, at, at, 0);
        }
      }
    }
    out.orValue(lambda, visit(node, "body"));
    out.enter(outer);
    return out.declared(lambda);
  }

  int anonymousClass(int body, int supertype) {
    int type = declare(Kind.CLASS, NONE, body, Flag.LOCAL);
    out.supertypes(type, out.listOf(supertype));
    int outer = out.enter(type);
    visit(body);
    out.enter(outer);
    return out.instance(out.declared(type));
  }

  private void packageOf(int node) {
    int name = tree.lastNamed(node);
    visitRange(tree.firstNamed(node), name);
    java.names.packageOf(name);
  }

  private void importOf(int node) {
    int path = tree.firstNamed(node);
    int members = tree.has(node, "static") ? 1 : 0;
    java.lookForLombok(path);
    if (importsModule(node, path)) {
      java.names.mentionPath(path, JvmForm.MODULE_IMPORT);
    } else if (tree.has(node, "asterisk")) {
      declareWildcard(
          node, java.names.addImport(path, JvmForm.ON_DEMAND, members, Space.TYPE), Flag.PRIVATE);
    } else {
      int spaces = members == 0 ? Space.TYPE : Space.ANY;
      int name = tree.is(path, "identifier") ? path : tree.lastNamed(path);
      int target = java.names.addImport(path, JvmForm.SINGLE, members + 1, spaces);
      out.value(declare(Kind.ALIAS, name, node, spaces | Flag.PRIVATE), target);
    }
  }

  /** The word is in the source alone, since a repair has hidden it from the grammar. */
  private boolean importsModule(int node, int path) {
    int word = Bytes.spaceEnd(out.source(), tree.end(tree.first(node)));
    return word < tree.start(path) && Bytes.reads(out.source(), word, "module");
  }

  /** Whether a variable stands outside any class, as it may in a compact source file. */
  private boolean isFieldOfFile(int node) {
    return out.scope() == Decls.FILE && isTopLevel(node);
  }

  private boolean isTopLevel(int node) {
    while (topLevel != NONE && topLevel < node) {
      topLevel = tree.next(topLevel);
    }
    return topLevel == node;
  }

  /** Notes what an import of the module brings, and the types that its services name. */
  private void module(int node) {
    noteOfModule(tree.child(node, "name"), JvmForm.MODULE);
    int body = tree.child(node, "body");
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "uses_module_directive") || tree.is(each, "provides_module_directive")) {
        for (int type = tree.firstNamed(each); type != NONE; type = tree.nextNamed(type)) {
          java.typeName(type);
        }
      } else if (tree.is(each, "exports_module_directive") && !tree.has(each, "to")) {
        noteOfModule(tree.firstNamed(each), JvmForm.EXPORTS);
      } else if (tree.is(each, "requires_module_directive") && isTransitive(each)) {
        noteOfModule(tree.lastNamed(each), JvmForm.REQUIRES_TRANSITIVE);
      }
    }
  }

  private boolean isTransitive(int directive) {
    int first = tree.firstNamed(directive);
    return reads(first, "transitive") || reads(tree.nextNamed(first), "transitive");
  }

  private void noteOfModule(int path, JvmForm form) {
    out.addToSignature(form + " " + java.names.mentionPath(path, form));
  }

  private void type(int node, Kind kind, int impliedSupertype) {
    int type = declare(kind, tree.child(node, "name"), node, modifiers(node));
    int body = tree.child(node, "body");
    endHead(type, body);
    int outer = out.enter(type);
    visit(node, "type_parameters");
    int supertypes = out.startList();
    if (impliedSupertype != NONE) {
      out.push(out.apply(impliedSupertype, out.listOf(out.declared(type))));
    }
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      switch (tree.kind(part)) {
        case "superclass" -> out.push(visitChildren(part));
        case "super_interfaces", "extends_interfaces" ->
            pushFrom(tree.firstNamed(tree.firstNamed(part)));
        case "permits" -> walkInBody(type, part);
        default -> {}
      }
    }
    out.supertypes(type, out.endList(supertypes));
    int firstComponent = out.declCount();
    components(type, tree.child(node, "parameters"));
    int afterComponents = out.declCount();
    visit(body);
    // The implied accessors come last, so that a written one wins.
    for (int component = firstComponent; component < afterComponents; component++) {
      int accessor = out.declareTwin(component, Kind.METHOD, Space.CALLABLE | Flag.EXPORTED);
      out.unflag(accessor, Flag.SYMBOL);
    }
    if (tree.is(node, "record_declaration")) {
      canonicalConstructor(type, firstComponent, afterComponents);
      generated.toStringOf(type);
      generated.equalityOf(type);
    } else if (kind == Kind.ENUM) {
      generated.ofEnum(type);
    }
    if (java.lombok != null) {
      java.lombok.generate(node, type);
    }
    out.enter(outer);
  }

  /** Adds the constructor that takes a record's components, or gives them to its compact one. */
  private void canonicalConstructor(int type, int firstComponent, int afterComponents) {
    List<String> components =
        IntStream.range(firstComponent, afterComponents).mapToObj(generated::nameOf).toList();
    int constructor = NONE;
    for (int each : generated.children(type, Kind.CONSTRUCTOR)) {
      if (Arrays.stream(generated.children(each, Kind.PARAMETER))
          .mapToObj(generated::nameOf)
          .toList()
          .equals(components)) {
        return;
      }
      constructor = out.has(each, JvmMark.COMPACT) ? each : constructor;
    }
    constructor = constructor == NONE ? generated.constructor(type, Flag.EXPORTED) : constructor;
    for (int component = firstComponent; component < afterComponents; component++) {
      generated.parameterFor(constructor, component);
    }
  }

  /** Visits a {@code permits} clause, which unlike the rest of the head sees member types. */
  private void walkInBody(int type, int part) {
    out.set(type, Decls.HEAD_END, Math.min(out.get(type, Decls.HEAD_END), tree.start(part)));
    walk(part);
  }

  private void components(int type, int parameters) {
    if (parameters != NONE) {
      endHead(type, parameters);
    }
    for (int each = tree.firstNamed(parameters); each != NONE; each = tree.nextNamed(each)) {
      typed(each, Kind.FIELD, Flag.EXPORTED);
    }
  }

  private void typeParameter(int node) {
    int parameter =
        declare(Kind.TYPE_PARAMETER, tree.childOfKind(node, "type_identifier"), node, 0);
    visit(tree.childOfKind(node, "marker_annotation"));
    out.supertypes(parameter, visitList(tree.childOfKind(node, "type_bound")));
  }

  private void enumConstant(int node) {
    declare(
        Kind.ENUM_MEMBER,
        tree.child(node, "name"),
        node,
        modifiers(node) | Flag.STATIC | Flag.EXPORTED);
    int type = out.declared(out.scope());
    if (tree.child(node, "arguments") != NONE) {
      java.call(type, node);
    }
    if (tree.child(node, "body") != NONE) {
      anonymousClass(tree.child(node, "body"), type);
    }
  }

  private void method(int node, Kind kind) {
    int body = tree.child(node, "body");
    int flags = modifiers(node) | (body == NONE ? Flag.BODILESS : 0);
    int name = tree.child(node, "name");
    if (out.scope() == Decls.FILE && reads(name, "main")) { // A compact source file.
      out.addMention("java.base", "", tree.start(name), tree.start(name), JvmForm.MODULE_IMPORT);
    }
    int method = declare(kind, name, node, flags);
    out.mark(method, JvmMark.PROTECTED, isProtected(node, flags));
    out.mark(method, JvmMark.COMPACT, tree.is(node, "compact_constructor_declaration"));
    endHead(method, body);
    int outer = out.enter(method);
    for (int part = tree.firstNamed(node); part != NONE; part = tree.nextNamed(part)) {
      if (tree.fills(part, "type")) {
        out.type(method, java.arrayOf(visit(part), tree.child(node, "dimensions")));
      } else if (part == body) {
        walk(part);
      } else if (part != name && !tree.is(part, "modifiers")) {
        visit(part);
      }
    }
    out.enter(outer);
  }

  private void variables(int node, Kind kind) {
    int flags = modifiers(node) | (kind == Kind.VARIABLE ? Flag.AFTER_NAME : 0);
    if ((flags & Flag.STATIC) != 0 && tree.has(tree.firstNamed(node), "final")) {
      kind = Kind.CONSTANT;
    }
    int written = java.variableType(tree.child(node, "type"));
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "variable_declarator")) {
        int variable = declare(kind, tree.child(each, "name"), node, flags);
        out.mark(variable, JvmMark.PROTECTED, isProtected(node, flags));
        int type = java.arrayOf(written, tree.child(each, "dimensions"));
        out.type(variable, type);
        int value = java.visitAs(tree.child(each, "value"), type);
        out.value(variable, type == NONE ? value : NONE);
      } else if (tree.is(each, "ERROR")) {
        visit(each);
      }
    }
  }

  /** Visits a pattern that is matched against a value. */
  void pattern(int node, int matched) {
    int inner = tree.is(node, "pattern") ? tree.firstNamed(node) : node;
    if (tree.is(inner, "record_pattern")) {
      recordPattern(inner, matched);
    } else if (tree.is(inner, "record_pattern_component") && reads(tree.first(inner), "var")) {
      out.value(declare(Kind.VARIABLE, tree.lastNamed(inner), inner, Flag.AFTER_NAME), matched);
    } else {
      visit(node);
    }
  }

  private void recordPattern(int node, int matched) {
    int name = tree.firstNamed(node);
    boolean plain = tree.is(name, "identifier");
    int object = out.instance(plain ? java.names.joinedType(name) : visit(name));
    if (plain && matched != NONE) {
      object = out.is(matched, object, true); // The matched value may have the type arguments.
    }
    int index = 0;
    int body = tree.lastNamed(node);
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(each)) {
      pattern(each, out.nth(object, index++));
    }
  }

  /** Declares a parameter, a pattern or a resource: modifiers, a type, a name, perhaps a value. */
  private void typed(int node, Kind kind, int flags) {
    int type = NONE;
    int name = NONE;
    int value = tree.child(node, "value");
    for (int part = tree.firstNamed(node); part != value; part = tree.nextNamed(part)) {
      switch (tree.kind(part)) {
        case "identifier" -> name = part;
        case "variable_declarator" -> name = tree.child(part, "name");
        case "dimensions" -> type = java.arrayOf(type, part);
        case "array_type" -> {
          int dimensions = tree.child(part, "dimensions");
          if (JavaRepairs.isEllipsis(out.source(), tree.end(dimensions) - 3)) {
            flags |= Flag.VARIADIC;
            walk(dimensions);
            type = visit(part, "element");
          } else {
            type = visit(part);
          }
        }
        default -> type = Math.max(type, visit(part));
      }
    }
    flags |= tree.is(node, "spread_parameter") ? Flag.VARIADIC : 0;
    int decl = declare(kind, name, node, flags);
    out.type(decl, type);
    out.value(decl, visit(value));
  }

  private boolean isProtected(int declaration, int flags) {
    return (flags & Flag.EXPORTED) != 0 && tree.has(tree.first(declaration), "protected");
  }

  /** Visits a declaration's annotations, and returns its flags. */
  private int modifiers(int declaration) {
    int modifiers = tree.first(declaration);
    int flags = 0;
    if (tree.is(modifiers, "modifiers")) {
      for (int each = tree.first(modifiers); each != NONE; each = tree.next(each)) {
        if (tree.isNamed(each)) {
          visit(each);
        } else if (tree.is(each, "static")) {
          flags |= Flag.STATIC;
        } else if (tree.is(each, "private")) {
          flags |= Flag.PRIVATE;
        } else if (tree.is(each, "public") || tree.is(each, "protected")) {
          flags |= Flag.EXPORTED;
        }
      }
    }
    return flags;
  }
}
