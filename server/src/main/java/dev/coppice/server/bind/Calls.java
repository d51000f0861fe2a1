package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a call runs, what it expects and what it gives. Type parameters are learnt from the plain
 * arguments first, as those type the lambdas' parameters, and only then from the lambdas' results.
 */
public final class Calls {
  private final Binder binder;

  private final Cache<Unit, Binding> called;
  private final Cache<Unit, Substitution> learnt;

  Calls(Binder binder) {
    this.binder = binder;
    called = binder.cache(Binding.ABSENT);
    learnt = binder.cache(Substitution.EMPTY);
  }

  /** The functions or constructors that a call may run, the best overloads only. */
  public Binding called(Unit unit, int call) {
    return called.get(
        unit,
        call,
        () -> {
          Value callee = binder.values().of(unit, unit.exprs().first(call));
          return binder.overloads().narrow(Binding.of(overloadsOf(callee, unit)), unit, call);
        });
  }

  public List<Found> targets(Unit unit, int call) {
    return called(unit, call).found();
  }

  /** All that calling a value may run. */
  public List<Found> overloadsOf(Value callee, Unit asker) {
    if (callee instanceof Value.Callable callable) {
      return callable.overloads();
    }
    if (callee instanceof Value.Type type) {
      return binder.rules(asker).calls().constructors(type.instance(), asker);
    }
    if (!callee.isKnown()) {
      return List.of();
    }
    Hierarchy.Ancestry ancestry = binder.hierarchy().of(callee, asker);
    for (Value other : ancestry.others()) {
      if (other instanceof Value.Callable callable) {
        return callable.overloads();
      }
    }
    return binder.rules(asker).calls().callOperators(callee, ancestry, asker);
  }

  /** The constructors of the nearest layer that has some. */
  public List<Found> constructors(Value object, Unit asker) {
    List<Found> found = new ArrayList<>();
    for (Hierarchy.Layer layer : binder.hierarchy().of(object, asker).layers()) {
      if (!found.isEmpty()
          && layer.holder().kind() != Kind.EXTENSION
          && !binder
              .rules(asker)
              .members()
              .otherParts(layer.holder())
              .contains(found.get(0).decl().scope())) {
        break;
      }
      for (Decl constructor : layer.holder().children(Kind.CONSTRUCTOR)) {
        found.add(new Found(constructor, layer.with(), true));
      }
      if (!binder.rules(asker).calls().inheritsConstructors()) {
        break;
      }
    }
    return found;
  }

  /** The function that a value stands for, where it is used as one. */
  public @Nullable Found signature(Value value, Unit asker) {
    List<Found> overloads = value instanceof Value.Type ? List.of() : overloadsOf(value, asker);
    return overloads.isEmpty() ? null : overloads.get(0);
  }

  /** The parameters that a call's arguments fill. */
  public List<Decl> parameters(Found function) {
    List<Decl> all = function.decl().children(Kind.PARAMETER);
    boolean filled = function.bound() && !all.isEmpty() && all.get(0).has(Flag.RECEIVER);
    return filled ? all.subList(1, all.size()) : all;
  }

  /** An object of a parameter's written type, as one use of its function sees it. */
  public Value typeOf(Found function, Decl parameter) {
    return function.with().apply(binder, binder.values().writtenType(parameter));
  }

  /** The {@linkplain #typeOf types} of the parameters that a call's arguments fill. */
  public List<Value> parameterTypes(Found function) {
    List<Value> types = new ArrayList<>();
    for (Decl parameter : parameters(function)) {
      types.add(typeOf(function, parameter));
    }
    return types;
  }

  /** What a function value's first overload returns; unknown for any other value. */
  public Value returnedBy(Value method) {
    return method instanceof Value.Callable callable
        ? returned(callable.overloads().get(0))
        : Value.UNKNOWN;
  }

  /** The parameter that takes one of a call's arguments, if any does. */
  public static @Nullable Decl parameterFor(
      List<Decl> parameters, Unit unit, int[] arguments, int index) {
    int argument = index < arguments.length ? arguments[index] : Exprs.NONE;
    boolean named = argument >= 0 && unit.exprs().op(argument) == Op.KEYWORD;
    if (named && !parameters.isEmpty() && unit.nameOf(argument).equals(Exprs.LAST_PARAMETER)) {
      return parameters.get(parameters.size() - 1);
    }
    for (int i = 0; i < parameters.size(); i++) {
      Decl parameter = parameters.get(i);
      if (named
          ? parameter.name().equals(unit.nameOf(argument))
          : i == index || parameter.has(Flag.VARIADIC)) {
        return parameter;
      }
    }
    return null;
  }

