package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Tells overloads apart by how many arguments a call has, and how well they fit. */
public final class Overloads {
  /** How well an argument fits a parameter. Anything between these may be given. */
  public static final int EXACT = 100;

  public static final int SUBTYPE = 80;
  public static final int CONVERTED = 30;
  public static final int POSSIBLE = 10;
  public static final int MISFIT = -1_000;

  /** What it costs to fill a variadic parameter item by item. */
  private static final int SPREAD = -500;

  private final Binder binder;

  Overloads(Binder binder) {
    this.binder = binder;
  }

  /** The overloads that a call runs, the likeliest first, and whether its arguments settle that. */
  public Binding narrow(Binding all, Unit unit, int call) {
    if (all.found().size() < 2) {
      return all;
    }
    if (all.state() == Binding.State.POSSIBLE) {
      // Rules that break ties compare true overloads, which guesses need not be.
      List<Found> fitting = bestFitting(all.found(), unit, call);
      return fitting.isEmpty() ? all : all.narrowedTo(fitting);
    }
    List<Found> best = binder.rules(unit).calls().choose(all.found(), unit, call);
    if (!all.isExact()
        || !binder.rules(unit).has(Trait.STATIC_TYPES)
        || !all.first().kind().isFunction()) {
      return all.narrowedTo(best);
    }
    Found chosen = best.get(0);
    List<Found> possible = new ArrayList<>(best);
    boolean ambiguous = false;
    for (Found each : all.found()) {
      if (!each.decl().equals(chosen.decl()) && isRival(each, chosen, unit, call)) {
        ambiguous = true;
        // An override comes first, and hides what it overrides.
        if (possible.stream().noneMatch(known -> haveSameParameters(known, each))) {
          possible.add(each);
        }
      }
    }
    return ambiguous
        ? new Binding(Binding.State.AMBIGUOUS, possible, all.value(), all.origin())
        : all.narrowedTo(best);
  }

  /**
   * Whether another overload could run if the types of all arguments and parameters were known:
   * because it would fit at least as well, or because the best one would not fit at all.
   */
  private boolean isRival(Found other, Found best, Unit unit, int call) {
    int[] arguments = unit.exprs().operands(call);
    if (!other.decl().kind().isFunction() || !takes(other, arguments.length)) {
      return false;
    }
    CallRules rules = binder.rules(unit).calls();
    boolean open = false;
    boolean worse = isVariadic(other) && !isVariadic(best);
    boolean bestMayFail = false;
    for (int i = 0; i < arguments.length; i++) {
      Value argument = binder.values().of(unit, arguments[i]);
      Value wanted = wanted(other, unit, arguments, i);
      Value chosen = wanted(best, unit, arguments, i);
      int fit = rules.fit(wanted, argument, unit);
      if (fit < 0) {
        return false;
      }
      int bestFit = rules.fit(chosen, argument, unit);
      boolean unchecked =
          !argument.isKnown()
              || rules.isUndecided(wanted, argument, unit)
              || rules.isUndecided(chosen, argument, unit)
              || (argument instanceof Value.External && bestFit < EXACT)
              || (wanted instanceof Value.External && fit == POSSIBLE && bestFit <= CONVERTED);
      if (!unchecked) {
        worse |= fit < bestFit;
      } else if (!binder.values().isSameType(wanted, chosen)) {
        open = true;
        bestMayFail |= rules.fit(chosen, wanted, unit) < 0;
      }
    }
    return open && (!worse || bestMayFail);
  }

  /** Some methods, nearest first, without those that one of another type overrides. */
  public List<Found> withoutOverridden(List<Found> methods) {
    List<Found> kept = new ArrayList<>();
    for (Found each : methods) {
      if (kept.stream()
          .noneMatch(
              nearer ->
                  !nearer.decl().scope().equals(each.decl().scope())
                      && haveSameParameters(nearer, each))) {
        kept.add(each);
      }
    }
    return kept;
  }

  private boolean haveSameParameters(Found one, Found other) {
    List<Value> ones = binder.calls().parameterTypes(one);
    List<Value> others = binder.calls().parameterTypes(other);
    boolean same = ones.size() == others.size() && isVariadic(one) == isVariadic(other);
    for (int i = 0; same && i < ones.size(); i++) {
      same = binder.values().isSameType(ones.get(i), others.get(i));
    }
    return same;
  }

