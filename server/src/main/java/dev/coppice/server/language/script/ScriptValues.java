package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What declarations and the {@link ScriptOp}s give. */
final class ScriptValues extends RuleSet implements ValueRules {
  /** The hidden members through which the stubs say what a loop and what awaiting gives. */
  private static final String EACH = "$each";

  private static final String AWAITED = "$await";

  private final Merging merging;
  private final Discriminants discriminants = new Discriminants(binder);

  ScriptValues(Binder binder, Merging merging) {
    super(binder);
    this.merging = merging;
  }

  @Override
  public Value valueOf(Decl decl) {
    Value value = values.byKind(decl);
    if (decl.kind() == Kind.ENUM_MEMBER) {
      return new Value.Constant(decl.name(), value);
    }
    if (decl.has(ScriptMark.ANNOTATED) && calls.signature(context(decl), decl.unit()) != null) {
      return context(decl);
    }
    return !value.isKnown() && decl.kind() == Kind.FIELD && !decl.has(Flag.STATIC)
        ? values.of(merging.inheritedNamesake(decl))
        : value;
  }

  @Override
  public boolean isSubtype(Value object, Value wanted, Unit asker) {
    String builtin =
        wanted instanceof Value.Instance type && type.type().isInLibrary()
            ? type.type().name()
            : "";
    return (object instanceof Value.Callable && builtin.equals("Function"))
        || (object instanceof Value.Tuple && builtin.equals("Array"))
        || ValueRules.super.isSubtype(object, wanted, asker);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return member(whole, ScriptFacts.INDEXED, asker).or(() -> each(whole, asker));
  }

  @Override
  public Value operation(Unit unit, int expr) {
    int[] operands = unit.exprs().operands(expr);
    return operands.length == 0
        ? Value.UNKNOWN
        : apply(unit, expr, () -> values.of(unit, operands[0]));
  }

  /** The type that a nameless alias computes from an operand; it waits while that is a variable. */
  @Override
  public Value projected(Value operand, Decl alias) {
    if (operand instanceof Value.Projection
        || (operand instanceof Value.Variable variable
            && variable.of().kind() == Kind.TYPE_PARAMETER)) {
      return new Value.Projection(operand, alias);
    }
    return binder
        .budget()
        .nested(Value.UNKNOWN, () -> compute(operand, alias.unit(), alias.valueExpr()))
        .or(() -> Value.anyOf(hierarchy.supertypes(alias)));
  }

  private Value compute(Value operand, Unit unit, int expr) {
    if (unit.exprs().is(expr, ScriptOp.INDEX)) {
      Value indexed = values.of(unit, unit.exprs().operands(expr)[0]);
      return operand instanceof Value.Constant key
          ? member(indexed, key.text(), unit)
          : Value.UNKNOWN;
    }
    return unit.exprs().is(expr, Op.MEMBER)
        ? member(operand, unit.nameOf(expr), unit)
        : apply(unit, expr, () -> operand);
  }

  /** Evaluates an operation, given the value of its first operand. */
  private Value apply(Unit unit, int expr, Supplier<Value> first) {
    Exprs exprs = unit.exprs();
    int[] operands = exprs.operands(expr);
    return switch (exprs.operation(expr, ScriptOp.class)) {
      case ANY -> Value.UNKNOWN;
      case AWAIT -> awaited(first.get(), unit);
      case EACH -> each(first.get(), unit);
      case INDEX -> indexed(first.get(), unit, operands[1]);
      case NEW -> constructed(unit, operands[0]);
      case THIS -> receiverOf(unit.decl(exprs.first(operands[0])));
      case HOLDER -> ScriptMembers.holder(first.get());
      case RESULT -> result(first.get(), unit);
      case PARAMETERS -> parameters(first.get(), unit);
      case PROPS -> props(first.get(), unit);
      case EXPECTED_FOR -> expectedFor(first.get(), unit, exprs.first(operands[0]), operands[1]);
      case COMPUTED -> projected(first.get(), unit.decl(exprs.first(operands[1]))).asType();
      case INSTANCE_OF -> instanceOf(first.get(), unit);
      case PREDICATE -> predicate(unit, operands[0]);
      case HAS -> discriminants.narrow(first.get(), unit, expr, true);
      case HAS_NOT -> discriminants.narrow(first.get(), unit, expr, false);
    };
  }

  private Value each(Value iterable, Unit unit) {
    Value item = member(iterable, EACH, unit);
    for (String method : List.of("[Symbol.iterator]", "[Symbol.asyncIterator]")) {
      item = item.or(() -> member(result(member(iterable, method, unit), unit), EACH, unit));
    }
    return item;
  }

  /** A member whose key is a constant or a symbol is named by that, in brackets. */
  private Value indexed(Value whole, Unit unit, int index) {
    Exprs exprs = unit.exprs();
    int key = exprs.is(index, Op.NARROWED) ? exprs.first(index) : index;
    if (key >= 0 && exprs.op(key).isReference()) {
      int owner = exprs.is(key, Op.MEMBER) ? exprs.first(key) : Exprs.NONE;
      String name = (owner < 0 ? "" : unit.nameOf(owner) + ".") + unit.nameOf(key);
      Binding keyed = binder.member(whole, site("[" + name + "]", unit));
      if (keyed.hasDecls()) {
        return values.of(keyed);
      }
    }
    return member(whole, ScriptFacts.INDEXED, unit);
  }

