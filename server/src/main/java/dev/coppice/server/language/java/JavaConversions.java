package dev.coppice.server.language.java;

import static dev.coppice.server.bind.Overloads.CONVERTED;
import static dev.coppice.server.bind.Overloads.MISFIT;
import static dev.coppice.server.bind.Overloads.POSSIBLE;
import static dev.coppice.server.bind.Overloads.SUBTYPE;

import com.google.common.collect.ImmutableBiMap;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import java.util.List;

/**
 * Boxing, widening and numeric promotion, as far as they choose among overloads. The library
 * declares each primitive as a class that extends the one it widens to.
 */
record JavaConversions(Binder binder, Unit asker) {
  private static final ImmutableBiMap<String, String> BOXES =
      ImmutableBiMap.of(
          "$boolean", "Boolean",
          "$byte", "Byte",
          "$char", "Character",
          "$short", "Short",
          "$int", "Integer",
          "$long", "Long",
          "$float", "Float",
          "$double", "Double");
  private static final List<String> PROMOTIONS = List.of("String", "$double", "$float", "$long");

  int fit(Value parameter, Value argument) {
    String wanted = nameOf(parameter);
    String given = nameOf(argument);
    if (given.equals("$null")) {
      return BOXES.containsKey(wanted) ? MISFIT : POSSIBLE;
    }
    if (!argument.isKnown()) {
      boolean takesAll = wanted.equals("Object") || parameter instanceof Value.Variable;
      return takesAll ? POSSIBLE + 1 : POSSIBLE;
    }
    if (BOXES.containsKey(given) != BOXES.containsKey(wanted) && parameter.isKnown()) {
      Value converted = BOXES.containsKey(given) ? boxed(argument) : unboxed(argument);
      boolean fits = binder.overloads().fit(parameter, converted, asker) >= POSSIBLE;
      // An external value may be the result of a method, and so a primitive already.
      return !fits ? MISFIT : argument instanceof Value.External ? POSSIBLE : CONVERTED / 2;
    }
    if (wanted.equals("Object") && !(argument instanceof Value.Callable)) {
      return CONVERTED;
    }
    if (wanted.equals("$Array") && given.equals("$Array")) {
      Value item = binder.values().typeArguments(parameter).get(0);
      Value givenItem = binder.values().typeArguments(argument).get(0);
      boolean primitive = BOXES.containsKey(nameOf(item)) || BOXES.containsKey(nameOf(givenItem));
      if (primitive && givenItem.isKnown() && !nameOf(item).equals(nameOf(givenItem))) {
        return MISFIT;
      }
      int fit = fit(item, givenItem);
      return fit < 0 ? fit : SUBTYPE + fit / 5;
    }
    return binder.overloads().fit(parameter, argument, asker);
  }

  /** The first overload whose parameters could be passed on to each later one's. */
  Found mostSpecific(List<Found> overloads) {
    Found best = overloads.get(0);
    for (Found other : overloads) {
      if (passesTo(other, best) && !passesTo(best, other)) {
        best = other;
      }
    }
    return best;
  }

  Value boxed(Value value) {
    String box = BOXES.get(nameOf(value));
    return box == null ? value : binder.values().builtin(box, asker);
  }

  Value promoted(List<Value> operands) {
    List<String> names = operands.stream().map(each -> nameOf(unboxed(each))).toList();
    if (!names.contains("String") && !names.stream().allMatch(BOXES::containsKey)) {
      return operands.stream()
          .filter(each -> BOXES.containsKey(nameOf(each)))
          .findFirst()
          .orElse(Value.UNKNOWN);
    }
    String fallback = names.contains("$boolean") ? "$boolean" : "$int";
    return binder
        .values()
        .builtin(PROMOTIONS.stream().filter(names::contains).findFirst().orElse(fallback), asker);
  }

  private Value unboxed(Value value) {
    String primitive = BOXES.inverse().get(nameOf(value));
    return primitive == null ? value : binder.values().builtin(primitive, asker);
  }

  private boolean passesTo(Found from, Found to) {
    List<Decl> given = binder.calls().parameters(from);
    List<Decl> wanted = binder.calls().parameters(to);
    for (int i = 0; i < Math.min(given.size(), wanted.size()); i++) {
      if (fit(typeOf(to, wanted.get(i)), typeOf(from, given.get(i))) < CONVERTED) {
        return false;
      }
    }
    return true;
  }

  private Value typeOf(Found function, Decl parameter) {
    return function.with().apply(binder, binder.values().writtenType(parameter));
  }

  private static String nameOf(Value value) {
    return value instanceof Value.Instance object ? object.type().name() : "";
  }
}
