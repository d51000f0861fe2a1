package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Calls;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls of functions and of objects with signatures: which overload runs, and with what types. */
final class ScriptCalls extends RuleSet implements CallRules {
  private final TypeSystem types;
  private final Cache<Unit, List<Found>> chosen = binder.cache(List.of());
  private final Cache<List<Object>, Substitution> contexts = binder.cache(Substitution.EMPTY);

  ScriptCalls(Binder binder, TypeSystem types) {
    super(binder);
    this.types = types;
  }

  @Override
  public Value result(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int named = exprs.first(call);
    String name = exprs.is(named, Op.MEMBER) ? unit.nameOf(named) : "";
    if ((name.equals("bind") || name.equals("call") || name.equals("apply"))
        && values.of(unit, exprs.first(named)) instanceof Value.Callable function) {
      return name.equals("bind") ? function : calls.returnedBy(function);
    }
    Value callee = values.of(unit, named);
    List<Found> targets = callee instanceof Value.External ? List.of() : targets(unit, call);
    if (targets.isEmpty()) {
      return callee instanceof Value.External
          ? callee
          : callee instanceof Value.Type ? callee.instance() : Value.UNKNOWN;
    }
    Found target = targets.get(0);
    if (Globals.isStandard(target.decl())
        && target.decl().qualifiedName().equals("ObjectConstructor.create")
        && exprs.operands(call).length > 0) {
      return values.of(unit, exprs.operands(call)[0]); // It is declared to give any.
    }
    Value result = instantiate(unit, call, declaredResult(unit, call, target));
    return result.isKnown() || !target.decl().isInLibrary() || target.decl().isStub()
        ? result
        : TypeSystem.OPAQUE;
  }

  /** An object of the type that a call expects as one of its arguments. */
  Value expected(Unit unit, int call, int index) {
    List<Found> targets = targets(unit, call);
    Decl parameter =
        targets.isEmpty()
            ? null
            : Calls.parameterFor(
                calls.parameters(targets.get(0)), unit, unit.exprs().operands(call), index);
    if (parameter == null) {
      return calls.expected(unit, call, index);
    }
    Value written = calls.typeOf(targets.get(0), parameter);
    if (!written.isKnown() && parameter.isInLibrary()) {
      return TypeSystem.OPAQUE;
    }
    if (!new TypeInference(types, unit, variables(unit, call), false).isOpen(written)) {
      return written;
    }
    // What an argument is expected to be is not learnt from that very function or call.
    int[] arguments = unit.exprs().operands(call);
    int argument = index < arguments.length ? arguments[index] : Exprs.NONE;
    int skipped = isFunction(unit, argument) || unit.exprs().is(argument, Op.CALL) ? index : -1;
    return contexts
        .get(List.of(unit, call), skipped, () -> infer(unit, call, false, skipped))
        .apply(binder, written);
  }

  /** Learns the type parameters that a call's arguments leave open from what it is to give. */
  Value expectedFor(Value expected, Unit unit, int call, int wanted) {
    List<Decl> variables = variables(unit, call);
    TypeInference inference = new TypeInference(types, unit, variables, false);
    if (!inference.isOpen(expected)) {
      return expected;
    }
    inference.match(
        declaredResult(unit, call, targets(unit, call).get(0)), values.of(unit, wanted));
    Substitution learnt = Substitution.EMPTY;
    for (Decl each : variables) {
      learnt =
          inference.valueOf(each).isKnown() ? learnt.plus(each, inference.valueOf(each)) : learnt;
    }
    return learnt.apply(binder, expected);
  }

  /** The construct signatures of an object, in all parts of the nearest type that has any. */
  List<Found> constructSignatures(Value object, Unit asker) {
    List<Found> found = new ArrayList<>();
    for (Layer layer : types.ancestry(object, asker).layers()) {
      if (layer.holder().kind() != Kind.CLASS) {
        layer
            .holder()
            .children(Kind.CONSTRUCTOR)
            .forEach(each -> found.add(new Found(each, layer.with(), true)));
      }
    }
    return found;
  }

