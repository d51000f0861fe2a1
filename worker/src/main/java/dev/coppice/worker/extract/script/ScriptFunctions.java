package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;

/** Functions of every form, their parameters, and what they return. */
final class ScriptFunctions extends Part {
  private final ScriptExtractor script;

  /** A function that is being visited. */
  private static final class Frame {
    final int decl;

    /** Whether it, and all around it, only keep a file's names private. */
    final boolean wraps;

    int expectedResult = NONE;
    int yielded = NONE;

    Frame(int decl, boolean wraps) {
      this.decl = decl;
      this.wraps = wraps;
    }
  }

  private Frame function = new Frame(NONE, true);
  private int wrapper = NONE;

  ScriptFunctions(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  boolean isExpression(int node) {
    return tree.is(node, "arrow_function")
        || tree.is(node, "function_expression")
        || tree.is(node, "generator_function");
  }

  boolean isInFunction() {
    return function.decl != NONE;
  }

  /** Whether the present code is the body of a function that only keeps a file's names private. */
  boolean isInWrapper() {
    return function.wraps && out.scope() == function.decl;
  }

  /** Says that a function is called on the spot, or handed to a module loader. */
  void wraps(int node) {
    wrapper = node;
  }

  int declaration(int node) {
    int name = tree.child(node, "name");
    int previous = script.visible.find(name(name));
    int decl = script.variables.named(declare(Kind.FUNCTION, name, node, Flag.SYMBOL));
    fill(decl, node, NONE, Receiver.UNKNOWN, script.docs.before(node));
    hideImplementation(decl, previous);
    return out.declared(decl);
  }

  int expression(int node, int context, Receiver receiver, JsDoc.Comment doc) {
    int decl = declare(Kind.FUNCTION, tree.child(node, "name"), node, 0);
    out.unflag(out.mark(decl, ScriptMark.SELF_NAMED), Space.ANY);
    fill(decl, node, context, receiver, doc);
    return out.declared(decl);
  }

  /** Callers see only the signatures of an overloaded function, and not its implementation. */
  void hideImplementation(int decl, int previous) {
    if (previous != NONE
        && out.has(previous, Flag.BODILESS)
        && !out.has(decl, Flag.BODILESS | Flag.GETTER)
        && out.get(previous, Decls.SCOPE) == out.get(decl, Decls.SCOPE)
        && out.get(previous, Decls.NAME) == out.get(decl, Decls.NAME)) {
      out.unflag(decl, Space.ANY);
    }
  }

  /** Gives a declaration the parameters, result and body of a function, a method or a signature. */
  void fill(int decl, int node, int context, Receiver receiver, JsDoc.Comment doc) {
    Frame outerFunction = function;
    Receiver outerReceiver = script.receiver;
    int outer = out.enter(decl);
    function = new Frame(decl, function.wraps && node == wrapper);
    context = out.first(out.instance(doc.type()), context);
    out.set(decl, Decls.CONTEXT, context);
    if (!tree.is(node, "arrow_function")) {
      script.receiver = receiver.self() != NONE ? receiver : ownReceiver(decl, doc);
    }
    doc.declareTypeParameters();
    out.type(decl, doc.typeOf("returns"));
    boolean async = false;
    boolean generates = false;
    int body = NONE;
    for (int part = tree.first(node); part != NONE; part = tree.next(part)) {
      switch (tree.field(part)) {
        case "parameters" -> parameters(part, doc);
        case "parameter" -> parameter(part, doc, 0);
        case "return_type", "type" -> out.type(decl, result(part));
        case "body" -> body = part;
        case "name" -> {}
        default -> {
          async |= tree.is(part, "async");
          generates |= tree.is(part, "*");
          if (tree.isNamed(part)) {
            visit(part);
          }
        }
      }
    }
    if (body == NONE) {
      out.flag(decl, Flag.BODILESS);
    } else {
      body(body, context, async, generates);
    }
    out.enter(outer);
    script.receiver = outerReceiver;
    function = outerFunction;
  }

  int returned(int node) {
    int value = tree.firstNamed(node);
    script.docs.handOn(node, value);
    give(value);
    return NONE;
  }

  int yielded(int node) {
    int value = visitChildren(node);
    int item = tree.has(node, "*") ? out.derived(ScriptOp.EACH, value) : value;
    function.yielded = out.first(function.yielded, item);
    return NONE;
  }

  private void body(int body, int context, boolean async, boolean generates) {
    int decl = function.decl;
    endHead(decl, body);
    int written = out.get(decl, Decls.TYPE);
    int expected = written != NONE ? out.instance(written) : out.derived(ScriptOp.RESULT, context);
    function.expectedResult = async ? out.derived(ScriptOp.AWAIT, expected) : expected;
    if (tree.is(body, "statement_block")) {
      script.statements(body);
    } else {
      give(body);
    }
    if (written == NONE && generates) {
      out.value(decl, out.holding(async ? "AsyncGenerator" : "Generator", function.yielded));
    } else if (written == NONE && async) {
      int result = out.derived(ScriptOp.AWAIT, out.get(decl, Decls.VALUE));
      out.value(decl, out.holding("Promise", result));
    }
  }

  private void give(int node) {
    int value = script.visitAs(node, function.expectedResult);
    if (isInFunction() && out.get(function.decl, Decls.TYPE) == NONE) {
      // An empty array says nothing of its items, so a later result goes before it.
      int earlier = out.get(function.decl, Decls.VALUE);
      boolean empty = out.op(earlier) == Op.INSTANCE && earlier == out.literal("Array");
      out.value(function.decl, empty ? out.first(value, earlier) : out.first(earlier, value));
    }
  }

  /** In JavaScript any named function may be a constructor. */
  private Receiver ownReceiver(int decl, JsDoc.Comment doc) {
    int written = out.instance(doc.typeOf("this"));
    if (written != NONE) {
      return new Receiver(written, NONE, NONE, false);
    }
    boolean constructs = !script.typed && out.get(decl, Decls.NAME) != NONE;
    if (!constructs && out.get(decl, Decls.CONTEXT) == NONE) {
      return Receiver.UNKNOWN;
    }
    int self = out.operation(ScriptOp.THIS, out.declared(decl));
    return new Receiver(self, NONE, constructs ? decl : NONE, false);
  }

  /** A type predicate is kept as a nameless narrowing, whose value is what it is about. */
  private int result(int node) {
    int predicate = node;
    while (tree.is(predicate, "type_predicate_annotation")
        || tree.is(predicate, "asserts_annotation")
        || tree.is(predicate, "asserts")) {
      predicate = tree.firstNamed(predicate);
    }
    if (!tree.is(predicate, "type_predicate")) {
      return visit(predicate);
    }
    int narrowing = declare(Kind.NARROWING, NONE, predicate, 0);
    out.value(narrowing, visit(predicate, "name"));
    out.type(narrowing, visit(predicate, "type"));
    return out.builtin("Boolean");
  }

  void parameters(int node, JsDoc.Comment doc) {
    int index = 0;
    for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "ERROR") || tree.is(each, "decorator")) {
        visit(each);
      } else {
        parameter(each, doc, index++);
      }
    }
  }

  private void parameter(int node, JsDoc.Comment doc, int index) {
    int target = node;
    int fallback = NONE;
    int type = NONE;
    int flags = tree.is(node, "optional_parameter") ? Flag.OPTIONAL : 0;
    boolean isField = false;
    if (flags != 0 || tree.is(node, "required_parameter") || tree.is(node, "assignment_pattern")) {
      for (int part = tree.first(node); part != NONE; part = tree.next(part)) {
        switch (tree.field(part)) {
          case "pattern", "left", "name" -> target = part;
          case "value", "right" -> fallback = part;
          case "type" -> type = visit(part);
          case "decorator" -> visit(part);
          default -> isField |= tree.is(part, "readonly") || tree.kind(part).endsWith("modifier");
        }
      }
    }
    if (tree.is(target, "this")) {
      script.receiver = new Receiver(out.instance(type), NONE, NONE, false);
      out.type(out.mark(declare(Kind.VARIABLE, NONE, node, 0), ScriptMark.THIS_TYPE), type);
      return;
    }
    if (tree.is(target, "rest_pattern")) {
      flags |= Flag.VARIADIC;
      target = tree.firstNamed(target);
      type = out.typeOf(out.derived(ScriptOp.EACH, out.instance(type)));
    }
    int name = tree.is(target, "identifier") ? target : NONE;
    if (type == NONE) {
      type = out.first(doc.parameter(name(name), index), script.docs.before(node).type());
    }
    int decl = declare(Kind.PARAMETER, name, node, flags | (fallback == NONE ? 0 : Flag.OPTIONAL));
    out.type(script.variables.named(decl), type);
    out.value(decl, script.visitAs(fallback, fallback == NONE ? NONE : out.instance(type)));
    if (name == NONE) {
      script.variables.pattern(target, out.declared(decl), Kind.VARIABLE);
    } else if (isField && out.kind(out.scope()) == Kind.CONSTRUCTOR) {
      field(decl, name, node);
    }
    // A setter's property has the type of what it is given.
    if (out.has(out.scope(), Flag.GETTER)) {
      out.value(out.scope(), out.instance(type));
    }
  }

  private void field(int parameter, int name, int node) {
    int field = declareIn(out.get(out.scope(), Decls.SCOPE), Kind.FIELD, name, node, 0);
    out.type(field, out.get(parameter, Decls.TYPE));
    out.value(field, out.get(parameter, Decls.VALUE));
  }
}
