package dev.coppice.server.language.script;

import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Learns what some type parameters stand for, by laying written types over values. Unlike the
 * binder's nominal {@code Inference} it follows members and parameters too, as TypeScript's types
 * are structural. The first value for a parameter wins.
 */
final class TypeInference extends RuleSet {
  private static final Set<String> SEQUENCES = Set.of("Iterable", "ArrayLike", "ConcatArray");

  private final TypeSystem types;
  private final Unit asker;
  private final List<Decl> variables;
  private final boolean readsCallbacks;
  private Map<Decl, Value> learnt = new HashMap<>();

  /** The pairs of declarations whose members have been matched. Types may recur. */
  private final Set<List<Decl>> seen = new HashSet<>();

  /**
   * Starts with nothing learnt.
   *
   * @param readsCallbacks whether to use the results of functions whose parameters take their types
   *     from the context, which must not be what is being worked out
   */
  TypeInference(TypeSystem types, Unit asker, List<Decl> variables, boolean readsCallbacks) {
    super(types.binder());
    this.types = types;
    this.asker = asker;
    this.variables = variables;
    this.readsCallbacks = readsCallbacks;
  }

  Value valueOf(Decl variable) {
    return learnt.getOrDefault(variable, Value.UNKNOWN);
  }

  void learn(Decl variable, Value value) {
    if (value.isKnown()) {
      learnt.putIfAbsent(variable, value);
    }
  }

  /** Whether a value holds a type parameter that is yet to be learnt. */
  boolean isOpen(Value value) {
    if (value instanceof Value.Variable variable) {
      return variables.contains(variable.of()) && !learnt.containsKey(variable.of());
    }
    List<Value> parts = List.of();
    if (value instanceof Value.Instance object) {
      parts = types.computed.arguments(object.type(), object.with());
    } else if (value instanceof Value.Callable function) {
      Found first = function.overloads().get(0);
      parts = types.computed.arguments(first.decl(), first.with());
    } else if (value instanceof Value.Type type) {
      parts = List.of(type.instance());
    } else if (value instanceof Value.Projection projection) {
      parts = List.of(projection.owner());
    } else if (value instanceof Value.Tuple tuple) {
      parts = tuple.items();
    } else if (value instanceof Value.Union union) {
      parts = union.options();
    } else if (value instanceof Value.External outside) {
      parts = outside.arguments();
    }
    for (Value part : parts) {
      if (binder.budget().spend() && isOpen(part)) {
        return true;
      }
    }
    return false;
  }

  void match(Value written, Value actual) {
    if (!actual.isKnown() || !isOpen(written) || !binder.budget().enter()) {
      return;
    }
    if (written instanceof Value.Variable variable) {
      learn(variable.of(), actual);
      hierarchy.writtenSupertypes(variable.of()).forEach(bound -> match(bound, actual));
    } else if (written instanceof Value.Projection projection) {
      if (projection.alias().kind() == Kind.BLOCK && seen.add(List.of(projection.alias()))) {
        match(types.computed.apparent(written), actual);
      }
    } else if (actual instanceof Value.Union) {
      matchEach(written, actual.options());
    } else if (written instanceof Value.Union) {
      matchAny(written.options(), actual);
    } else if (actual instanceof Value.Projection) {
      match(written, types.computed.apparent(actual));
    } else if (written instanceof Value.Type) {
      match(written.instance(), types.operations.instanceOf(actual, asker));
    } else if (written instanceof Value.Tuple tuple) {
      Value item = types.isArray(actual) ? types.operations.each(actual, asker) : Value.UNKNOWN;
      matchAll(
          tuple.items(),
          actual instanceof Value.Tuple given
              ? given.items()
              : Collections.nCopies(tuple.items().size(), item));
    } else if (written instanceof Value.Callable function) {
      matchFunction(function.overloads().get(0), actual);
    } else if (written instanceof Value.Instance object) {
      matchObject(object, actual);
    } else if (written instanceof Value.External outside
        && actual instanceof Value.External other
        && outside.name().equals(other.name())) {
      matchAll(outside.arguments(), other.arguments());
    }
    binder.budget().leave();
  }

  /** A type parameter gets the union of what each option of a value says of it. */
  private void matchEach(Value written, List<Value> options) {
    Map<Decl, Value> before = learnt;
    Map<Decl, Value> all = new HashMap<>();
    for (Value option : options) {
      learnt = new HashMap<>(before);
      match(written, option);
      learnt.forEach(
          (variable, value) ->
              all.merge(variable, value, (a, b) -> a == b ? a : Value.anyOf(List.of(a, b))));
    }
    learnt = all;
  }

  /** In {@code T | Promise<T>}, a bare variable takes only what no other option can. */
  private void matchAny(List<Value> options, Value actual) {
    int before = learnt.size();
    boolean taken = false;
    for (Value option : options) {
      if (!(option instanceof Value.Variable)) {
        match(option, actual);
        taken |= actual instanceof Value.Callable && option instanceof Value.Callable;
      }
    }
    for (Value option : options) {
      if (option instanceof Value.Variable && !taken && learnt.size() == before) {
        match(option, actual);
      }
    }
  }