  /** An object that can only be constructed has those signatures to show. */
  @Override
  public List<Found> callOperators(Value object, Ancestry ancestry, Unit asker) {
    List<Found> found = new ArrayList<>();
    for (Layer layer : ancestry.layers()) {
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        if (method.name().isEmpty() && method.has(Flag.BODILESS)) {
          found.add(new Found(method, layer.with(), true));
        }
      }
    }
    return found.isEmpty() && object instanceof Value.Instance
        ? constructSignatures(object, asker)
        : found;
  }

  /** Of the overloads that fit, one that names a constant runs, else the first that surely fits. */
  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    return switch (types.assignability.ofArgument(argument, parameter, asker)) {
      case YES -> parameter instanceof Value.Constant ? Overloads.EXACT : Overloads.CONVERTED;
      case MAYBE -> Overloads.POSSIBLE;
      case NO -> Overloads.MISFIT;
    };
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return values.builtin("Array", parameter.unit(), item);
  }

  private List<Found> targets(Unit unit, int call) {
    return chosen.get(
        unit,
        call,
        () -> {
          List<Found> signatures = signatures(unit, call);
          int callee = unit.exprs().first(call);
          int count = unit.exprs().is(callee, Op.APPLY) ? unit.exprs().operands(callee).length : 0;
          Preference.keep(signatures, each -> values.typeParameters(each.decl()).size() >= count);
          return signatures.isEmpty()
              ? calls.targets(unit, call)
              : overloads.choose(signatures, unit, call);
        });
  }

  /**
   * The signatures of an object that is called or constructed. An intersection has all its parts'.
   */
  private List<Found> signatures(Unit unit, int call) {
    int named = unit.exprs().first(call);
    Value callee = types.computed.apparent(values.of(unit, named));
    while (unit.exprs().is(named, Op.APPLY) || unit.exprs().is(named, Op.NARROWED)) {
      named = unit.exprs().first(named);
    }
    if (unit.exprs().has(named, ScriptMark.NEW)) {
      return constructSignatures(callee, unit);
    }
    List<Found> found = new ArrayList<>();
    if (callee instanceof Value.Instance) {
      Ancestry ancestry = types.ancestry(callee, unit);
      for (Value other : ancestry.others()) {
        if (other instanceof Value.Callable function) {
          found.addAll(function.overloads());
        }
      }
      found.addAll(callOperators(callee, ancestry, unit));
    }
    return found;
  }

  /** The object of the class that a call constructs, with the type arguments that are written. */
  private Value.@Nullable Instance classOf(Unit unit, int call) {
    return values.of(unit, unit.exprs().first(call)) instanceof Value.Type type
            && type.instance() instanceof Value.Instance object
        ? object
        : null;
  }

  private Value declaredResult(Unit unit, int call, Found target) {
    Value.Instance object = classOf(unit, call);
    return object == null
        ? calls.returned(target)
        : variables(unit, call).isEmpty()
            ? object
            : object.with().apply(binder, hierarchy.inside(object.type()));
  }

  /** The type parameters that a call has yet to fix. */
  private List<Decl> variables(Unit unit, int call) {
    List<Found> targets = targets(unit, call);
    if (targets.isEmpty()) {
      return List.of();
    }
    Value.Instance object = classOf(unit, call);
    Substitution fixed = object == null ? targets.get(0).with() : object.with();
    List<Decl> open =
        new ArrayList<>(
            values.typeParameters(object == null ? targets.get(0).decl() : object.type()));
    open.removeIf(each -> fixed.get(each) != null);
    return open;
  }

  private static boolean hasCallbacks(Value value) {
    return value instanceof Value.Instance object
        && object.type().has(ScriptMark.LITERAL)
        && object.type().children(Kind.METHOD).stream().anyMatch(TypeInference::takesContext);
  }

  private static boolean isFunction(Unit unit, int expr) {
    return unit.exprs().is(expr, Op.DECLARED)
        && unit.decl(unit.exprs().first(expr)).kind().isFunction();
  }

  private Value instantiate(Unit unit, int call, Value written) {
    return new TypeInference(types, unit, variables(unit, call), true).isOpen(written)
        ? infer(unit, call, true, -1).apply(binder, written)
        : written;
  }

  /**
   * What a call's type parameters stand for: as written, else by its arguments, else by default.
   *
   * @param finished whether its callbacks have their types, so that their results count too, and
   *     what is still open stands for its bound
   * @param skipped the index of an argument to pass over, or -1
   */
  private Substitution infer(Unit unit, int call, boolean finished, int skipped) {
    Found target = targets(unit, call).get(0);
    List<Decl> variables = variables(unit, call);
    TypeInference inference = new TypeInference(types, unit, variables, finished);
    int callee = unit.exprs().first(call);
    int[] written = unit.exprs().is(callee, Op.APPLY) ? unit.exprs().operands(callee) : new int[0];
    List<Decl> own = values.typeParameters(target.decl());
    for (int i = 0; i < Math.min(written.length, own.size()); i++) {
      inference.learn(own.get(i), values.of(unit, written[i]).instance());
    }
    int[] arguments = written.length > 0 ? new int[0] : unit.exprs().operands(call);
    List<Decl> parameters = calls.parameters(target);
    for (Decl self : target.decl().children(Kind.VARIABLE)) {
      if (self.has(ScriptMark.THIS_TYPE) && unit.exprs().is(callee, Op.MEMBER)) {
        inference.match(calls.typeOf(target, self), values.of(unit, unit.exprs().first(callee)));
      }
    }
    // Callbacks go last, as the other arguments give their parameters types.
    for (boolean callbacks : new boolean[] {false, true}) {
      for (int i = 0; i < arguments.length; i++) {
        Decl parameter = Calls.parameterFor(parameters, unit, arguments, i);
        Value wanted = parameter == null ? Value.UNKNOWN : calls.typeOf(target, parameter);
        // Of a chain of calls, each may take its types from those before it.
        boolean waits =
            i == skipped || (skipped >= 0 && i > skipped && !isFunction(unit, arguments[skipped]));
        if (!waits && isFunction(unit, arguments[i]) == callbacks && inference.isOpen(wanted)) {
          inference.match(wanted, values.of(unit, arguments[i]));
        }
      }
    }
    Substitution result = Substitution.EMPTY;
    for (Decl each : variables) {
      Value value = inference.valueOf(each);
      if (!finished && hasCallbacks(value)) {
        // Its functions have their types from the bound, and not from themselves.
        Value literal = value;
        value =
            result
                .apply(
                    binder,
                    target.with().apply(binder, Value.anyOf(hierarchy.writtenSupertypes(each))))
                .or(() -> literal);
      } else if (!value.isKnown()) {
        Value assumed =
            values
                .writtenType(each)
                .or(
                    () ->
                        finished ? Value.anyOf(hierarchy.writtenSupertypes(each)) : Value.UNKNOWN);
        value = result.apply(binder, target.with().apply(binder, assumed));
      }
      if (value.isKnown() || (finished && each.isInLibrary() && !Globals.isStandard(each))) {
        result = result.plus(each, value.or(() -> TypeSystem.OPAQUE));
      }
    }
    return result;
  }
}
