package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.List;

/** Learns what type parameters stand for, by laying written types over values. The first wins. */
public final class Inference {

  private final Binder binder;
  private final Unit asker;
  private Substitution result;

  /** The functions whose results are being matched. One may return its own type. */
  private final List<Decl> open = new ArrayList<>();

  public Inference(Binder binder, Unit asker, Substitution known) {
    this.binder = binder;
    this.asker = asker;
    this.result = known;
  }

  public Substitution result() {
    return result;
  }

  public void match(Value written, Value actual) {
    if (!actual.isKnown() || !binder.budget().enter()) {
      return;
    }
    if (written instanceof Value.Variable variable) {
      learn(variable.of(), actual);
    } else if (written instanceof Value.Union union) {
      matchAny(union.options(), actual);
    } else if (written instanceof Value.Type type) {
      match(type.instance(), actual instanceof Value.Type ? actual.instance() : Value.UNKNOWN);
    } else if (written instanceof Value.Tuple tuple && actual instanceof Value.Tuple other) {
      matchAll(tuple.items(), other.items());
    } else if (written instanceof Value.Callable || isFunction(actual, written)) {
      matchResults(written, actual);
    } else if (written instanceof Value.Instance generic && !generic.with().isEmpty()) {
      Hierarchy.Layer layer = binder.hierarchy().of(actual, asker).layerOf(generic.type());
      if (layer != null) {
        matchArguments(written, new Value.Instance(generic.type(), layer.with()));
      }
    } else if (written instanceof Value.External outside
        && actual instanceof Value.External other
        && outside.name().equals(other.name())) {
      matchArguments(written, actual);
    }
    binder.budget().leave();
  }

  /**
   * Learns from the type that is expected of a value, which may be a supertype of the written one.
   */
  void matchTarget(Value written, Value expected) {
    if (written instanceof Value.Instance && expected instanceof Value.Instance wanted) {
      Hierarchy.Layer layer = binder.hierarchy().of(written, asker).layerOf(wanted.type());
      if (layer != null) {
        matchArguments(new Value.Instance(wanted.type(), layer.with()), wanted);
      }
    }
  }

  /** Matches the type arguments of two objects of one type, or a variable with its value. */
  void matchArguments(Value written, Value actual) {
    if (written instanceof Value.Variable) {
      match(written, actual);
    } else {
      matchAll(binder.values().typeArguments(written), binder.values().typeArguments(actual));
    }
  }

  private void learn(Decl variable, Value actual) {
    if (variable.kind() == Kind.TYPE_PARAMETER && result.get(variable) == null) {
      result = result.plus(variable, binder.rules(asker).calls().asTypeArgument(actual, asker));
      for (Value bound : binder.hierarchy().supertypes(variable)) {
        match(bound, actual);
      }
    }
  }

  /** In {@code T | Promise<T>}, a bare variable takes only what no other option can. */
  private void matchAny(List<Value> options, Value actual) {
    Substitution before = result;
    for (Value option : options) {
      if (!(option instanceof Value.Variable)) {
        match(option, actual);
      }
    }
    for (Value option : options) {
      if (option instanceof Value.Variable && result == before) {
        match(option, actual);
      }
    }
  }

  private void matchResults(Value written, Value actual) {
    Found wanted = binder.calls().signature(written, asker);
    Found given = binder.calls().signature(actual, asker);
    if (wanted != null && actual instanceof Value.Callable function) {
      List<Value> declared = binder.rules(asker).calls().writtenParameters(function);
      matchAll(declared.isEmpty() ? declared : binder.calls().parameterTypes(wanted), declared);
    }
    if (wanted != null && actual instanceof Value.Type) {
      match(binder.calls().returned(wanted), actual.instance());
    } else if (wanted != null
        && given != null
        && !open.contains(wanted.decl())
        && isOpen(binder.calls().returned(wanted))) {
      open.add(wanted.decl());
      Found passed = binder.rules(asker).calls().passedAs(given, wanted, result, asker);
      match(binder.calls().returned(wanted), binder.calls().returned(passed));
      open.remove(wanted.decl());
    }
  }

  /** Whether an argument is a function, as a type is that stands for its constructor. */
  boolean isFunction(Value argument, Value parameter) {
    return argument instanceof Value.Callable
        || (argument instanceof Value.Type
            && parameter instanceof Value.Instance
            && binder.rules(asker).has(Trait.STATIC_TYPES)
            && binder.calls().signature(parameter, asker) != null);
  }

  /** Whether a value holds a type parameter that is yet to be learnt. */
  boolean isOpen(Value value) {
    if (value instanceof Value.Variable variable) {
      return variable.of().kind() == Kind.TYPE_PARAMETER && result.get(variable.of()) == null;
    }
    if (value instanceof Value.Callable) {
      return true;
    }
    List<Value> parts;
    if (value instanceof Value.Type type) {
      parts = List.of(type.instance());
    } else if (value instanceof Value.Projection projection) {
      parts = List.of(projection.owner());
    } else if (value instanceof Value.Tuple tuple) {
      parts = tuple.items();
    } else if (value instanceof Value.Union union) {
      parts = union.options();
    } else {
      parts = binder.values().typeArguments(value);
    }
    return binder.budget().spend() && parts.stream().anyMatch(this::isOpen);
  }

  private void matchAll(List<Value> written, List<Value> actual) {
    for (int i = 0; i < Math.min(written.size(), actual.size()); i++) {
      match(written.get(i), actual.get(i));
    }
  }
}
