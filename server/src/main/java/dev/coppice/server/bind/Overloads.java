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
    return best.size() < 2 ? best : binder.rules(unit).breakTie(binder, best, unit, call);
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
          .mapToInt(option -> rules.fit(binder, option, argument, asker))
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
      boolean hidden = wanted.type().isOutside() && !ancestry.others().isEmpty();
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
          } else if (ancestry.others().isEmpty() && !required.type().isOutside()) {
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
    boolean spread = parameters.stream().anyMatch(parameter -> parameter.has(Flag.VARIADIC));
    int score = 0;
    for (int i = 0; i < arguments.length; i++) {
      Decl parameter = Calls.parameterFor(parameters, unit, arguments, i);
      if (parameter == null) {
        score += MISFIT;
        continue;
      }
      Value argument = binder.values().of(unit, arguments[i]);
      Value wanted = function.with().apply(binder, binder.values().writtenType(parameter));
      int fit = rules.fit(binder, wanted, argument, unit);
      if (parameter.has(Flag.VARIADIC) && arguments.length == parameters.size()) {
        // The last argument may be the whole array.
        int whole = rules.fit(binder, rules.gathered(binder, wanted, parameter), argument, unit);
        spread &= whole < SUBTYPE;
        fit = whole < SUBTYPE ? fit : whole;
      }
      score += fit;
    }
    return spread ? score + SPREAD : score;
  }
}
