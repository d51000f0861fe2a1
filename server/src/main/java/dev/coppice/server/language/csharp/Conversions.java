package dev.coppice.server.language.csharp;

import static dev.coppice.server.bind.Overloads.CONVERTED;
import static dev.coppice.server.bind.Overloads.EXACT;
import static dev.coppice.server.bind.Overloads.MISFIT;
import static dev.coppice.server.bind.Overloads.POSSIBLE;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.Primitives;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CSharpFacts;
import dev.coppice.worker.facts.CSharpFacts.CSharpMark;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** C#'s calls: delegates, operators, and the implicit conversions that choose among overloads. */
final class Conversions extends RuleSet implements CallRules {
  /** The types to which arithmetic promotes, the widest first. */
  private static final List<String> WIDE =
      List.of("Decimal", "Double", "Single", "UInt64", "Int64", "UInt32", "Int32");

  private static final List<String> NARROW = List.of("Char", "Byte", "SByte", "Int16", "UInt16");

  Conversions(Binder binder) {
    super(binder);
  }

  static boolean isValueType(Value value) {
    return value instanceof Value.Instance object
        && (object.type().kind() == Kind.STRUCT || object.type().kind() == Kind.ENUM);
  }

  /** What a nullable value holds; any other value itself. */
  Value notNull(Value value) {
    return Primitives.nameOf(value).equals("Nullable") ? values.typeArguments(value).get(0) : value;
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    return methods(ancestry, method -> method.has(CSharpMark.INVOKE));
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return values.builtin(CSharpFacts.ARRAY, parameter.unit(), item);
  }

  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    int fit = standard(parameter, argument, asker);
    return fit < POSSIBLE && isConverted(parameter, argument, asker) ? POSSIBLE + 2 : fit;
  }

  /** In the nearest type, the overload with the fewest parameters and type parameters wins. */
  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    Decl nearest = tied.get(0).decl().scope();
    return Overloads.cheapest(
            tied.stream().filter(each -> each.decl().scope().equals(nearest)).toList(),
            each -> calls.parameters(each).size() + values.typeParameters(each.decl()).size())
        .subList(0, 1);
  }

  /** How well an object suits the first parameter of an extension method. */
  int asReceiver(Value parameter, Value receiver, Unit asker) {
    int fit = standard(parameter, receiver, asker);
    boolean closed =
        parameter instanceof Value.Instance wanted && wanted.type().kind() != Kind.INTERFACE;
    boolean named = receiver instanceof Value.External outside && !outside.name().isEmpty();
    return fit == POSSIBLE && closed && !named ? MISFIT : fit;
  }

  /** What a binary operator gives. */
  Value arithmetic(String operator, Value left, Value right, Unit asker) {
    List<String> types = List.of(Primitives.nameOf(left), Primitives.nameOf(right));
    if (isNumber(left) && isNumber(right)) {
      return values.builtin(Primitives.promoted(WIDE, types, "Int32"), asker);
    }
    Value result = Value.UNKNOWN;
    int best = 0;
    for (Found method : operators(left, right, asker, each -> each.name().endsWith(operator))) {
      List<Value> wanted = calls.parameterTypes(method);
      int fit =
          wanted.size() == 2
              ? fit(wanted.get(0), left, asker) + fit(wanted.get(1), right, asker)
              : 0;
      result = fit > best ? calls.returned(method) : result;
      best = Math.max(best, fit);
    }
    if (best > 0) {
      return result;
    }
    if (types.contains("String")) {
      return values.builtin("String", asker);
    }
    // An enum, a delegate or a library's type keeps its type.
    boolean rightTells = right instanceof Value.Instance && !isNumber(right);
    return isNumber(left) || (rightTells && !(left instanceof Value.Instance)) ? right : left;
  }

  /** The fit by the conversions that the language itself defines. */
  private int standard(Value parameter, Value argument, Unit asker) {
    String wanted = Primitives.nameOf(parameter);
    if (Primitives.nameOf(argument).equals(CSharpFacts.NULL)) {
      boolean refused = isValueType(parameter) && !wanted.equals("Nullable");
      return refused ? MISFIT : wanted.equals("Object") ? POSSIBLE : POSSIBLE + 1;
    }
    if (!argument.isKnown() || isTuple(parameter) || !binder.budget().spend()) {
      return POSSIBLE;
    }
    if (wanted.equals("Object") && !(argument instanceof Value.Callable)) {
      boolean vague = argument instanceof Value.External;
      return Primitives.nameOf(argument).equals("Object")
          ? EXACT
          : vague ? POSSIBLE + 1 : CONVERTED;
    }
    if (wanted.equals("Nullable")) {
      boolean lifted = !Primitives.nameOf(argument).equals("Nullable");
      return standard(notNull(parameter), notNull(argument), asker) - (lifted ? 1 : 0);
    }
    if (parameter instanceof Value.External && isPrimitive(argument)) {
      return POSSIBLE / 2;
    }
    int fit = overloads.fit(parameter, argument, asker);
    if (parameter instanceof Value.Variable && fit > CONVERTED && fit < EXACT) {
      return fit + EXACT - CONVERTED - 10; // The variable becomes the argument's type.
    }
    return fit > CONVERTED ? withArguments(fit, parameter, argument, asker) : fit;
  }

  /** Lowers the fit of a generic type by that of its type arguments. */
  private int withArguments(int fit, Value parameter, Value argument, Unit asker) {
    if (!(parameter instanceof Value.Instance generic) || generic.with().isEmpty()) {
      return fit;
    }
    Hierarchy.Layer layer = hierarchy.of(argument, asker).layerOf(generic.type());
    if (layer == null) {
      return fit;
    }
    List<Value> wanted = values.typeArguments(parameter);
    List<Value> given = values.typeArguments(new Value.Instance(generic.type(), layer.with()));
    for (int i = 0; i < wanted.size(); i++) {
      int item = standard(wanted.get(i), given.get(i), asker);
      if (item < 0 || (item < EXACT && isValueType(wanted.get(i)) && isValueType(given.get(i)))) {
        return MISFIT;
      }
      fit -= (EXACT - item) / 20;
    }
    return fit;
  }

  /** Whether either type declares an implicit conversion from the argument to the parameter. */
  private boolean isConverted(Value parameter, Value argument, Unit asker) {
    for (Found method :
        operators(parameter, argument, asker, each -> each.has(CSharpMark.IMPLICIT_CONVERSION))) {
      List<Value> from = calls.parameterTypes(method);
      if (from.size() == 1
          && standard(from.get(0), argument, asker) >= CONVERTED
          && standard(parameter, calls.returned(method), asker) >= CONVERTED) {
        return true;
      }
    }
    return false;
  }

  private List<Found> operators(Value one, Value other, Unit asker, Predicate<Decl> wanted) {
    List<Found> found = methods(hierarchy.of(one, asker), wanted);
    found.addAll(methods(hierarchy.of(other, asker), wanted));
    return found;
  }

  private static List<Found> methods(Hierarchy.Ancestry ancestry, Predicate<Decl> wanted) {
    List<Found> found = new ArrayList<>();
    for (Hierarchy.Layer layer : ancestry.layers()) {
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        if (wanted.test(method)) {
          found.add(new Found(method, layer.with(), true));
        }
      }
    }
    return found;
  }

  private static boolean isNumber(Value value) {
    return WIDE.contains(Primitives.nameOf(value)) || NARROW.contains(Primitives.nameOf(value));
  }

  private static boolean isPrimitive(Value value) {
    String name = Primitives.nameOf(value);
    return !name.isEmpty() && (isValueType(value) || name.equals("String"));
  }

  private static boolean isTuple(Value value) {
    return value instanceof Value.Instance object && object.type().kind() == Kind.OBJECT;
  }
}