  private void matchFunction(Found wanted, Value actual) {
    if (actual instanceof Value.Type) {
      match(calls.returned(wanted), actual.instance());
      return;
    }
    Found given = calls.signature(actual, asker);
    if (given == null || !seen.add(List.of(wanted.decl(), given.decl()))) {
      return;
    }
    given = passedAs(given, wanted);
    Value result = calls.returned(wanted);
    if (isOpen(result)
        && (readsCallbacks || given.decl().typeExpr() >= 0 || !takesContext(given.decl()))) {
      match(result, calls.returned(given));
    }
    matchAll(calls.parameterTypes(wanted), calls.parameterTypes(given));
    for (Decl predicate : wanted.decl().children(Kind.NARROWING)) {
      for (Decl own : given.decl().children(Kind.NARROWING)) {
        match(calls.typeOf(wanted, predicate), calls.typeOf(given, own));
      }
    }
  }

  /** A generic function gets its type arguments from the signature that it is passed for. */
  private Found passedAs(Found function, Found signature) {
    List<Decl> own = new ArrayList<>(values.typeParameters(function.decl()));
    own.removeIf(each -> function.with().get(each) != null);
    if (own.isEmpty()) {
      return function;
    }
    TypeInference inner = new TypeInference(types, asker, own, false);
    List<Value> passed = calls.parameterTypes(signature);
    passed.replaceAll(each -> isOpen(each) ? Value.UNKNOWN : each);
    inner.matchAll(calls.parameterTypes(function), passed);
    Substitution with = function.with();
    for (Decl each : own) {
      with = with.plus(each, inner.valueOf(each));
    }
    return function.with(with);
  }

  /** Whether a function has parameters whose types only its context gives. */
  static boolean takesContext(Decl function) {
    return function.unit().decls().context(function.id()) >= 0
        && function.children(Kind.PARAMETER).stream().anyMatch(each -> each.typeExpr() < 0);
  }

  private void matchObject(Value.Instance written, Value actual) {
    Decl type = written.type();
    List<Value> arguments = types.computed.arguments(type, written.with());
    if (types.isArray(written) || SEQUENCES.contains(Globals.standardName(written))) {
      if (!types.isArray(written)
          || types.isArray(actual)
          || types.ancestry(actual, asker).layers().stream()
              .anyMatch(layer -> layer.holder().name().equals("Array"))) {
        matchAll(arguments, List.of(types.operations.each(actual, asker)));
      }
      return;
    }
    Layer same = types.ancestry(actual, asker).layerOf(type);
    if (same != null) {
      matchAll(arguments, types.computed.arguments(type, same.with()));
    } else if (MappedTypes.isIntersection(type)) {
      hierarchy.supertypes(type).forEach(part -> match(written.with().apply(binder, part), actual));
    } else if (type.has(ScriptMark.COPIES)) {
      match(types.mapped.source(type, written.with()), actual);
    } else if (actual instanceof Value.Callable) {
      Found wanted = calls.signature(written, asker);
      if (wanted != null) {
        matchFunction(wanted, actual);
      }
    } else if (actual instanceof Value.Instance given
        && !MappedTypes.isKeys(written)
        && seen.add(List.of(type, given.type()))) {
      matchMembers(written, given);
    }
  }

  /** Goes by the members of an object literal, which are few; else by those that are written. */
  private void matchMembers(Value.Instance written, Value.Instance given) {
    boolean literal = given.type().has(ScriptMark.LITERAL);
    if (!literal && types.assignability.ofArgument(given, written, asker) == Fit.NO) {
      return;
    }
    Set<String> names = new LinkedHashSet<>();
    for (Layer layer : types.ancestry(literal ? given : written, asker).layers()) {
      for (Decl member : layer.holder().children()) {
        if (member.kind() == Kind.METHOD && member.name().isEmpty() && !literal) {
          matchFunction(new Found(member, layer.with(), true), given);
        } else if (member.has(Space.VALUE) && !member.name().isEmpty()) {
          names.add(member.name());
        }
      }
    }
    names.remove(ScriptFacts.INDEXED);
    for (String name : names) {
      Value wanted = isOpen(written) ? types.member(written, name, asker) : Value.UNKNOWN;
      if (isOpen(wanted)) {
        match(wanted, types.member(given, name, asker));
      }
    }
    Value item =
        isOpen(written) ? types.member(written, ScriptFacts.INDEXED, asker) : Value.UNKNOWN;
    if (isOpen(item)) {
      boolean nameless = given.type().kind() == Kind.OBJECT;
      match(
          item,
          types
              .member(given, ScriptFacts.INDEXED, asker)
              .or(() -> nameless ? types.mapped.anyProperty(given, asker) : Value.UNKNOWN));
    }
  }

  private void matchAll(List<Value> written, List<Value> actual) {
    for (int i = 0; i < Math.min(written.size(), actual.size()); i++) {
      match(written.get(i), actual.get(i));
    }
  }
}
