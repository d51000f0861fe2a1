package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import java.util.List;
import java.util.function.Supplier;

/** What a call runs and gives. {@link Calls} and {@link Overloads} have the steps. */
public interface CallRules extends Hooks {
  /** What a call gives. */
  default Value result(Unit unit, int call) {
    return binder().calls().result(unit, call);
  }

  /** What one of this language's functions returns, in terms of its type parameters. */
  default Value returned(Decl function) {
    return binder().values().held(function);
  }

  /** The methods that run when an object is called, or that a lambda of its type implements. */
  default List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    return List.of();
  }

  /** Whether a type without constructors is made by those of a supertype. */
  default boolean inheritsConstructors() {
    return true;
  }

  /**
   * An object of the type that is expected of a generic call's result, which says what its plain
   * arguments leave open.
   *
   * @param returned what the function returns, in terms of its type parameters
   */
  default Value targetType(Unit unit, int call, Supplier<Value> returned) {
    return Value.UNKNOWN;
  }

  /** A function that is passed for a signature, with what that says of its own type parameters. */
  default Found passedAs(Found function, Found signature, Substitution known, Unit asker) {
    return function;
  }

  /** What calling an object's type may run. */
  default List<Found> constructors(Value object, Unit asker) {
    return binder().calls().constructors(object, asker);
  }

  /** The best of several candidates for a call, in their order; never none. */
  default List<Found> choose(List<Found> candidates, Unit unit, int call) {
    return binder().overloads().choose(candidates, unit, call);
  }

  /** What one of a call's named arguments refers to. */
  default Binding parameterNamed(Unit unit, int call, Site site) {
    return binder().calls().parameterNamed(unit, call, site);
  }

  /** The parameters' types of a function that is passed on, as far as its own text gives them. */
  default List<Value> writtenParameters(Value.Callable function) {
    return List.of();
  }

  /** Whether a variadic parameter's only argument may be all of its items. */
  default boolean passesItemsWhole() {
    return false;
  }

  /** How well an argument fits a parameter, on the scale of {@link Overloads}. */
  default int fit(Value parameter, Value argument, Unit asker) {
    return binder().overloads().fit(parameter, argument, asker);
  }

  /** Whether only a compiler can tell if an argument of a known type fits a parameter. */
  default boolean isUndecided(Value parameter, Value argument, Unit asker) {
    return false;
  }

  /** Chooses among overloads that fit a call equally well; those of the nearest type come first. */
  default List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    return tied;
  }

  /** What a variadic parameter holds, given one of its items. */
  default Value gathered(Value item, Decl parameter) {
    return Value.UNKNOWN;
  }

  /** What a type parameter becomes when it is learnt from a value, as by boxing. */
  default Value asTypeArgument(Value value, Unit asker) {
    return value;
  }
}
