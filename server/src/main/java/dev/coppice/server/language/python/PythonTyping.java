package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The forms of the {@code typing} module, and what type tests and assignments narrow. */
final class PythonTyping {
  private final Binder binder;
  private final Unit asker;

  PythonTyping(Binder binder, Unit asker) {
    this.binder = binder;
    this.asker = asker;
  }

  /** The name of the library's type that a value is an object of, or else empty. */
  static String libraryName(Value object) {
    return object instanceof Value.Instance instance && instance.type().isInLibrary()
        ? instance.type().name()
        : "";
  }

  static List<Value> options(Value value) {
    return value instanceof Value.Union union ? union.options() : List.of(value);
  }

  /** Applies a function to each option of a union, or to any other value itself. */
  static Value each(Value value, Function<Value, Value> function) {
    List<Value> results = new ArrayList<>();
    for (Value option : options(value)) {
      results.add(function.apply(option));
    }
    return Value.anyOf(results);
  }

  /** A generic type with the given types in its brackets. */
  Value applied(Value generic, List<Value> types) {
    List<Value> objects = new ArrayList<>(types);
    objects.replaceAll(Value::instance);
    Value first = objects.isEmpty() ? Value.UNKNOWN : objects.get(0);
    Value last = objects.isEmpty() ? Value.UNKNOWN : objects.get(objects.size() - 1);
    return switch (libraryName(generic.instance())) {
      case "Union" -> Value.anyOf(objects).asType();
      case "Annotated" -> first.asType();
      case "type" -> each(first, Value::asType).asType();
      case "Generic" -> new Value.External("Generic", "typing", objects);
      case "tuple" ->
          libraryName(last).equals("ellipsis")
              ? binder.values().applied(generic, objects)
              : new Value.Tuple(objects).asType();
      case "Callable" -> {
        List<Value> parts = new ArrayList<>(List.of(last));
        parts.addAll(first instanceof Value.Tuple parameters ? parameters.items() : List.of());
        yield binder.values().applied(generic, parts);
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
        yield with.isEmpty()
            ? binder.values().applied(generic, objects)
            : with.apply(binder, generic);
      }
    };
  }

  /** The type variables in some types, in the order in which they first appear. */
  List<Decl> variables(List<Value> objects) {
    Set<Decl> found = new LinkedHashSet<>();
    collectVariables(objects, found, 0);
    return new ArrayList<>(found);
  }

  /** What the first argument of a call is, given whether the call came out true. */
  Value tested(int call, boolean outcome) {
    int[] arguments = asker.exprs().operands(call);
    Value subject = arguments.length == 0 ? Value.UNKNOWN : binder.values().of(asker, arguments[0]);
    if (!outcome && !(subject instanceof Value.Union)) {
      return subject;
    }
    List<Value> wanted = testedTypes(call, arguments);
    if (wanted.isEmpty()) {
      return subject;
    }
    List<Value> kept = new ArrayList<>();
    for (Value option : options(subject)) {
      if (wanted.stream().anyMatch(type -> isSubtype(option, type)) == outcome) {
        kept.add(option);
      }
    }
    for (Value type : outcome ? wanted : List.<Value>of()) {
      boolean possible = options(subject).stream().anyMatch(option -> isSubtype(type, option));
      if (possible && kept.stream().noneMatch(option -> isSubtype(option, type))) {
        kept.add(type);
      }
    }
    if (kept.isEmpty() && outcome) {
      // It is of a type that extends both, unless it was one of several.
      kept.addAll(wanted);
      kept.add(subject instanceof Value.Union ? Value.UNKNOWN : subject);
    }
    return Value.anyOf(kept);
  }

  /** A variable of a written type holds what it was last given, where that says more. */
  Value assigned(Value written, Value given) {
    if (!written.isKnown()) {
      return given;
    }
    for (Value option : options(written)) {
      if (given instanceof Value.Instance object && isSubtype(given, option)) {
        boolean complete = binder.values().typeParameters(object.type()).isEmpty();
        return complete && !object.type().isInLibrary() ? given : option;
      }
    }
    return written;
  }

  /** Whether it is such as a string, which holds nothing of the workspace's. */
  private static boolean isPlain(Value object) {
    return object instanceof Value.Instance instance
        && instance.type().isInLibrary()
        && instance.with().isEmpty();
  }

  private List<Value> testedTypes(int call, int[] arguments) {
    List<Found> targets = binder.calls().targets(asker, call);
    if (targets.isEmpty()) {
      return List.of();
    }
    Decl function = targets.get(0).decl();
    List<Value> types = new ArrayList<>();
    if (function.isInLibrary() && arguments.length == 2 && function.name().startsWith("is")) {
      Value classes = binder.values().of(asker, arguments[1]).instance();
      for (Value item : classes instanceof Value.Tuple tuple ? tuple.items() : List.of(classes)) {
        types.addAll(options(function.name().equals("issubclass") ? item.asType() : item));
      }
    } else if (libraryName(binder.values().writtenType(function)).equals("TypeGuard")) {
      for (Value guarded : binder.values().typeArguments(binder.values().of(asker, call))) {
        types.addAll(options(guarded));
      }
    }
    return types;
  }

  private boolean isSubtype(Value object, Value wanted) {
    if (object instanceof Value.Type && wanted instanceof Value.Type) {
      return isSubtype(object.instance(), wanted.instance());
    }
    Hierarchy.Ancestry ancestry = binder.hierarchy().of(object, asker);
    if (wanted instanceof Value.Instance type) {
      return ancestry.indexOf(type.type()) >= 0
          || (object instanceof Value.Tuple && libraryName(wanted).equals("tuple"));
    }
    return wanted instanceof Value.External type
        && ancestry.others().stream()
            .anyMatch(
                other -> other instanceof Value.External base && base.name().equals(type.name()));
  }

  private void collectVariables(List<Value> objects, Set<Decl> found, int depth) {
    for (Value object : depth < 8 ? objects : List.<Value>of()) {
      if (object instanceof Value.Variable variable
          && variable.of().kind() == Kind.TYPE_PARAMETER) {
        found.add(variable.of());
      } else if (object instanceof Value.Tuple tuple) {
        collectVariables(tuple.items(), found, depth + 1);
      } else if (object instanceof Value.Union union) {
        collectVariables(union.options(), found, depth + 1);
      } else if (object instanceof Value.Type) {
        collectVariables(List.of(object.instance()), found, depth + 1);
      } else if (!(object instanceof Value.Instance raw && raw.with().isEmpty())) {
        collectVariables(binder.values().typeArguments(object), found, depth + 1);
      }
    }
  }
}
