package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What some {@link Value.Variable}s stand for: a short, immutable list. */
public final class Substitution {
  public static final Substitution EMPTY = new Substitution(null, Value.UNKNOWN, null);

  private final @Nullable Decl variable;
  private final Value value;
  private final @Nullable Substitution rest;

  private Substitution(@Nullable Decl variable, Value value, @Nullable Substitution rest) {
    this.variable = variable;
    this.value = value;
    this.rest = rest;
  }

  public boolean isEmpty() {
    return rest == null;
  }

  public Substitution plus(Decl added, Value standsFor) {
    return new Substitution(added, standsFor, this);
  }

  public @Nullable Value get(Decl wanted) {
    for (Substitution at = this; at.rest != null; at = at.rest) {
      if (wanted.equals(at.variable)) {
        return at.value;
      }
    }
    return null;
  }

  /** Replaces the variables in a value, all in one pass. */
  public Value apply(Binder binder, Value to) {
    if (isEmpty()) {
      return to;
    }
    if (!binder.budget().spend()) {
      return Value.UNKNOWN;
    }
    if (to instanceof Value.Variable open) {
      Value known = get(open.of());
      return known == null ? to : known;
    }
    if (to instanceof Value.Instance object) {
      return new Value.Instance(object.type(), compose(binder, object.with(), object.type()));
    }
    if (to instanceof Value.Type type) {
      return apply(binder, type.instance()).asType();
    }
    if (to instanceof Value.Projection projection) {
      return binder.members().project(apply(binder, projection.owner()), projection.alias());
    }
    if (to instanceof Value.Callable callable) {
      List<Found> overloads = new ArrayList<>();
      for (Found each : callable.overloads()) {
        overloads.add(each.with(compose(binder, each.with(), each.decl())));
      }
      return new Value.Callable(overloads);
    }
    if (to instanceof Value.External outside && !outside.arguments().isEmpty()) {
      return new Value.External(
          outside.name(), outside.origin(), applyAll(binder, outside.arguments()));
    }
    if (to instanceof Value.Tuple tuple) {
      return new Value.Tuple(applyAll(binder, tuple.items()));
    }
    if (to instanceof Value.Union union) {
      return Value.anyOf(applyAll(binder, union.options()));
    }
    return to;
  }

  private List<Value> applyAll(Binder binder, List<Value> values) {
    List<Value> applied = new ArrayList<>(values.size());
    for (Value each : values) {
      applied.add(apply(binder, each));
    }
    return applied;
  }

  /**
   * Applies this to an inner substitution, and adds the variables that {@code user} closes over.
   */
  private Substitution compose(Binder binder, Substitution inner, Decl user) {
    Substitution result = EMPTY;
    for (Substitution at = inner; at.rest != null && at.variable != null; at = at.rest) {
      if (result.get(at.variable) == null) {
        result = result.plus(at.variable, apply(binder, at.value));
      }
    }
    if (user.scope().isFile()) {
      return result;
    }
    for (Substitution at = this; at.rest != null && at.variable != null; at = at.rest) {
      if (at.variable.kind() == Kind.TYPE_PARAMETER
          && user.scope().isInside(at.variable.scope())
          && result.get(at.variable) == null) {
        result = result.plus(at.variable, at.value);
      }
    }
    return result;
  }
}
