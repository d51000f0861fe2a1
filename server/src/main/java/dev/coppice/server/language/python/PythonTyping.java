package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The forms of the {@code typing} module, and what type tests and assignments narrow. */
final class PythonTyping extends RuleSet {
  private static final Set<String> KNOWN_MODULES =
      Set.of("builtins", "typing", "typing_extensions", "dataclasses", "functools");

  private final PythonNames names;

  PythonTyping(Binder binder, PythonNames names) {
    super(binder);
    this.names = names;
  }

  /** Whether it is an object of the standard library's class or form with this name. */
  static boolean isStandard(Value object, String name) {
    return standardName(object).equals(name);
  }

  static boolean isObject(Decl type) {
    return standardName(type).equals("object");
  }

  /** Whether a base only lists a class's type variables. */
  static boolean isGeneric(Value base) {
    String name = base instanceof Value.External outside ? outside.name() : standardName(base);
    return name.equals("Generic") || name.equals("Protocol");
  }

  static String standardName(Value object) {
    return object instanceof Value.Instance instance ? standardName(instance.type()) : "";
  }

  /** The name of a declaration at the top of one of the modules that the rules know; else empty. */
  static String standardName(Decl decl) {
    Library library = decl.file().library();
    boolean known =
        library != null
            && library.name().equals(Installation.STANDARD_LIBRARY)
            && decl.scope().isFile()
            && (decl.isStub() || KNOWN_MODULES.contains(decl.file().stem()));
    return known ? decl.name() : "";
  }

  /**
   * The type that a special form stands for, which typeshed declares as a mere variable. One that
   * means something only with brackets is a type without members. Null for any other declaration.
   */
  @Nullable Value form(Decl decl) {
    String name = standardName(decl);
    Unit unit = decl.unit();
    return switch (name) {
      case "Any", "NoReturn", "Never" -> Value.UNKNOWN;
      case "Callable" -> decl.isStub() ? null : values.builtin(name, unit).asType();
      case "LiteralString" -> values.builtin("str", unit).asType();
      case "List", "Dict", "Set", "FrozenSet", "Tuple", "Type" ->
          values.builtin(name.toLowerCase(Locale.ROOT), unit).asType();
      case "DefaultDict", "Deque" ->
          names.standard("collections", name.toLowerCase(Locale.ROOT), unit);
      case "Counter", "ChainMap", "OrderedDict" -> names.standard("collections", name, unit);
      case "Union",
          "Optional",
          "Annotated",
          "ClassVar",
          "Final",
          "Required",
          "NotRequired",
          "ReadOnly",
          "Unpack",
          "Generic",
          "Protocol",
          "TypedDict",
          "TypeGuard",
          "TypeIs",
          "Concatenate" ->
          new Value.Instance(decl, Substitution.EMPTY).asType();
      default -> null;
    };
  }

  /** A tuple of known length, as an object with members. */
  Value asObject(Value.Tuple tuple, Unit asker) {
    return values.builtin("tuple", asker, Value.anyOf(tuple.items()));
  }

  /** An object of the class that a written base stands for. */
  Value asBase(Value base, Unit asker) {
    if (base instanceof Value.Tuple tuple) {
      return asObject(tuple, asker);
    }
    if (base instanceof Value.Variable variable && variable.of().has(Flag.VARIADIC)) {
      return values.builtin("tuple", asker);
    }
    return isStandard(base, "TypedDict") ? values.builtin("_TypedDict", asker) : base;
  }

  boolean isTypedDict(Value object, Unit asker) {
    return hierarchy.of(object, asker).layers().stream()
        .anyMatch(layer -> standardName(layer.holder()).equals("_TypedDict"));
  }

  /** A generic type with the given types in its brackets. */
  Value applied(Value generic, List<Value> types) {
    List<Value> objects = types.stream().map(Value::instance).toList();
    Value first = objects.isEmpty() ? Value.UNKNOWN : objects.get(0);
    Value last = objects.isEmpty() ? Value.UNKNOWN : objects.get(objects.size() - 1);
    return switch (standardName(generic.instance())) {
      case "Union", "Optional" -> Value.anyOf(objects).asType();
      case "Annotated",
          "ClassVar",
          "Final",
          "Required",
          "NotRequired",
          "ReadOnly",
          "Unpack",
          "InitVar" ->
          first.asType();
      case "type" -> first.isKnown() ? first.map(Value::asType).asType() : generic;
      case "Generic", "Protocol" -> new Value.External("Generic", "typing", objects);
      case "TypeGuard", "TypeIs" -> new Value.External("TypeGuard", "typing", objects);
      case "tuple" ->
          isStandard(last, "ellipsis")
              ? values.applied(generic, objects)
              : packed(objects).asType();
      case "Callable" -> {
        if (values.typeArguments(generic.instance()).stream().anyMatch(Value::isKnown)) {
          yield substituted(generic, objects);
        }
        List<Value> parts = new ArrayList<>(List.of(last));
        parts.addAll(first instanceof Value.Tuple parameters ? parameters.items() : List.of());
        yield values.applied(generic, parts);
      }
      default ->
          generic instanceof Value.External && objects.stream().allMatch(PythonTyping::isPlain)
              ? generic
              : substituted(generic, objects);
    };
  }

  /** An alias such as {@code Pair = dict[str, T]} takes arguments for the variables left open. */
  private Value substituted(Value generic, List<Value> objects) {
    List<Decl> open = variables(List.of(generic.instance()));
    if (open.isEmpty()) {
      return values.applied(
          generic,
          generic.instance() instanceof Value.Instance raw
              ? gathered(values.typeParameters(raw.type()), objects)
              : objects);
    }
    List<Value> arguments = gathered(open, objects);
    Substitution with = Substitution.EMPTY;
    for (int i = 0; i < Math.min(open.size(), arguments.size()); i++) {
      with = with.plus(open.get(i), arguments.get(i));
    }
    return with.apply(binder, generic);
  }

  /** One argument for each variable: a {@code TypeVarTuple} takes a tuple of those left over. */
  private static List<Value> gathered(List<Decl> variables, List<Value> objects) {
    for (int i = 0; i < variables.size() && objects.size() + 1 >= variables.size(); i++) {
      if (variables.get(i).has(Flag.VARIADIC)) {
        int end = objects.size() - (variables.size() - i - 1);
        List<Value> arguments = new ArrayList<>(objects.subList(0, i));
        arguments.add(packed(objects.subList(i, end)));
        arguments.addAll(objects.subList(end, objects.size()));
        return arguments;
      }
    }
    return objects;
  }

  /** A {@code TypeVarTuple} by itself stands for a whole tuple. */
  private static Value packed(List<Value> items) {
    return items.size() == 1
            && items.get(0) instanceof Value.Variable all
            && all.of().has(Flag.VARIADIC)
        ? all
        : new Value.Tuple(List.copyOf(items));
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
    return values.writtenType(function) instanceof Value.External guard
            && guard.name().equals("TypeGuard")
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