  /** What a function returns, before any argument is looked at. */
  public Value returned(Found function) {
    Decl decl = function.decl();
    return function.with().apply(binder, binder.rules(decl.unit()).calls().returned(decl));
  }

  /** The usual result of a call, on which {@link CallRules#result} builds. */
  public Value result(Unit unit, int call) {
    Value callee = binder.values().of(unit, unit.exprs().first(call));
    if (callee instanceof Value.External outside) {
      return outside; // A type's name gives an object of it; of other results nothing is declared.
    }
    if (callee instanceof Value.Type type) {
      return constructed(type.instance(), unit, call);
    }
    List<Found> targets = targets(unit, call);
    if (targets.isEmpty()) {
      return Value.UNKNOWN;
    }
    Decl function = targets.get(0).decl();
    Value written = binder.rules(function.unit()).calls().returned(function);
    if (!called(unit, call).isExact() && !agreeOnResult(targets)) {
      return Value.UNKNOWN;
    }
    return inferred(written, unit, call);
  }

  /**
   * The {@link #result}, in which a type parameter without bounds that nothing has fixed is
   * unknown. What a library's function gives is then external, so that its members are not guessed.
   */
  public Value settledResult(Unit unit, int call) {
    Value result = result(unit, call);
    if (!(binder.values().of(unit, unit.exprs().first(call)) instanceof Value.Callable callable)) {
      return result;
    }
    Decl function = callable.overloads().get(0).decl();
    if (!unit.decl(unit.exprs().scope(call)).isInside(function)) {
      Substitution open = Substitution.EMPTY;
      for (Decl variable : binder.values().typeParameters(function)) {
        open = variable.supertypeExprs().length == 0 ? open.plus(variable, Value.UNKNOWN) : open;
      }
      result = open.apply(binder, result);
    }
    return result.isKnown() || !function.isInLibrary() || function.isStub()
        ? result
        : new Value.External("", "");
  }

  private boolean agreeOnResult(List<Found> overloads) {
    Value first = returned(overloads.get(0));
    return overloads.stream().allMatch(each -> binder.values().isSameType(first, returned(each)));
  }

  /** An object of the type that a call expects as one of its arguments. */
  public Value expected(Unit unit, int call, int index) {
    List<Found> targets = targets(unit, call);
    Decl parameter =
        targets.isEmpty()
            ? null
            : parameterFor(parameters(targets.get(0)), unit, unit.exprs().operands(call), index);
    if (parameter == null) {
      Value callee = binder.values().of(unit, unit.exprs().first(call));
      if (callee instanceof Value.Type
          && callee.instance() instanceof Value.Instance object
          && object.type().kind() == Kind.INTERFACE) {
        return object; // Calling an interface converts the argument, as Kotlin does with a lambda.
      }
      return callee instanceof Value.External outside
          ? new Value.External("", outside.origin(), outside.arguments())
          : Value.UNKNOWN;
    }
    Value written = binder.values().writtenType(parameter);
    Inference inference = new Inference(binder, unit, fromPlainArguments(unit, call));
    if (index > 0 && binder.rules(unit).has(Trait.STATIC_TYPES) && inference.isOpen(written)) {
      learn(inference, targets.get(0), unit, call, true, index); // From the lambdas before it.
    }
    return inference.result().apply(binder, written);
  }

  /** What a lambda's parameter is given, by what is expected where the lambda stands. */
  Value passedTo(Decl parameter) {
    Decl lambda = parameter.scope();
    Unit unit = lambda.unit();
    Value context = binder.values().of(unit, unit.decls().context(lambda.id()));
    Found signature = signature(context, unit);
    if (signature == null) {
      return context instanceof Value.External outside
          ? new Value.External("", outside.origin())
          : Value.UNKNOWN;
    }
    int index = lambda.children(Kind.PARAMETER).indexOf(parameter);
    Decl passed = parameterFor(parameters(signature), unit, new int[0], index);
    return passed == null ? Value.UNKNOWN : typeOf(signature, passed);
  }

