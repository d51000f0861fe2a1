package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The forms of the {@code typing} module, and what type tests and assignments narrow. */
final class PythonTyping extends RuleSet {
  PythonTyping(Binder binder) {
    super(binder);
  }

  /** Whether it is an object of the standard library's class with this name. */
  static boolean isStub(Value object, String name) {
    return stubName(object).equals(name);
  }

  static boolean isExternal(Value object, String name) {
    return object instanceof Value.External outside && outside.name().equals(name);
  }

  /** A generic type with the given types in its brackets. */
  Value applied(Value generic, List<Value> types) {
    List<Value> objects = types.stream().map(Value::instance).toList();
    Value first = objects.isEmpty() ? Value.UNKNOWN : objects.get(0);
    Value last = objects.isEmpty() ? Value.UNKNOWN : objects.get(objects.size() - 1);
    return switch (stubName(generic.instance())) {
      case "Union" -> Value.anyOf(objects).asType();
      case "Annotated" -> first.asType();
      case "type" -> first.map(Value::asType).asType();
      case "Generic" -> new Value.External("Generic", "typing", objects);
      case "tuple" ->
          isStub(last, "ellipsis")
              ? values.applied(generic, objects)
              : new Value.Tuple(objects).asType();
      case "Callable" -> {
        List<Value> parts = new ArrayList<>(List.of(last));
        parts.addAll(first instanceof Value.Tuple parameters ? parameters.items() : List.of());
        yield values.applied(generic, parts);
      }
      default -> {
        if (generic instanceof Value.External && objects.stream().allMatch(PythonTyping::isPlain)) {
          yield generic;
        }
        // An alias such as Pair = dict[str, T] takes arguments for the variables that it left open.
        List<Decl> open = variables(List.of(generic.instance()));
        Substitution with = Substitution.EMPTY;
        for (int i = 0; i < Math.min(open.size(), objects.size()); i++) {
          with = with.plus(open.get(i), objects.get(i));
        }
        yield with.isEmpty() ? values.applied(generic, objects) : with.apply(binder, generic);
      }
    };
  }

  /** The type variables in some types, in the order in which they first appear. */
  List<Decl> variables(List<Value> objects) {
    Set<Decl> found = new LinkedHashSet<>();
    objects.forEach(object -> collectVariables(object, found));
    return List.copyOf(found);
  }

  /** An object of the types for which a call tests its first argument, if it is such a test. */
  Value tested(Unit unit, int call) {
    List<Found> targets = calls.targets(unit, call);
    if (targets.isEmpty()) {
      return Value.UNKNOWN;
    }
    Decl function = targets.get(0).decl();
    int[] arguments = unit.exprs().operands(call);
    boolean ofClass = function.name().equals("issubclass");
    if (function.isInLibrary()
        && arguments.length == 2
        && (ofClass || function.name().equals("isinstance"))) {
      Value classes = values.of(unit, arguments[1]).instance();
      Value objects = classes instanceof Value.Tuple tuple ? Value.anyOf(tuple.items()) : classes;
      return ofClass ? objects.map(Value::asType) : objects;
    }
    return isStub(values.writtenType(function), "TypeGuard")
        ? Value.anyOf(values.typeArguments(values.of(unit, call)))
        : Value.UNKNOWN;
  }

  /** A variable of a written type holds what it was last given, where that says more. */
  Value assigned(Value written, Value given, Unit asker) {
    for (Value option : written.options()) {
      if (given instanceof Value.Instance object
          && values.narrowing().inherits(given, option, asker)) {
        boolean complete = values.typeParameters(object.type()).isEmpty();
        return complete && !object.type().isInLibrary() ? given : option;
      }
    }
    return written.or(() -> given);
  }

  private static String stubName(Value object) {
    return object instanceof Value.Instance instance && instance.type().isInLibrary()
        ? instance.type().name()
        : "";
  }

  /** Whether it is a type such as {@code str}, which holds nothing of the workspace's. */
  private static boolean isPlain(Value object) {
    return object instanceof Value.Instance instance
        && instance.type().isInLibrary()
        && instance.with().isEmpty();
  }

  private void collectVariables(Value object, Set<Decl> found) {
    List<Value> parts = List.of();
    if (object instanceof Value.Variable variable && variable.of().kind() == Kind.TYPE_PARAMETER) {
      found.add(variable.of());
    } else if (object instanceof Value.Tuple tuple) {
      parts = tuple.items();
    } else if (object instanceof Value.Union || object instanceof Value.Type) {
      parts = object instanceof Value.Union ? object.options() : List.of(object.instance());
    } else if (!(object instanceof Value.Instance raw && raw.with().isEmpty())) {
      parts = values.typeArguments(object);
    }
    if (binder.budget().spend()) {
      parts.forEach(part -> collectVariables(part, found));
    }
  }
}
