package dev.coppice.server.language.java;

import static dev.coppice.server.bind.Overloads.CONVERTED;
import static dev.coppice.server.bind.Overloads.MISFIT;
import static dev.coppice.server.bind.Overloads.POSSIBLE;
import static dev.coppice.server.bind.Overloads.SUBTYPE;

import com.google.common.collect.ImmutableBiMap;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Primitives;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.JvmFacts.JavaOperation;
import dev.coppice.worker.facts.Kind;
import java.util.List;
import java.util.Set;

/**
 * Java's calls: functional interfaces, and boxing, widening and promotion as far as they choose
 * among overloads. The stubs declare each primitive as a class that extends the one it widens to.
 */
final class JavaCalls extends RuleSet implements CallRules, ValueRules {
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
  private static final List<String> WIDEST_FIRST =
      List.of("String", "$double", "$float", "$long", "$boolean");
  private static final Set<String> OBJECT_METHODS = Set.of("equals", "hashCode", "toString");

  JavaCalls(Binder binder) {
    super(binder);
  }

  /** A call of a Kotlin property's getter gives what the property holds. */
  @Override
  public Value result(Unit unit, int call) {
    int callee = unit.exprs().first(call);
    Binding called =
        unit.exprs().callOf(callee) == call ? binder.bind(unit, callee) : Binding.ABSENT;
    return called.hasDecls() && called.first().kind() == Kind.PROPERTY
        ? values.of(called)
        : calls.result(unit, call);
  }

  /** The one abstract method of a functional interface. */
  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    for (Hierarchy.Layer layer : ancestry.layers()) {
      if (layer.holder().kind() != Kind.INTERFACE) {
        break;
      }
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        if (method.has(Flag.BODILESS) && !OBJECT_METHODS.contains(method.name())) {
          return List.of(new Found(method, layer.with(), true));
        }
      }
    }
    return List.of();
  }

  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    if (argument instanceof Value.External outside
        && !outside.name().isEmpty()
        && Character.isLowerCase(outside.name().charAt(0))) {
      argument = new Value.External("", outside.origin()); // The name is a member's, and no type's.
    }
    String wanted = nameOf(parameter);
    String given = nameOf(argument);
    if (given.equals(JvmFacts.NULL)) {
      return BOXES.containsKey(wanted) ? MISFIT : POSSIBLE;
    }
    if (!argument.isKnown()) {
      boolean takesAll = wanted.equals("Object") || parameter instanceof Value.Variable;
      return takesAll ? POSSIBLE + 1 : POSSIBLE;
    }
    if (BOXES.containsKey(given) != BOXES.containsKey(wanted) && parameter.isKnown()) {
      String other = BOXES.getOrDefault(given, BOXES.inverse().get(given));
      Value converted = other == null ? argument : values.builtin(other, asker);
      boolean fits = overloads.fit(parameter, converted, asker) >= POSSIBLE;
      // An external value may be the result of a method, and so a primitive already.
      return !fits ? MISFIT : argument instanceof Value.External ? POSSIBLE : CONVERTED / 2;
    }
    if (wanted.equals("Object") && !(argument instanceof Value.Callable)) {
      return CONVERTED;
    }
    if (wanted.equals(JvmFacts.ARRAY) && given.equals(JvmFacts.ARRAY)) {
      Value item = values.typeArguments(parameter).get(0);
      Value givenItem = values.typeArguments(argument).get(0);
      boolean primitive = BOXES.containsKey(nameOf(item)) || BOXES.containsKey(nameOf(givenItem));
      if (primitive && givenItem.isKnown() && !nameOf(item).equals(nameOf(givenItem))) {
        return MISFIT;
      }
      int fit = fit(item, givenItem, asker);
      return fit < 0 ? fit : SUBTYPE + fit / 5;
    }
    return overloads.fit(parameter, argument, asker);
  }

  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    return List.of(overloads.mostSpecific(tied, unit));
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return values.builtin(JvmFacts.ARRAY, parameter.unit(), item);
  }

  @Override
  public Value asTypeArgument(Value value, Unit asker) {
    String box = BOXES.get(nameOf(value));
    return box == null ? value : values.builtin(box, asker);
  }

  @Override
  public Value operation(Unit unit, int expr) {
    return switch (unit.exprs().operation(expr, JavaOperation.class)) {
      case ARITHMETIC -> promoted(values.ofAll(unit, unit.exprs().operands(expr)), unit);
    };
  }

  private Value promoted(List<Value> operands, Unit asker) {
    List<String> names =
        operands.stream()
            .map(JavaCalls::nameOf)
            .map(name -> BOXES.inverse().getOrDefault(name, name))
            .toList();
    return names.contains("String") || BOXES.keySet().containsAll(names)
        ? values.builtin(Primitives.promoted(WIDEST_FIRST, names, "$int"), asker)
        : Value.UNKNOWN;
  }

  /** The name of an object's type, if that is a standard one. The workspace may be the JDK. */
  private static String nameOf(Value value) {
    return value instanceof Value.Instance object
            && object.type().file().summary().packageName().equals(JavaResolver.LANG)
        ? object.type().name()
        : Primitives.nameOf(value);
  }
}