  /** Whether a call may run a function: each argument has a parameter, and none surely misfits. */
  public boolean accepts(Found function, Unit unit, int call) {
    int[] arguments = unit.exprs().operands(call);
    List<Decl> parameters = binder.calls().parameters(function);
    boolean fits = takes(function, arguments.length);
    for (int i = 0; fits && i < arguments.length; i++) {
      Decl parameter = Calls.parameterFor(parameters, unit, arguments, i);
      fits =
          parameter != null
              && binder
                      .rules(unit)
                      .calls()
                      .fit(
                          binder.calls().typeOf(function, parameter),
                          binder.values().of(unit, arguments[i]),
                          unit)
                  >= 0;
    }
    return fits;
  }

  /** The overload whose parameters could be passed on to the others'; of equal ones, the first. */
  public Found mostSpecific(List<Found> overloads, Unit asker) {
    Found best = overloads.get(0);
    for (Found other : overloads) {
      if (passesTo(other, best, asker) && !passesTo(best, other, asker)) {
        best = other;
      }
    }
    return best;
  }

  private boolean passesTo(Found from, Found to, Unit asker) {
    List<Value> given = binder.calls().parameterTypes(from);
    List<Value> wanted = binder.calls().parameterTypes(to);
    for (int i = 0; i < Math.min(given.size(), wanted.size()); i++) {
      if (binder.rules(asker).calls().fit(wanted.get(i), given.get(i), asker) < CONVERTED) {
        return false;
      }
    }
    return true;
  }

  /** The overloads with the lowest cost, in their order. */
  public static List<Found> cheapest(List<Found> overloads, ToIntFunction<Found> cost) {
    List<Found> best = new ArrayList<>();
    int lowest = Integer.MAX_VALUE;
    for (Found each : overloads) {
      int own = cost.applyAsInt(each);
      if (own < lowest) {
        best.clear();
        lowest = own;
      }
      if (own == lowest) {
        best.add(each);
      }
    }
    return best;
  }

  private boolean isVariadic(Found function) {
    return binder.calls().parameters(function).stream().anyMatch(each -> each.has(Flag.VARIADIC));
  }

  /** An object of the type that an overload wants as one of a call's arguments. */
  private Value wanted(Found function, Unit unit, int[] arguments, int index) {
    Decl parameter =
        Calls.parameterFor(binder.calls().parameters(function), unit, arguments, index);
    return parameter == null ? Value.UNKNOWN : binder.calls().typeOf(function, parameter);
  }

  /** The best candidates for a call, in their order. All of them, unless they are functions. */
  public List<Found> choose(List<Found> candidates, Unit unit, int call) {
    List<Found> best = bestFitting(candidates, unit, call);
    if (best.size() < 2) {
      return best.isEmpty() ? candidates : best;
    }
    return binder.rules(unit).calls().breakTie(best, unit, call);
  }

  /** The functions whose parameters fit best; none unless one takes that many arguments. */
  private List<Found> bestFitting(List<Found> candidates, Unit unit, int call) {
    if (!candidates.get(0).decl().kind().isFunction()) {
      return List.of();
    }
    int[] arguments = unit.exprs().operands(call);
    List<Found> possible = new ArrayList<>();
    for (Found each : candidates) {
      if (each.decl().kind().isFunction() && takes(each, arguments.length)) {
        possible.add(each);
      }
    }
    return possible.size() < 2
        ? possible
        : cheapest(possible, each -> -score(each, unit, arguments));
  }

  /** Whether a function can be called with so many arguments. */
  public boolean takes(Found function, int count) {
    List<Decl> parameters = binder.calls().parameters(function);
    int required = 0;
    boolean variadic = false;
    for (Decl parameter : parameters) {
      required += parameter.has(Flag.OPTIONAL | Flag.VARIADIC) ? 0 : 1;
      variadic |= parameter.has(Flag.VARIADIC);
    }
    return count >= required && (variadic || count <= parameters.size());
  }