  private Value awaited(Value promise, Unit unit) {
    return promise.map(
        option -> {
          Binding settled = binder.member(option, site(AWAITED, unit));
          Value result = values.of(settled);
          return !settled.hasDecls() || values.isSameType(result, option)
              ? option
              : binder.budget().nested(result, () -> awaited(result, unit));
        });
  }

  private Value constructed(Unit unit, int call) {
    Value callee = values.of(unit, unit.exprs().first(call));
    if (callee instanceof Value.Instance) {
      return madeBy(callee, unit);
    }
    if (callee instanceof Value.Variable variable) {
      return Value.anyOf(hierarchy.supertypes(variable.of())).instance();
    }
    if (callee instanceof Value.Union) {
      return callee.instance();
    }
    return values
        .of(unit, call)
        .or(() -> callee instanceof Value.Callable ? instanceOf(callee, unit) : Value.UNKNOWN);
  }

  /** After {@code instanceof} may stand a class, a function, or an object that constructs. */
  private Value instanceOf(Value type, Unit unit) {
    return type instanceof Value.Instance
        ? madeBy(type, unit)
        : ScriptMembers.holder(type).instance();
  }

  /** What an object's construct signature gives. */
  private Value madeBy(Value object, Unit unit) {
    List<Found> signatures = calls.constructors(object, unit);
    return signatures.isEmpty() ? Value.UNKNOWN : calls.returned(signatures.get(0));
  }

  /** The object that a function constructs, or else the one that its context calls it on. */
  private Value receiverOf(Decl function) {
    if (function.children().stream().anyMatch(each -> each.has(Flag.MEMBER_ONLY))
        || !hierarchy.extensionsOf(function, function.unit()).isEmpty()) {
      return new Value.Instance(function, Substitution.EMPTY);
    }
    Found expected = calls.signature(context(function), function.unit());
    if (expected != null) {
      for (Decl each : expected.decl().children(Kind.VARIABLE)) {
        if (each.has(ScriptMark.THIS_TYPE)) {
          return calls.typeOf(expected, each);
        }
      }
    }
    return Value.UNKNOWN;
  }

  /** Learns the type parameters that a call's arguments leave open from what it is to give. */
  private Value expectedFor(Value expected, Unit unit, int call, int wanted) {
    List<Found> targets = calls.targets(unit, call);
    if (targets.isEmpty()) {
      return expected;
    }
    Decl function = targets.get(0).decl();
    boolean constructs = function.kind() == Kind.CONSTRUCTOR;
    if (values.typeParameters(constructs ? function.scope() : function).isEmpty()) {
      return expected;
    }
    Inference inference = new Inference(binder, unit, targets.get(0).with());
    Value written = constructs ? hierarchy.inside(function.scope()) : values.writtenType(function);
    inference.match(written, values.of(unit, wanted));
    return inference.result().apply(binder, expected);
  }

  private Value result(Value function, Unit unit) {
    Found signature = calls.signature(function, unit);
    return signature == null ? ofLibrary(function) : calls.returned(signature);
  }

  private Value parameters(Value function, Unit unit) {
    Found signature = calls.signature(function, unit);
    if (signature == null) {
      return ofLibrary(function);
    }
    List<Value> types = new ArrayList<>();
    for (Decl parameter : calls.parameters(signature)) {
      types.add(signature.with().apply(binder, values.of(parameter)));
    }
    return new Value.Tuple(types);
  }

  private Value props(Value component, Unit unit) {
    if (component instanceof Value.Type type) {
      return member(type.instance(), "props", unit);
    }
    return parameters(component, unit) instanceof Value.Tuple all && !all.items().isEmpty()
        ? all.items().get(0)
        : ofLibrary(component);
  }

  /**
   * Only a predicate about the first parameter or about {@code this} is about the tested subject.
   */
  private Value predicate(Unit unit, int call) {
    for (Found target : calls.targets(unit, call)) {
      for (Decl predicate : target.decl().children(Kind.NARROWING)) {
        List<Decl> parameters = calls.parameters(target);
        boolean fits =
            parameters.isEmpty()
                || (predicate.valueExpr() >= 0
                    && predicate
                        .unit()
                        .nameOf(predicate.valueExpr())
                        .equals(parameters.get(0).name()));
        return fits ? calls.typeOf(target, predicate) : Value.UNKNOWN;
      }
    }
    return Value.UNKNOWN;
  }

  private Value context(Decl function) {
    return values.of(function.unit(), function.unit().decls().context(function.id()));
  }

  /** What a library's function takes or gives is the library's too. */
  private static Value ofLibrary(Value function) {
    return function instanceof Value.External outside
        ? new Value.External("", outside.origin())
        : Value.UNKNOWN;
  }

  private Value member(Value receiver, String name, Unit unit) {
    return receiver.map(each -> values.of(binder.member(each, site(name, unit))));
  }

  private static Site site(String name, Unit unit) {
    return Site.hidden(name, Space.VALUE | Space.STATIC, unit.root());
  }
}
