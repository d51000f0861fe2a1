package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;
import org.jspecify.annotations.Nullable;

/** Variables, destructuring patterns, and anything else that gives a value a name. */
final class ScriptVariables extends Part {

  /** A longer initializer is a body, which a signature leaves out. */
  private static final int SHORT_VALUE = 100;

  /**
   * A name that is about to be given a value.
   *
   * @param kind what it is, unless the value is a function or a class
   * @param key the node of the name
   * @param annotation the node of its written type
   */
  record Slot(Kind kind, int key, int whole, int flags, int annotation, JsDoc.Comment doc) {}

  private final ScriptExtractor script;

  ScriptVariables(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  int declaration(int node) {
    boolean hoisted = tree.is(node, "variable_declaration");
    Kind kind = tree.is(tree.first(node), "const") ? Kind.CONSTANT : Kind.VARIABLE;
    int first = tree.firstNamed(node);
    boolean alone = tree.nextNamed(first) == NONE;
    for (int each = first; each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "variable_declarator")) {
        JsDoc.Comment doc = script.docs.before(each == first ? node : each);
        declarator(each, alone ? node : each, kind, hoisted, doc);
      } else {
        visit(each);
      }
    }
    return NONE;
  }

  /**
   * Declares a name together with its value. A function or a class is declared as that, under the
   * name, so that it has a signature and callers.
   */
  int define(Slot slot, int value, int context, Receiver receiver) {
    int word = script.word(slot.key);
    int name = script.classes.keyName(slot.key);
    boolean isFunction = script.functions.isExpression(value);
    boolean isClass = tree.is(value, "class");
    int ownName = isFunction || isClass ? name(tree.child(value, "name")) : NONE;
    boolean merges = ownName == NONE || ownName == name;

    boolean isMember = out.kind(out.scope()).holdsMembers();
    if (isClass && merges) {
      int spaces = Space.TYPE | ((slot.flags & Space.ANY) == 0 ? Space.VALUE : 0);
      int type = named(declare(Kind.CLASS, name, word, slot.whole, slot.flags | spaces));
      out.mark(type, ScriptMark.SELF_NAMED, ownName != NONE);
      visit(slot.annotation);
      return script.classes.fill(type, value, slot.doc);
    }
    Kind kind = isFunction && merges ? (isMember ? Kind.METHOD : Kind.FUNCTION) : slot.kind;
    int decl = named(declare(kind, name, word, slot.whole, slot.flags));
    int outer = out.enter(decl);
    int type = out.first(visit(slot.annotation), slot.doc.type());
    context = type == NONE ? context : out.instance(type);
    if (kind.isFunction()) {
      out.mark(decl, ScriptMark.SELF_NAMED, ownName != NONE);
      out.mark(decl, ScriptMark.ANNOTATED, type != NONE);
      script.functions.fill(decl, value, context, receiver, slot.doc);
    } else {
      out.type(decl, type);
      out.value(
          decl,
          isFunction
              ? script.functions.expression(value, context, receiver, slot.doc)
              : script.visitAs(value, context));
      endHead(decl, tree.end(value) - tree.start(value) > SHORT_VALUE ? value : NONE);
    }
    out.enter(outer);
    return decl;
  }

  int loop(int node) {
    int right = visit(node, "right");
    int item = tree.has(node, "of") ? out.derived(ScriptOp.EACH, right) : NONE;
    item = tree.has(node, "await") ? out.derived(ScriptOp.AWAIT, item) : item;
    int outer = enterBlock(node);
    int keyword = tree.child(node, "kind");
    int left = tree.child(node, "left");
    if (keyword == NONE) {
      pattern(left, item, null);
    } else {
      int block = out.enter(tree.is(keyword, "var") ? hoistingScope() : out.scope());
      int first = out.declCount();
      pattern(left, item, Kind.VARIABLE);
      unlist(first);
      out.enter(block);
    }
    visit(node, "body");
    out.enter(outer);
    return NONE;
  }

  int caught(int node) {
    int outer = enterBlock(node);
    pattern(tree.child(node, "parameter"), out.instance(visit(node, "type")), Kind.VARIABLE);
    visit(node, "body");
    out.enter(outer);
    return NONE;
  }

  /**
   * Takes a value apart.
   *
   * @param kind what the pattern's names are declared as; null where they are only assigned to
   */
  void pattern(int node, int value, @Nullable Kind kind) {

    switch (tree.kind(node)) {
      case "identifier", "shorthand_property_identifier_pattern" -> {
        if (kind == null) {
          out.written(script.identifier(node));
        } else {
          out.value(named(declare(kind, node, node, 0)), value);
        }
      }
      case "assignment_pattern", "object_assignment_pattern" -> {
        int fallback = script.visitAs(tree.child(node, "right"), value);
        int given = kind == Kind.ALIAS ? value : out.first(value, fallback);
        pattern(tree.child(node, "left"), given, kind);
      }
      case "object_pattern" -> properties(node, value, kind);
      case "array_pattern" -> items(node, value, kind == Kind.ALIAS ? Kind.CONSTANT : kind);
      case "rest_pattern" ->
          pattern(tree.firstNamed(node), value, kind == Kind.ALIAS ? Kind.CONSTANT : kind);
      default -> out.written(visit(node));
    }
  }

  /** Notes a declaration that bare names can reach. */
  int named(int decl) {
    if (out.kind(out.get(decl, Decls.SCOPE)).holdsMembers()) {
      script.assignments.noteMember(decl);
    } else if (!out.has(decl, Flag.MEMBER_ONLY)) {
      script.visible.add(decl);
    }
    return decl;
  }

  void declarator(int node, int whole, Kind kind, boolean hoisted, JsDoc.Comment doc) {
    int target = tree.child(node, "name");
    int value = tree.child(node, "value");
    int annotation = tree.child(node, "type");
    int home = hoisted ? hoistingScope() : out.scope();
    boolean required = script.modules.isRequired(value);
    if (tree.is(target, "identifier") && home == out.scope() && !required) {
      int decl =
          define(new Slot(kind, target, whole, 0, annotation, doc), value, NONE, Receiver.UNKNOWN);
      if (out.kind(decl) != kind && script.functions.isInWrapper()) {
        out.flag(decl, Flag.SYMBOL);
      }
    } else {
      int written = out.instance(out.first(visit(annotation), doc.type()));
      int given = script.visitAs(value, written);
      int outer = out.enter(home);
      int first = out.declCount();
      boolean aliases = required && written == NONE;
      pattern(target, out.first(written, given), aliases ? Kind.ALIAS : kind);
      if (home != outer) {
        unlist(first);
      }
      out.enter(outer);
    }
    visitError(node);
  }

  private void properties(int node, int value, @Nullable Kind kind) {
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "pair_pattern")) {
        int key = tree.child(each, "key");
        visit(key);
        pattern(tree.child(each, "value"), script.memberAt(value, key), kind);
      } else if (tree.is(each, "rest_pattern") || tree.is(each, "ERROR")) {
        pattern(each, value, kind);
      } else {
        int key = tree.is(each, "object_assignment_pattern") ? tree.firstNamed(each) : each;
        pattern(each, script.memberAt(value, key), kind);
      }
    }
  }

  private void items(int node, int value, @Nullable Kind kind) {
    int index = 0;
    for (int each = tree.first(node); each != NONE; each = tree.next(each)) {
      if (tree.is(each, ",")) {
        index++;
      } else if (tree.isNamed(each)) {
        pattern(each, tree.is(each, "rest_pattern") ? value : out.nth(value, index), kind);
      }
    }
  }

  /** Where a {@code var} goes: past all blocks. */
  private int hoistingScope() {
    int scope = out.scope();
    while (out.kind(scope) == Kind.BLOCK) {
      scope = out.get(scope, Decls.SCOPE);
    }
    return out.kind(scope).holdsMembers() ? out.scope() : scope;
  }

  private void unlist(int firstDecl) {
    for (int decl = firstDecl; decl < out.declCount(); decl++) {
      out.unflag(decl, Flag.SYMBOL);
    }
  }
}
