package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;

/** Evaluates the special operations that {@link ScriptForms} names, for one file. */
final class Operations {
  private static final int MAX_NESTED_PROMISES = 4;

  private final Binder binder;
  private final Unit unit;

  Operations(Binder binder, Unit unit) {
    this.binder = binder;
    this.unit = unit;
  }

  Value evaluate(String operation, int[] operands) {
    if (operation.equals(ScriptForms.NEW)) {
      return constructed(operands[0]);
    }
    if (operation.equals(ScriptForms.PREDICATE)) {
      return predicate(operands[0]);
    }
    if (operation.equals(ScriptForms.THIS)) {
      return receiverOf(unit.decl(unit.exprs().first(operands[0])));
    }
    Value first = binder.values().of(unit, operands[0]);
    Narrowing narrowing = new Narrowing(binder, unit);
    return switch (operation) {
      case ScriptForms.AWAIT -> awaited(first, 0);
      case ScriptForms.EACH -> each(first);
      case ScriptForms.INDEX -> indexed(first, operands[1]);
      case ScriptForms.EXPECTED_FOR ->
          expectedFor(first, unit.exprs().first(operands[0]), operands[1]);
      case ScriptForms.COMPUTED ->
          computed(first, unit.decl(unit.exprs().first(operands[1]))).asType();
      case ScriptForms.HOLDER -> ScriptMembers.holder(first);
      case ScriptForms.RESULT -> result(first);
      case ScriptForms.PARAMETERS -> parameters(first);
      case ScriptForms.PROPS -> props(first);
      case ScriptForms.INSTANCE_OF -> narrowing.instanceOf(first.instance());
      case ScriptForms.HAS -> narrowing.byMember(first, operands[1], operands[2], true);
      case ScriptForms.HAS_NOT -> narrowing.byMember(first, operands[1], operands[2], false);
      default -> Value.UNKNOWN;
    };
  }

  /** What indexing gives, or else iterating. */
  Value item(Value whole) {
    Value item = member(whole, ScriptForms.INDEXED);
    return item.isKnown() ? item : each(whole);
  }

  /** The type that a hidden alias computes from an operand; it waits while that is a variable. */
  Value computed(Value operand, Decl marker) {
    boolean open =
        operand instanceof Value.Variable variable && variable.of().kind() == Kind.TYPE_PARAMETER;
    if (open || operand instanceof Value.Projection) {
      return new Value.Projection(operand, marker);
    }
    String key = Narrowing.constantOf(operand);
    Value computed =
        switch (marker.name()) {
          case ScriptForms.AWAIT -> awaited(operand, 0);
          case ScriptForms.RESULT -> result(operand);
          case ScriptForms.PARAMETERS -> parameters(operand);
          case ScriptForms.INDEX ->
              key == null
                  ? Value.UNKNOWN
                  : member(binder.values().of(unit, marker.valueExpr()), key);
          default -> member(operand, marker.name());
        };
    return computed.isKnown() ? computed : Value.anyOf(binder.hierarchy().supertypes(marker));
  }

  private Value each(Value iterable) {
    Value item = member(iterable, ScriptForms.EACH);
    for (String method : List.of("[Symbol.iterator]", "[Symbol.asyncIterator]")) {
      item = item.isKnown() ? item : member(result(member(iterable, method)), ScriptForms.EACH);
    }
    return item;
  }

  private Value indexed(Value whole, int key) {
    Exprs exprs = unit.exprs();
    if (key >= 0 && exprs.op(key).isReference()) {
      int owner = exprs.op(key) == Op.MEMBER ? exprs.first(key) : Exprs.NONE;
      String name = (owner < 0 ? "" : unit.nameOf(owner) + ".") + unit.nameOf(key);
      Binding keyed = binder.member(whole, site("[" + name + "]"));
      if (keyed.hasDecls()) {
        return binder.values().of(keyed);
      }
    }
    return member(whole, ScriptForms.INDEXED);
  }

