package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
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
import java.util.Set;
import java.util.function.Supplier;

/** What declarations and the {@link ScriptOp}s give. */
final class ScriptValues extends RuleSet implements ValueRules {
  private static final Set<String> ITERATORS = Set.of("Iterator", "AsyncIterator");

  private final TypeSystem types;
  private final ScriptNames names;
  private final Cache<Unit, Value> intrinsicElements = binder.cache(Value.UNKNOWN);
  private final Discriminants discriminants = new Discriminants(binder);

  ScriptValues(Binder binder, TypeSystem types, ScriptNames names) {
    super(binder);
    this.types = types;
    this.names = names;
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
    if (!value.isKnown() && decl.kind() == Kind.FIELD && !decl.has(Flag.STATIC)) {
      value = values.of(types.merging.inheritedNamesake(decl));
    }
    return value.isKnown() || !isFromLibrary(decl) ? value : TypeSystem.OPAQUE;
  }

  @Override
  public boolean isSubtype(Value object, Value wanted, Unit asker) {
    String standard = Globals.standardName(wanted);
    return (object instanceof Value.Callable && standard.equals("Function"))
        || (types.isArray(object) && types.isArray(wanted))
        || ValueRules.super.isSubtype(object, wanted, asker);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return types
        .computed
        .apparent(whole)
        .map(
            option ->
                option instanceof Value.Tuple tuple
                    ? (index < tuple.items().size() ? tuple.items().get(index) : Value.UNKNOWN)
                    : types.isArray(option)
                        ? each(option, asker)
                        : types
                            .member(option, ScriptFacts.INDEXED, asker)
                            .or(() -> each(option, asker)));
  }

  @Override
  public Value expected(Unit unit, int call, int index) {
    return types.calling.expected(unit, call, index);
  }

  @Override
  public Value operation(Unit unit, int expr) {
    return apply(unit, expr, () -> values.of(unit, unit.exprs().operands(expr)[0]));
  }

  @Override
  public Value projected(Value operand, Decl alias) {
    return types.computed.projected(operand, alias);
  }

  @Override
  public Value apparent(Value value) {
    return types.computed.apparent(value);
  }

  /** Evaluates an operation, given the value of its first operand. */
  Value apply(Unit unit, int expr, Supplier<Value> first) {
    Exprs exprs = unit.exprs();
    int[] operands = exprs.operands(expr);
    return switch (exprs.operation(expr, ScriptOp.class)) {
      case ANY, REFERENCE_LIB, REFERENCE_PATH, REFERENCE_TYPES -> Value.UNKNOWN;
      case CONVERSION -> first.get();
      case NEVER -> ComputedTypes.NEVER;
      case OPAQUE -> TypeSystem.OPAQUE;
      case CONDITIONAL -> types.computed.conditional(unit.decl(exprs.first(operands[0]))).asType();
      case INTRINSIC_ELEMENTS -> intrinsicElements.get(unit, () -> names.intrinsicElements(unit));
      case AWAIT -> awaited(first.get(), unit);
      case EACH -> each(types.unwrapped(first.get(), unit).or(first), unit);
      case INDEX -> indexed(first.get(), unit, operands[1]);
      case NEW -> constructed(unit, operands[0]);
      case THIS -> receiverOf(unit.decl(exprs.first(operands[0])));
      case HOLDER -> holder(first.get(), unit, operands[0]);
      case RESULT -> result(first.get(), unit);
      case PARAMETERS -> parameters(first.get(), unit);
      case PROPS -> props(first.get(), unit);
      case EXPECTED_FOR ->
          types.calling.expectedFor(first.get(), unit, exprs.first(operands[0]), operands[1]);
      case COMPUTED -> projected(first.get(), unit.decl(exprs.first(operands[1]))).asType();
      case INSTANCE_OF -> instanceOf(first.get(), unit);
      case PREDICATE -> predicate(unit, operands[0]);
      case HAS -> discriminants.narrow(apparent(first.get()), unit, expr, true);
      case HAS_NOT -> discriminants.narrow(apparent(first.get()), unit, expr, false);
    };
  }

