package dev.coppice.server.language.csharp;

import static dev.coppice.server.bind.Overloads.CONVERTED;
import static dev.coppice.server.bind.Overloads.EXACT;
import static dev.coppice.server.bind.Overloads.MISFIT;
import static dev.coppice.server.bind.Overloads.POSSIBLE;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CSharpForms;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.List;

/** C#'s implicit conversions, as far as they choose among overloads. */
record Conversions(Binder binder, Unit asker) {
  private static final int MAX_DEPTH = 4;
  private static final List<String> PROMOTIONS =
      List.of("String", "Decimal", "Double", "Single", "UInt64", "Int64", "UInt32");
  private static final List<String> SMALL = List.of("Char", "Byte", "SByte", "Int16", "UInt16");

  /** The name of an object's type, if that is the library's. */
  static String standardName(Value value) {
    return value instanceof Value.Instance object && object.type().isInLibrary()
        ? object.type().name()
        : "";
  }

  static boolean isValueType(Value value) {
    return value instanceof Value.Instance object
        && (object.type().kind() == Kind.STRUCT || object.type().kind() == Kind.ENUM);
  }

  /** What a nullable value holds; any other value itself. */
  Value notNull(Value value) {
    return standardName(value).equals("Nullable")
        ? binder.values().typeArguments(value).get(0)
        : value;
  }

  int fit(Value parameter, Value argument) {
    int fit = standard(parameter, argument, 0);
    boolean defined =
        fit < POSSIBLE
            && (converts(parameter, parameter, argument)
                || converts(argument, parameter, argument));
    return defined ? POSSIBLE + 2 : fit;
  }

  /** How well an object suits the first parameter of an extension method. */
  int asReceiver(Value parameter, Value receiver) {
    int fit = standard(parameter, receiver, 0);
    boolean closed =
        parameter instanceof Value.Instance wanted && wanted.type().kind() != Kind.INTERFACE;
    boolean named = receiver instanceof Value.External outside && !outside.name().isEmpty();
    return fit == POSSIBLE && closed && !named ? MISFIT : fit;
  }

  Value promoted(Value left, Value right) {
    for (String type : PROMOTIONS) {
      if (standardName(left).equals(type) || standardName(right).equals(type)) {
        return binder.values().builtin(type, asker);
      }
    }
    if (SMALL.contains(standardName(left))) {
      return binder.values().builtin("Int32", asker);
    }
    boolean scales = standardName(left).equals("Int32") && isValueType(right);
    return left instanceof Value.Instance && (!scales || SMALL.contains(standardName(right)))
        ? left
        : right;
  }

  /**
   * Of equal fits, one without type parameters or left-out arguments wins, and then the nearest.
   */
  Found best(List<Found> tied) {
    Found best = tied.get(0);
    for (Found other : tied) {
      best =
          other.decl().scope().equals(best.decl().scope()) && cost(other) < cost(best)
              ? other
              : best;
    }
    return best;
  }

  private int cost(Found function) {
    return binder.calls().parameters(function).size()
        + binder.values().typeParameters(function.decl()).size();
  }

  private int standard(Value parameter, Value argument, int depth) {
    String wanted = standardName(parameter);
    if (standardName(argument).equals("__Null")) {
      boolean refused = isValueType(parameter) && !wanted.equals("Nullable");
      return refused ? MISFIT : wanted.equals("Object") ? POSSIBLE : POSSIBLE + 1;
    }
    if (!argument.isKnown() || isTuple(parameter) || depth > MAX_DEPTH) {
      return POSSIBLE;
    }
    if (wanted.equals("Object") && !(argument instanceof Value.Callable)) {
      boolean vague = argument instanceof Value.External;
      return standardName(argument).equals("Object") ? EXACT : vague ? POSSIBLE + 1 : CONVERTED;
    }
    if (wanted.equals("Nullable")) {
      boolean lifted = !standardName(argument).equals("Nullable");
      return standard(notNull(parameter), notNull(argument), depth + 1) - (lifted ? 1 : 0);
    }
    if (parameter instanceof Value.External && isPrimitive(argument)) {
      return POSSIBLE / 2;
    }
    int fit = binder.overloads().fit(parameter, argument, asker);
    if (parameter instanceof Value.Variable && fit > CONVERTED && fit < EXACT) {
      return fit + EXACT - CONVERTED - 10; // It becomes the argument's own type.
    }
    return fit > CONVERTED ? withArguments(fit, parameter, argument, depth) : fit;
  }

  /** Lowers the fit of a generic type by that of its type arguments. */
  private int withArguments(int fit, Value parameter, Value argument, int depth) {
    if (!(parameter instanceof Value.Instance generic) || generic.with().isEmpty()) {
      return fit;
    }
    Hierarchy.Layer layer = binder.hierarchy().of(argument, asker).layerOf(generic.type());
    if (layer == null) {
      return fit;
    }
    List<Value> wanted = binder.values().typeArguments(parameter);
    List<Value> given =
        binder.values().typeArguments(new Value.Instance(generic.type(), layer.with()));
    for (int i = 0; i < wanted.size(); i++) {
      int item = standard(wanted.get(i), given.get(i), depth + 1);
      if (item < 0 || (item < EXACT && isValueType(wanted.get(i)) && isValueType(given.get(i)))) {
        return MISFIT;
      }
      fit -= (EXACT - item) / 20;
    }
    return fit;
  }

  /** Whether a type declares an implicit conversion that takes an argument to a parameter. */
  private boolean converts(Value holder, Value parameter, Value argument) {
    if (holder instanceof Value.Instance object) {
      for (Decl method : object.type().children(Kind.METHOD)) {
        List<Decl> from =
            method.has(CSharpForms.IMPLIED) ? method.children(Kind.PARAMETER) : List.of();
        if (from.size() == 1
            && method.has(Flag.STATIC)
            && standard(binder.values().writtenType(from.get(0)), argument, 0) >= CONVERTED
            && standard(parameter, binder.values().writtenType(method), 0) >= CONVERTED) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isPrimitive(Value value) {
    String name = standardName(value);
    return !name.isEmpty() && (isValueType(value) || name.equals("String"));
  }

  private static boolean isTuple(Value value) {
    return value instanceof Value.Instance object && object.type().kind() == Kind.OBJECT;
  }
}
