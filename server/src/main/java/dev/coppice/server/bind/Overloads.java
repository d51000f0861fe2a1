package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.List;

/** Tells overloads apart by how many arguments a call has, and how well they fit. */
public final class Overloads {
  /** How well an argument fits a parameter. Anything between these may be given. */
  public static final int EXACT = 100;

  public static final int SUBTYPE = 80;
  public static final int CONVERTED = 30;
  public static final int POSSIBLE = 10;
  public static final int MISFIT = -1_000;

  private static final int WRONG_COUNT = -1_000_000;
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
    List<Found> best = choose(all.found(), unit, call);
    List<Found> rivals = new ArrayList<>();
    if (all.isExact()
        && binder.rules(unit).has(Trait.STATIC_TYPES)
        && all.first().kind().isFunction()) {
      for (Found each : all.found()) {
        if (!best.contains(each) && isRival(each, best.get(0), unit, call)) {
          rivals.add(each);
        }
      }
    }
    if (rivals.isEmpty()) {
      return all.narrowedTo(best);
    }
    rivals.addAll(0, best);
    return new Binding(Binding.State.AMBIGUOUS, rivals, all.value(), all.origin());
  }

  /** Whether an overload would win or tie if an argument of unknown type had another type. */
  private boolean isRival(Found other, Found best, Unit unit, int call) {
    int[] arguments = unit.exprs().operands(call);
    if (!other.decl().kind().isFunction()
        || !takes(other, arguments.length)
        || isVariadic(other) != isVariadic(best)) {
      return false;
    }
    boolean open = false;
    for (int i = 0; i < arguments.length; i++) {
      Value argument = binder.values().of(unit, arguments[i]);
      Value wanted = wanted(other, unit, arguments, i);
      Value chosen = wanted(best, unit, arguments, i);
      int fit = binder.rules(unit).calls().fit(wanted, argument, unit);
      int bestFit = binder.rules(unit).calls().fit(chosen, argument, unit);
      boolean opaque =
          !argument.isKnown() || (argument instanceof Value.External && bestFit < EXACT);
      if (fit < 0 || (!opaque && fit < bestFit)) {
        return false;
      }
      open |= opaque && !binder.values().isSameType(wanted, chosen);
    }
    return open;
  }

  private boolean isVariadic(Found function) {
    return binder.calls().parameters(function).stream().anyMatch(each -> each.has(Flag.VARIADIC));
  }

  /** An object of the type that an overload wants as one of a call's arguments. */
  private Value wanted(Found function, Unit unit, int[] arguments, int index) {
    Decl parameter =
        Calls.parameterFor(binder.calls().parameters(function), unit, arguments, index);
    return parameter == null
        ? Value.UNKNOWN
        : function.with().apply(binder, binder.values().writtenType(parameter));
  }

  /** The best candidates for a call, in their order. All of them, unless they are functions. */
  public List<Found> choose(List<Found> candidates, Unit unit, int call) {
    if (!candidates.get(0).decl().kind().isFunction()) {
      return candidates;
    }
    int[] arguments = unit.exprs().operands(call);
    List<Found> possible = new ArrayList<>();
    for (Found each : candidates) {
      if (each.decl().kind().isFunction() && takes(each, arguments.length)) {
        possible.add(each);
      }
    }
    if (possible.size() < 2) {
      return possible.isEmpty() ? candidates : possible;
    }
    List<Found> best = new ArrayList<>();
    int bestScore = WRONG_COUNT;
    for (Found each : possible) {
      int score = score(each, unit, arguments);
      if (score > bestScore) {
        best.clear();
        bestScore = score;
      }
      if (score == bestScore) {
        best.add(each);
      }
    }
    return best.size() < 2 ? best : binder.rules(unit).calls().breakTie(best, unit, call);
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

  /** The usual measure of fit, on which {@link Rules#fit} builds. */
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
      boolean hidden = wanted.type().isInLibrary() && !ancestry.others().isEmpty();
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
          } else if (ancestry.others().isEmpty() && !required.type().isInLibrary()) {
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
      Value wanted = function.with().apply(binder, binder.values().writtenType(parameter));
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
