package dev.coppice.server.language.java;

import static dev.coppice.server.bind.Overloads.CONVERTED;
import static dev.coppice.server.bind.Overloads.MISFIT;
import static dev.coppice.server.bind.Overloads.POSSIBLE;
import static dev.coppice.server.bind.Overloads.SUBTYPE;
import static dev.coppice.server.language.java.JvmTypes.BOXES;
import static dev.coppice.server.language.java.JvmTypes.nameOf;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Java's calls: functional interfaces, and boxing and widening as far as they choose among
 * overloads. The stubs declare each primitive as a class that extends the one it widens to.
 */
final class JavaCalls extends RuleSet implements CallRules {
  private static final Set<String> OBJECT_METHODS = Set.of("equals", "hashCode", "toString");

  private final TargetTypes targets;
  private final MethodReferences references;

  JavaCalls(Binder binder, TargetTypes targets, MethodReferences references) {
    super(binder);
    this.targets = targets;
    this.references = references;
  }

  /** A call of a Kotlin property's getter gives what the property holds. */
  @Override
  public Value result(Unit unit, int call) {
    int callee = unit.exprs().first(call);
    Binding called =
        unit.exprs().callOf(callee) == call ? binder.bind(unit, callee) : Binding.ABSENT;
    if (called.hasDecls() && called.first().kind() == Kind.PROPERTY) {
      return values.of(called);
    }
    return calls.settledResult(unit, call);
  }

  /** The one abstract method of a functional interface. */
  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    Found only = null;
    Set<String> seen = new HashSet<>();
    for (Hierarchy.Layer layer : ancestry.layers()) {
      if (layer.holder().kind() != Kind.INTERFACE) {
        break;
      }
      List<String> own = new ArrayList<>();
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        String shape = method.name() + "/" + method.children(Kind.PARAMETER).size();
        own.add(shape);
        if (method.has(Flag.BODILESS)
            && !OBJECT_METHODS.contains(method.name())
            && !seen.contains(shape)) {
          if (only != null) {
            return List.of();
          }
          only = new Found(method, layer.with(), true);
        }
      }
      seen.addAll(own);
    }
    return only == null ? List.of() : List.of(only);
  }

  @Override
  public boolean inheritsConstructors() {
    return false;
  }

  @Override
  public Value targetType(Unit unit, int call, Supplier<Value> returned) {
    Value given = returned.get();
    return targets.of(unit, call, given instanceof Value.Instance ? given : Value.UNKNOWN);
  }

  @Override
  public Found passedAs(Found function, Found signature, Substitution known, Unit asker) {
    if (function.decl().name().isEmpty()) {
      return function; // A lambda's parameters ask for their types themselves.
    }
    List<Value> arguments = calls.parameterTypes(signature);
    arguments.replaceAll(argument -> known.apply(binder, argument));
    return references.given(function, arguments, asker);
  }

  @Override
  public List<Value> writtenParameters(Value.Callable function) {
    return references.writtenParameters(function);
  }

  @Override
  public boolean passesItemsWhole() {
    return true;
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
    if (parameter instanceof Value.Variable variable
        && argument instanceof Value.Variable same
        && same.of().equals(variable.of())
        && variable.of().scope().kind().isFunction()) {
      // A method that is called from its own body learns its type parameters anew.
      return CONVERTED + 2 + variable.of().supertypeExprs().length;
    }
    if (parameter instanceof Value.Instance
        && isMethodReference(argument)
        && asker.file().language() == Language.JAVA) {
      return fitOfReference(calls.signature(parameter, asker), argument);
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

  /** A type is an argument only as in {@code Type::new}. */
  private static boolean isMethodReference(Value argument) {
    return argument instanceof Value.Type
        || (argument instanceof Value.Callable callable
            && !callable.overloads().get(0).decl().name().isEmpty());
  }

  private int fitOfReference(@Nullable Found signature, Value reference) {
    if (signature == null) {
      return MISFIT;
    }
    int count = calls.parameters(signature).size();
    return reference instanceof Value.Callable callable
            && callable.overloads().stream().noneMatch(each -> references.takes(each, count))
        ? MISFIT
        : SUBTYPE;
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
}