  /** The usual measure of fit, on which {@link CallRules#fit} builds. */
  public int fit(Value parameter, Value argument, Unit asker) {
    Rules rules = binder.rules(asker);
    if (!parameter.isKnown() || !argument.isKnown()) {
      return POSSIBLE;
    }
    if (parameter instanceof Value.Union union) {
      return union.options().stream()
          .mapToInt(option -> rules.calls().fit(option, argument, asker))
          .max()
          .orElse(POSSIBLE);
    }
    if (argument instanceof Value.Callable lambda) {
      return fitOfFunction(parameter, lambda, asker);
    }
    Hierarchy.Ancestry ancestry = binder.hierarchy().of(argument, asker);
    if (parameter instanceof Value.Variable variable) {
      return fitOfBounds(variable, argument, ancestry);
    }
    if (parameter instanceof Value.Instance wanted) {
      int distance = ancestry.indexOf(wanted.type());
      if (distance >= 0) {
        return distance == 0 ? EXACT : Math.max(SUBTYPE - distance, CONVERTED + 10);
      }
      // A value that has passed through a library has no name, and may be of any type.
      boolean hidden =
          (wanted.type().isInLibrary() && !ancestry.others().isEmpty())
              || (argument instanceof Value.External outside && outside.name().isEmpty());
      return hidden || ancestry.others().contains(Value.UNKNOWN) ? POSSIBLE : MISFIT;
    }
    if (parameter instanceof Value.External wanted) {
      for (Value other : ancestry.others()) {
        if (other instanceof Value.External given && given.name().equals(wanted.name())) {
          return other == argument ? EXACT : SUBTYPE - ancestry.layers().size();
        }
      }
      return ancestry.others().isEmpty() ? POSSIBLE / 2 : POSSIBLE;
    }
    return parameter instanceof Value.Callable && binder.calls().signature(argument, asker) == null
        ? POSSIBLE / 2
        : POSSIBLE;
  }

  private int fitOfBounds(Value.Variable variable, Value argument, Hierarchy.Ancestry ancestry) {
    if (argument instanceof Value.Variable given && given.of().equals(variable.of())) {
      return EXACT;
    }
    int fit = CONVERTED + 2;
    if (variable.of().kind() == Kind.TYPE_PARAMETER) {
      for (Value bound : binder.hierarchy().writtenSupertypes(variable.of())) {
        if (bound instanceof Value.Instance required) {
          if (ancestry.indexOf(required.type()) >= 0) {
            fit++;
          } else if (ancestry.others().isEmpty() && !required.type().isStub()) {
            return MISFIT;
          }
        }
      }
    }
    return fit;
  }

  private int fitOfFunction(Value parameter, Value.Callable argument, Unit asker) {
    Found wanted = binder.calls().signature(parameter, asker);
    if (wanted == null) {
      return parameter instanceof Value.Instance ? MISFIT : POSSIBLE;
    }
    Found given = argument.overloads().get(0);
    int count = binder.calls().parameters(wanted).size();
    return takes(given, count) ? SUBTYPE : given.decl().name().isEmpty() ? POSSIBLE : CONVERTED;
  }

  private int score(Found function, Unit unit, int[] arguments) {
    Rules rules = binder.rules(unit);
    List<Decl> parameters = binder.calls().parameters(function);
    boolean spread = isVariadic(function);
    int score = 0;
    for (int i = 0; i < arguments.length; i++) {
      Decl parameter = Calls.parameterFor(parameters, unit, arguments, i);
      if (parameter == null) {
        score += MISFIT;
        continue;
      }
      Value argument = binder.values().of(unit, arguments[i]);
      Value wanted = binder.calls().typeOf(function, parameter);
      int fit = rules.calls().fit(wanted, argument, unit);
      if (parameter.has(Flag.VARIADIC) && arguments.length == parameters.size()) {
        // The last argument may be the whole array.
        int whole = rules.calls().fit(rules.calls().gathered(wanted, parameter), argument, unit);
        spread &= whole < SUBTYPE;
        fit = whole < SUBTYPE ? fit : whole;
      }
      score += fit;
    }
    return spread ? score + SPREAD : score;
  }
}
