package dev.coppice.worker.extract.c;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.CFacts.Builtin;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;

/**
 * Names with qualifiers and template arguments, where they are used and where they are declared.
 */
final class CNames extends Part {
  /** Stands for the receiver of a name that has none. */
  private static final int BARE = -2;

  private static final int QUALIFIER = Space.TYPE | Space.TAG | Space.MACRO;

  private final CExtractor c;

  CNames(CExtractor c) {
    super(c);
    this.c = c;
  }

  int visit(int node, int spaces) {
    return visitIn(BARE, node, spaces);
  }

  /** Visits a name as a member of a receiver. */
  int visitIn(int receiver, int node, int spaces) {
    if (tree.is(node, "qualified_identifier")) {
      receiver = qualifier(node);
      node = unqualified(node);
    }
    return part(receiver, node, spaces);
  }

  /** What follows the last {@code ::}. */
  int unqualified(int node) {
    while (tree.is(node, "qualified_identifier")) {
      node = tree.lastNamed(node);
    }
    return node;
  }

  /** The node that holds nothing but the name. */
  int simple(int node) {
    node = unqualified(node);
    node = tree.is(node, "dependent_name") ? tree.lastNamed(node) : node;
    return hasArguments(node) ? tree.firstNamed(node) : node;
  }

  /** The list of a name's template arguments. A literal there is part of the type. */
  int arguments(int node) {
    int start = out.startList();
    for (int each = tree.firstNamed(tree.child(node, "arguments"));
        each != NONE;
        each = tree.nextNamed(each)) {
      int value = visit(each);
      boolean isNumber = tree.is(each, "number_literal");
      out.push(
          isNumber || tree.is(each, "true") || tree.is(each, "false")
              ? out.constant(name(each), (isNumber ? Builtin.INT : Builtin.BOOL).stub)
              : value);
    }
    return out.endList(start);
  }

  boolean hasArguments(int node) {
    return tree.is(node, "template_type")
        || tree.is(node, "template_function")
        || tree.is(node, "template_method");
  }

  /** The name that a node declares. An operator's is spelt without spaces, unless it is a word. */
  int nameOf(int simple) {
    if (tree.is(simple, "operator_cast")) {
      int type = tree.child(simple, "type");
      return out.name("operator " + text(simple(type)).strip());
    }
    if (tree.is(simple, "operator_name") || tree.is(simple, "destructor_name")) {
      String text = text(simple);
      boolean isWord =
          tree.has(simple, "new") || tree.has(simple, "delete") || tree.has(simple, "co_await");
      return out.name(isWord ? text : text.replace(" ", ""));
    }
    return name(simple);
  }

  /**
   * Enters the class or namespace that a declaration's name is qualified with, if it is, and
   * declares the template parameters that belong to that class.
   */
  void enterQualifier(int nameNode, int whole) {
    int last = NONE;
    int templates = 0;
    for (int at = nameNode; tree.is(at, "qualified_identifier"); at = tree.lastNamed(at)) {
      last = tree.child(at, "scope");
      templates += hasArguments(last) ? 1 : 0;
    }
    if (last != NONE) {
      int extension = declare(Kind.EXTENSION, simple(last), whole, 0);
      out.set(extension, Decls.HEAD_END, tree.start(unqualified(nameNode)));
      out.enter(extension);
      c.types.templateParameters(templates);
      out.type(extension, qualifier(nameNode));
    }
  }

  private int qualifier(int node) {
    int value = BARE;
    for (; tree.is(node, "qualified_identifier"); node = tree.lastNamed(node)) {
      int scope = tree.child(node, "scope");
      value = scope == NONE ? out.namespace("") : part(value, scope, QUALIFIER);
    }
    return value;
  }

  private int part(int receiver, int node, int spaces) {
    node = tree.is(node, "dependent_name") ? tree.lastNamed(node) : node;
    if (hasArguments(node)) {
      int generic =
          out.markReference(plain(receiver, tree.firstNamed(node), spaces), CMark.WITH_ARGUMENTS);
      return out.apply(generic, arguments(node));
    }
    return plain(receiver, node, spaces);
  }

  private int plain(int receiver, int node, int spaces) {
    return switch (tree.kind(node)) {
      case "identifier",
          "field_identifier",
          "type_identifier",
          "namespace_identifier",
          "operator_name",
          "destructor_name",
          "primitive_type" ->
          receiver == BARE
              ? out.reference(nameOf(node), spaces, tree.start(node))
              : out.member(receiver, nameOf(node), spaces, tree.start(node));
      default -> visit(node);
    };
  }
}