  /** What a loop over a value gives. */
  Value each(Value iterable, Unit unit) {
    return apparent(iterable)
        .map(
            option -> {
              if (types.isArray(option)) {
                return option instanceof Value.Tuple tuple
                    ? Value.anyOf(tuple.items())
                    : values.typeArguments(option).get(0);
              }
              Value iterator =
                  result(member(option, "[Symbol.iterator]", unit), unit)
                      .or(() -> result(member(option, "[Symbol.asyncIterator]", unit), unit));
              for (Hierarchy.Layer layer : types.ancestry(iterator, unit).layers()) {
                if (Globals.isStandard(layer.holder())
                    && ITERATORS.contains(layer.holder().name())) {
                  return values
                      .typeArguments(new Value.Instance(layer.holder(), layer.with()))
                      .get(0);
                }
              }
              return member(
                  awaited(result(member(iterator, "next", unit), unit), unit), "value", unit);
            });
  }

  /** Whether a library declares something, or calls the function of which it is a parameter. */
  private boolean isFromLibrary(Decl decl) {
    Decl source = decl;
    if (decl.kind() == Kind.PARAMETER && !decl.isInLibrary()) {
      Found caller =
          decl.typeExpr() < 0 ? calls.signature(context(decl.scope()), decl.unit()) : null;
      source = caller == null || Globals.isStandard(caller.decl()) ? decl : caller.decl();
    }
    return source.isInLibrary()
        && !source.isStub()
        && decl.has(Space.VALUE)
        && decl.kind() != Kind.ALIAS
        && !decl.name().equals(ScriptFacts.INDEXED);
  }

  /** What is assigned to a property of the global object becomes a global, whatever its type. */
  private static Value holder(Value value, Unit unit, int expr) {
    boolean global =
        unit.exprs().is(expr, Op.NAME)
            && ScriptNames.GLOBAL_OBJECTS.contains(unit.nameOf(expr))
            && value instanceof Value.Instance object
            && object.type().isInLibrary();
    return global ? new Value.External(unit.nameOf(expr), "") : ScriptMembers.holder(value);
  }

  /** A member whose key is a constant or a symbol is named by that, in brackets. */
  private Value indexed(Value whole, Unit unit, int index) {
    if (types.isArray(whole)) {
      return each(whole, unit);
    }
    Exprs exprs = unit.exprs();
    int key = exprs.is(index, Op.NARROWED) ? exprs.first(index) : index;
    if (key >= 0 && exprs.op(key).isReference()) {
      int owner = exprs.is(key, Op.MEMBER) ? exprs.first(key) : Exprs.NONE;
      String name = (owner < 0 ? "" : unit.nameOf(owner) + ".") + unit.nameOf(key);
      Binding keyed = binder.member(whole, TypeSystem.site("[" + name + "]", unit));
      if (keyed.hasDecls()) {
        return values.of(keyed);
      }
    }
    return member(whole, ScriptFacts.INDEXED, unit);
  }

  /** What is awaited is what its {@code then} hands to its first argument. */
  private Value awaited(Value promise, Unit unit) {
    return apparent(promise)
        .map(
            option -> {
              boolean standard = Globals.standardName(option).equals("Promise");
              if (!standard
                  && !(option instanceof Value.Instance
                      && !types.isArray(option)
                      && binder.member(option, TypeSystem.site("then", unit)).hasDecls())) {
                return option;
              }
              Value result =
                  standard
                      ? values.typeArguments(option).get(0)
                      : firstParameter(firstParameter(member(option, "then", unit), unit), unit);
              return values.isSameType(result, option)
                  ? option
                  : binder.budget().nested(result, () -> awaited(result, unit));
            });
  }

  private Value constructed(Unit unit, int call) {
    Value callee = values.of(unit, unit.exprs().first(call));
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
  Value instanceOf(Value type, Unit unit) {
    return type instanceof Value.Instance
        ? madeBy(type, unit)
        : ScriptMembers.holder(type).instance();
  }

  /** What an object's construct signature gives. */
  private Value madeBy(Value object, Unit unit) {
    List<Found> signatures = types.calling.constructSignatures(object, unit);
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
    Value made = component instanceof Value.Type ? component.instance() : Value.UNKNOWN;
    return made.isKnown() ? member(made, "props", unit) : firstParameter(component, unit);
  }

  private Value firstParameter(Value function, Unit unit) {
    Found signature = calls.signature(function, unit);
    List<Decl> all = signature == null ? List.of() : calls.parameters(signature);
    return signature == null || all.isEmpty()
        ? ofLibrary(function)
        : signature.with().apply(binder, values.of(all.get(0)));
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
    return types.member(receiver, name, unit);
  }
}