  /** What a named argument refers to: a parameter, or a field where a constructor is implied. */
  public Binding parameterNamed(Unit unit, int call, Site site) {
    for (Found target : targets(unit, call)) {
      for (Decl parameter : parameters(target)) {
        // In a dynamic language, a variadic parameter takes any name but answers to none.
        if (parameter.name().equals(site.name())
            && (!parameter.has(Flag.VARIADIC) || binder.rules(unit).has(Trait.STATIC_TYPES))) {
          return Binding.of(parameter);
        }
      }
    }
    Value callee = binder.values().of(unit, unit.exprs().first(call));
    return callee instanceof Value.Type && targets(unit, call).isEmpty()
        ? binder.members().inherited(callee.instance(), true, site)
        : Binding.ABSENT;
  }

  private Value constructed(Value object, Unit unit, int call) {
    if (!(object instanceof Value.Instance raw)
        || binder.values().typeArguments(raw).stream().allMatch(Value::isKnown)
        || targets(unit, call).isEmpty()
        || !targets(unit, call).get(0).decl().scope().equals(raw.type())) {
      return object;
    }
    return inferred(binder.hierarchy().inside(raw.type()), unit, call);
  }

  private Value inferred(Value written, Unit unit, int call) {
    Found target = targets(unit, call).get(0);
    if (!new Inference(binder, unit, target.with()).isOpen(written)) {
      return target.with().apply(binder, written);
    }
    Inference inference = new Inference(binder, unit, fromPlainArguments(unit, call));
    if (inference.isOpen(written)) {
      learn(inference, target, unit, call, true, Integer.MAX_VALUE);
    }
    return inference.result().apply(binder, written);
  }

  private Substitution fromPlainArguments(Unit unit, int call) {
    Found target = targets(unit, call).get(0);
    return learnt.get(
        unit, call, target.with(), () -> fromContext(target, unit, call, Integer.MAX_VALUE));
  }

  /**
   * What the plain arguments before an index say, and then the type that is expected of the call.
   */
  private Substitution fromContext(Found target, Unit unit, int call, int before) {
    Inference inference = new Inference(binder, unit, target.with());
    learn(inference, target, unit, call, false, before);
    Decl function = target.decl();
    if (ownVariables(function).stream().anyMatch(each -> inference.result().get(each) == null)) {
      Supplier<Value> returned =
          () ->
              function.kind() == Kind.CONSTRUCTOR
                  ? binder.hierarchy().inside(function.scope())
                  : returned(target);
      Value expected = binder.rules(unit).calls().targetType(unit, call, returned);
      if (expected.isKnown()) {
        inference.matchTarget(returned.get(), expected);
      }
    }
    return inference.result();
  }

  /** The type parameters that a call of a function has to learn. */
  private List<Decl> ownVariables(Decl function) {
    return binder
        .values()
        .typeParameters(function.kind() == Kind.CONSTRUCTOR ? function.scope() : function);
  }

  /**
   * An object of the type that a function wants as one of a call's arguments, by what stands before
   * that argument and around the call. Type parameters that those leave open are unknown.
   */
  public Value wantedAt(Found function, Unit unit, int call, int index) {
    Decl parameter = parameterFor(parameters(function), unit, unit.exprs().operands(call), index);
    Substitution known = fromContext(function, unit, call, index);
    for (Decl variable : ownVariables(function.decl())) {
      known = known.get(variable) == null ? known.plus(variable, Value.UNKNOWN) : known;
    }
    return parameter == null
        ? Value.UNKNOWN
        : known.apply(binder, binder.values().writtenType(parameter));
  }

  private void learn(
      Inference inference, Found target, Unit unit, int call, boolean lambdas, int before) {
    List<Decl> parameters = parameters(target);
    int[] arguments = unit.exprs().operands(call);
    CallRules rules = binder.rules(unit).calls();
    boolean mayPassWhole = rules.passesItemsWhole() && arguments.length == parameters.size();
    for (int i = 0; i < Math.min(before, arguments.length); i++) {
      Decl parameter = parameterFor(parameters, unit, arguments, i);
      Value written = parameter == null ? Value.UNKNOWN : binder.values().writtenType(parameter);
      if (inference.isOpen(written)) {
        Value argument = binder.values().of(unit, arguments[i]);
        if (inference.isFunction(argument, written) == lambdas) {
          Value whole =
              parameter != null && parameter.has(Flag.VARIADIC) && mayPassWhole
                  ? rules.gathered(written, parameter)
                  : Value.UNKNOWN;
          inference.match(
              whole.isKnown() && rules.fit(whole, argument, unit) >= Overloads.SUBTYPE
                  ? whole
                  : written,
              argument);
        }
      }
    }
  }
}