  private Value awaited(Value value, int depth) {
    if (depth > MAX_NESTED_PROMISES) {
      return value;
    }
    if (value instanceof Value.Union union) {
      return Value.anyOf(union.options().stream().map(each -> awaited(each, depth + 1)).toList());
    }
    Binding settled = binder.member(value, site(ScriptForms.AWAIT));
    return settled.hasDecls() ? awaited(binder.values().of(settled), depth + 1) : value;
  }

  private Value constructed(int call) {
    Value callee = binder.values().of(unit, unit.exprs().first(call));
    if (callee instanceof Value.Instance) {
      List<Found> signatures = binder.calls().constructors(callee, unit);
      return signatures.isEmpty() ? Value.UNKNOWN : binder.calls().returned(signatures.get(0));
    }
    if (callee instanceof Value.Variable variable) {
      return Value.anyOf(binder.hierarchy().supertypes(variable.of())).instance();
    }
    if (callee instanceof Value.Union) {
      return callee.instance();
    }
    Value result = binder.values().of(unit, call);
    return callee instanceof Value.Callable && !result.isKnown()
        ? ScriptMembers.holder(callee).instance()
        : result;
  }

  /** The object that a function constructs, or else the one that its context calls it on. */
  private Value receiverOf(Decl function) {
    if (function.children().stream().anyMatch(each -> each.has(Flag.MEMBER_ONLY))
        || !binder.hierarchy().extensionsOf(function, unit).isEmpty()) {
      return new Value.Instance(function, Substitution.EMPTY);
    }
    Value context = binder.values().of(unit, unit.decls().context(function.id()));
    Found expected = binder.calls().signature(context, unit);
    return expected == null
        ? Value.UNKNOWN
        : expected
            .with()
            .apply(binder, Value.anyOf(binder.hierarchy().writtenSupertypes(expected.decl())));
  }

  /** Learns the type parameters that a call's arguments leave open from what it is to give. */
  private Value expectedFor(Value expected, int call, int wanted) {
    List<Found> targets = binder.calls().targets(unit, call);
    if (targets.isEmpty()) {
      return expected;
    }
    Decl function = targets.get(0).decl();
    boolean constructs = function.kind() == Kind.CONSTRUCTOR;
    if (binder.values().typeParameters(constructs ? function.scope() : function).isEmpty()) {
      return expected;
    }
    Inference inference = new Inference(binder, unit, targets.get(0).with());
    inference.match(
        constructs
            ? binder.hierarchy().inside(function.scope())
            : binder.values().writtenType(function),
        binder.values().of(unit, wanted));
    return inference.result().apply(binder, expected);
  }

  private Value result(Value function) {
    Found signature = binder.calls().signature(function, unit);
    return signature == null ? Value.UNKNOWN : binder.calls().returned(signature);
  }

  private Value parameters(Value function) {
    Found signature = binder.calls().signature(function, unit);
    if (signature == null) {
      return Value.UNKNOWN;
    }
    List<Value> types = new ArrayList<>();
    for (Decl parameter : binder.calls().parameters(signature)) {
      types.add(signature.with().apply(binder, binder.values().of(parameter)));
    }
    return new Value.Tuple(types);
  }

  private Value props(Value component) {
    if (component instanceof Value.Type type) {
      return member(type.instance(), "props");
    }
    return parameters(component) instanceof Value.Tuple all && !all.items().isEmpty()
        ? all.items().get(0)
        : Value.UNKNOWN;
  }

  private Value predicate(int call) {
    for (Found target : binder.calls().targets(unit, call)) {
      for (Decl predicate : target.decl().children(Kind.NARROWING)) {
        return target.with().apply(binder, binder.values().writtenType(predicate));
      }
    }
    return Value.UNKNOWN;
  }

  private Value member(Value receiver, String name) {
    if (receiver instanceof Value.Union union) {
      return Value.anyOf(union.options().stream().map(each -> member(each, name)).toList());
    }
    return binder.values().of(binder.member(receiver, site(name)));
  }

  private Site site(String name) {
    return Site.hidden(name, Space.VALUE | ScriptForms.STATIC, unit.root());
  }
}
