package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.ScopedNames;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Assignments, which in JavaScript also declare: fields of {@code this}, methods of a prototype,
 * properties of a function or an object, and CommonJS exports.
 */
final class ScriptAssignments extends Part {

  /** An assignment to a property of {@code this}. */
  private record Field(
      Receiver receiver, int key, int whole, int type, int value, boolean inConstructor) {}

  private final ScriptExtractor script;
  private final List<Field> fields = new ArrayList<>();
  private final ScopedNames members = new ScopedNames();
  private int exportedObject = NONE;

  /** The last extension, which the next statement goes on with if it has the same owner. */
  private int extension = NONE;

  private int extendedOwner = NONE;
  private int declsAfterExtension;

  ScriptAssignments(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  /** Whether an object literal is what its module exports. */
  boolean isExported(int object) {
    return object == exportedObject;
  }

  /** Notes a member, so that assigning to it declares no second one. */
  void noteMember(int decl) {
    int scope = out.get(decl, Decls.SCOPE);
    if (!script.typed || out.kind(scope) == Kind.EXTENSION) {
      int holder = out.kind(scope) == Kind.EXTENSION ? holderOf(scope) : scope;
      int key = key(out.get(decl, Decls.NAME), out.has(decl, Flag.STATIC));
      if (members.get(holder, key) == NONE) {
        members.put(holder, key, decl);
      }
    }
  }

  int assign(int node) {
    int left = tree.child(node, "left");
    int right = tree.child(node, "right");
    if (tree.is(left, "member_expression")) {
      return assignProperty(node, left, right);
    }
    if (tree.is(tree.first(node), "using")) {
      int value = visit(right);
      script.variables.pattern(left, value, Kind.CONSTANT);
      return value;
    }
    if (tree.is(left, "object_pattern") || tree.is(left, "array_pattern")) {
      int value = visit(right);
      script.variables.pattern(left, value, null);
      return value;
    }
    boolean isName = tree.is(left, "identifier");
    int value = assignTo(left, isName ? script.identifier(left) : visit(left), right);
    int variable = isName ? script.visible.find(name(left)) : NONE;
    if (variable != NONE
        && out.kind(variable) == Kind.VARIABLE
        && out.get(variable, Decls.TYPE) == NONE) {
      out.orValue(variable, value);
    }
    return value;
  }

  int augment(int node) {
    int left = tree.child(node, "left");
    int target = visit(left);
    return out.first(target, assignTo(left, target, tree.child(node, "right")));
  }

  /** Handles the calls that declare: of {@code Object.assign}, {@code inherits} and the like. */
  boolean declaresByCall(int node, int function) {
    int name = tree.is(function, "member_expression") ? tree.lastNamed(function) : function;
    boolean inherits = reads(name, "inherits") || reads(name, "setPrototypeOf");
    boolean defines = reads(name, "defineProperty");
    boolean star = reads(name, "__exportStar");
    if (!inherits && !defines && !star && !reads(name, "assign")) {
      return false;
    }
    int arguments = tree.child(node, "arguments");
    int first = tree.firstNamed(arguments);
    int second = tree.nextNamed(first);
    boolean ofExports = reads(first, "exports") || reads(first, "module.exports");
    if (star && out.scope() == Decls.FILE && script.modules.isRequired(first)) {
      declareWildcard(node, visit(first), Flag.MEMBER_ONLY | Flag.EXPORTED);
    } else if (defines && ofExports && tree.is(second, "string")) {
      boolean wasListed = script.classes.listMembers(false);
      int value = described(visit(tree.nextNamed(second)));
      script.classes.listMembers(wasListed);
      if (!reads(script.word(second), "__esModule")) {
        out.value(script.modules.export(Kind.VARIABLE, script.word(second), node), value);
      }
    } else if (defines
        && isPrototype(first)
        && tree.is(second, "string")
        && tree.is(tree.nextNamed(second), "object")) {
      defineProperty(node, first, second, tree.nextNamed(second));
    } else if (!defines
        && !star
        && second != NONE
        && (isPrototype(first) || reads(name, "inherits"))) {
      visit(function);
      boolean named = !isPrototype(first);
      int owner = named ? visit(first) : constructorOf(visit(first));
      extendWith(node, named ? first : tree.firstNamed(first), owner, second);
    } else {
      return false;
    }
    return true;
  }

  /** Declares the fields that were only assigned to, now that all declared members are known. */
  void declareFields() {
    int outer = out.scope();
    // Of the assignments to one field, the first declares it; those in constructors go before
    // others.
    fields.sort(Comparator.comparing(field -> !field.inConstructor));
    fields.forEach(this::declareField);
    out.enter(outer);
  }

  private void declareField(Field field) {
    int holder = field.receiver.holder();
    int key = key(name(field.key), field.receiver.isStatic());
    int decl = members.get(holder, key);
    if (decl == NONE) {
      out.enter(holder);
      boolean isCode =
          out.op(field.value) == Op.DECLARED
              && out.kind(out.operand(field.value, Exprs.FIRST)).isFunction();
      Kind kind = isCode ? Kind.PROPERTY : Kind.FIELD;
      decl = declare(kind, field.key, field.whole, field.receiver.memberFlags() | Flag.MEMBER_ONLY);
      out.unflag(decl, Flag.SYMBOL | Flag.LOCAL);
      out.mark(decl, ScriptMark.ASSIGNED_LATE, !field.inConstructor);
      out.flag(decl, out.has(holder, Flag.SYMBOL) ? Flag.SYMBOL : 0);
      int value = tree.child(field.whole, "right");
      endHead(decl, script.functions.isExpression(value) ? tree.child(value, "body") : NONE);
      members.put(holder, key, decl);
    }
    if (!out.kind(decl).isFunction()) {
      out.type(decl, out.first(out.get(decl, Decls.TYPE), field.type));
      out.orValue(decl, field.value);
    }
  }

  private int assignTo(int left, int target, int right) {
    out.written(target);
    int value = script.visitAs(right, target);
    script.conditions.assigned(left);
    return value;
  }

  private int assignProperty(int node, int left, int right) {
    int target = script.property(left);
    int key = tree.child(left, "property");
    JsDoc.Comment doc = script.docs.before(node);
    if (script.modules.isOwnExports(target)) {
      exportedObject = right;
      script.docs.handOn(node, right);
      return script.modules.exportWhole(node, right);
    }
    if (out.op(target) != Op.MEMBER
        || (script.typed && !isOwnFunction(out.operand(target, Exprs.FIRST)))) {
      return assignTo(left, target, right);
    }
    out.written(target);
    int ownerNode = tree.firstNamed(left);
    int owner = out.plain(out.operand(target, Exprs.FIRST));
    if (tree.is(ownerNode, "this") && script.receiver.holder() != NONE) {
      return assignField(node, key, right, doc);
    }
    if (script.modules.isOwnExports(owner)) {
      return script.modules.exportNamed(
          new ScriptVariables.Slot(
              Kind.VARIABLE, key, node, Flag.MEMBER_ONLY | Flag.EXPORTED, NONE, doc),
          right);
    }
    if (reads(key, "prototype")) {
      int outer = out.enter(extendWith(node, ownerNode, owner, right));
      int prototype = declare(Kind.PROPERTY, key, left, Space.STATIC | Flag.STATIC);
      out.unflag(prototype, Flag.SYMBOL);
      out.type(prototype, out.get(out.scope(), Decls.TYPE));
      out.enter(outer);
      return target;
    }
    int constructor = constructorOf(owner);
    boolean isStatic = constructor == NONE;
    if (isStatic && !isOpen(owner, right)) {
      return assignTo(left, target, right);
    }
    int outer = out.enter(extensionOf(node, ownerNode, isStatic ? owner : constructor));
    Receiver receiver = receiverIn(out.scope(), isStatic ? owner : NONE);
    boolean repeated = members.get(holderOf(out.scope()), key(name(key), isStatic)) != NONE;
    int value;
    if (repeated && !script.functions.isExpression(right)) {
      value = script.visitAs(right, target);
    } else {
      ScriptVariables.Slot slot =
          new ScriptVariables.Slot(Kind.PROPERTY, key, node, receiver.memberFlags(), NONE, doc);
      value = out.declared(script.variables.define(slot, right, NONE, receiver));
    }
    out.enter(outer);
    declsAfterExtension = out.declCount();
    return value;
  }

  private int assignField(int node, int key, int right, JsDoc.Comment doc) {
    Receiver receiver = script.receiver;
    int type = doc.type();
    int context = out.instance(type);
    int value =
        script.functions.isExpression(right)
            ? script.functions.expression(right, context, receiver, doc)
            : script.visitAs(right, context);
    int function = out.enclosingFunction();
    boolean constructs =
        function == receiver.holder()
            || (function != NONE && out.kind(function) == Kind.CONSTRUCTOR);
    fields.add(new Field(receiver, key, node, type, value, constructs));
    script.conditions.assigned(tree.child(node, "left"));
    return value;
  }

  /** The X of an owner that is {@code X.prototype}, or a variable that holds that. */
  private int constructorOf(int owner) {
    int variable = script.visible.of(owner);
    int value = variable == NONE ? owner : out.get(variable, Decls.VALUE);
    return out.op(value) == Op.MEMBER && out.operand(value, Exprs.NAME) == out.name("prototype")
        ? out.operand(value, Exprs.FIRST)
        : NONE;
  }

  /**
   * Whether assigning to a property adds one: to a function, a class or an object literal of the
   * same function, or at the top of a file wherever code is assigned.
   */
  private boolean isOpen(int owner, int right) {
    if (!out.op(owner).isReference()) {
      return false;
    }
    int variable = script.visible.of(owner);
    if (variable != NONE && isDeclaredHere(variable)) {
      Kind kind = out.kind(variable);
      if (kind == Kind.FUNCTION
          || kind == Kind.CLASS
          || out.op(out.get(variable, Decls.VALUE)) == Op.DECLARED) {
        return true;
      }
    }
    boolean isCode =
        script.functions.isExpression(right) || tree.is(right, "class") || tree.is(right, "object");
    return isCode && (out.scope() == Decls.FILE || script.functions.isInWrapper());
  }

  /** In TypeScript, only a function without a written type gains properties. */
  private boolean isOwnFunction(int owner) {
    int variable = script.visible.of(owner);
    return variable != NONE
        && out.kind(variable) == Kind.FUNCTION
        && !out.has(variable, ScriptMark.ANNOTATED)
        && isDeclaredHere(variable);
  }

  private boolean isDeclaredHere(int variable) {
    int scope = out.scope();
    while (scope > out.get(variable, Decls.SCOPE) && !out.kind(scope).isFunction()) {
      scope = out.get(scope, Decls.SCOPE);
    }
    return scope == out.get(variable, Decls.SCOPE);
  }

  private int extensionOf(int node, int ownerNode, int owner) {
    if (extension != NONE
        && declsAfterExtension == out.declCount()
        && out.get(extension, Decls.SCOPE) == out.scope()
        && name(ownerNode) == extendedOwner) {
      out.set(extension, Decls.END, Math.max(out.get(extension, Decls.END), tree.end(node)));
      return extension;
    }
    int name = out.op(owner).isReference() ? out.operand(owner, Exprs.NAME) : NONE;
    extension = declare(Kind.EXTENSION, name, NONE, node, 0);
    extendedOwner = name(ownerNode);
    out.type(extension, out.operation(ScriptOp.HOLDER, owner));
    int variable = script.visible.of(owner);
    if (variable != NONE
        && (out.kind(variable) == Kind.FUNCTION || out.kind(variable) == Kind.CLASS)) {
      out.value(extension, out.declared(variable));
    }
    if (script.functions.isInWrapper()) {
      out.unflag(extension, Flag.LOCAL);
    }
    return extension;
  }

  /** The function or class of this file that an extension extends, else the extension itself. */
  private int holderOf(int extensionDecl) {
    int value = out.get(extensionDecl, Decls.VALUE);
    return value == NONE ? extensionDecl : out.operand(value, Exprs.FIRST);
  }

  private Receiver receiverIn(int extensionDecl, int staticOwner) {
    return staticOwner == NONE
        ? new Receiver(out.self(), NONE, holderOf(extensionDecl), false)
        : new Receiver(staticOwner, NONE, NONE, true);
  }

  /** Adds to a prototype what {@code first} and the siblings after it hold. */
  private int extendWith(int node, int ownerNode, int owner, int first) {
    extension = NONE;
    int outer = out.enter(extensionOf(node, ownerNode, owner));
    extension = NONE;
    int supertypes = out.startList();
    mixIn(first, receiverIn(out.scope(), NONE));
    out.supertypes(out.scope(), out.endList(supertypes));
    return out.enter(outer);
  }

  private void defineProperty(int node, int prototype, int key, int descriptor) {
    int owner = constructorOf(visit(prototype));
    int outer = out.enter(extensionOf(node, tree.firstNamed(prototype), owner));
    Receiver receiver = receiverIn(out.scope(), NONE);
    int property = script.variables.named(declare(Kind.PROPERTY, script.word(key), node, 0));
    out.enter(property);
    out.value(property, described(script.classes.object(descriptor, NONE, receiver)));
    out.enter(outer);
  }

  /** The value of the property that a descriptor describes. */
  private int described(int descriptor) {
    return out.first(out.hidden(descriptor, "value"), out.hiddenCall(descriptor, "get"));
  }

  private void mixIn(int first, Receiver receiver) {
    for (int each = first; each != NONE; each = tree.nextNamed(each)) {
      int function = tree.is(each, "call_expression") ? tree.first(each) : NONE;
      if (tree.is(each, "object")) {
        script.classes.properties(each, NONE, receiver);
      } else if (reads(function, "Object.assign")) {
        mixIn(tree.firstNamed(tree.child(each, "arguments")), receiver);
      } else {
        out.push(visit(each));
      }
    }
  }

  private boolean isPrototype(int node) {
    return tree.is(node, "member_expression") && reads(tree.lastNamed(node), "prototype");
  }

  private static int key(int name, boolean isStatic) {
    return (name + 1) * 2 + (isStatic ? 1 : 0);
  }
}
