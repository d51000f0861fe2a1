package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** Each variable, with what it stands for. */
  public Map<Decl, Value> entries() {
    Map<Decl, Value> all = new LinkedHashMap<>();
    for (Substitution at = this; at.rest != null && at.variable != null; at = at.rest) {
      all.putIfAbsent(at.variable, at.value);
    }
    return all;
  }

  /**
   * Replaces the variables in a value, all in one pass. A value without any comes back itself, so
   * that an undecided type is not computed again, and a union does not get it twice.
   */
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
      Substitution with = compose(binder, object.with(), object.type());
      return with == object.with() ? to : new Value.Instance(object.type(), with);
    }
    if (to instanceof Value.Type type) {
      Value instance = apply(binder, type.instance());
      return instance == type.instance() ? to : instance.asType();
    }
    if (to instanceof Value.Projection projection) {
      Value owner = apply(binder, projection.owner());
      return owner == projection.owner() ? to : binder.members().project(owner, projection.alias());
    }
    if (to instanceof Value.Callable callable) {
      List<Found> overloads = new ArrayList<>();
      boolean changed = false;
      for (Found each : callable.overloads()) {
        Substitution with = compose(binder, each.with(), each.decl());
        changed |= with != each.with();
        overloads.add(each.with(with));
      }
      return changed ? new Value.Callable(overloads) : to;
    }
    if (to instanceof Value.External outside) {
      List<Value> arguments = applyAll(binder, outside.arguments());
      return arguments == null
          ? to
          : new Value.External(outside.name(), outside.origin(), arguments);
    }
    if (to instanceof Value.Tuple tuple) {
      List<Value> items = applyAll(binder, tuple.items());
      return items == null ? to : new Value.Tuple(items);
    }
    if (to instanceof Value.Union union) {
      List<Value> options = applyAll(binder, union.options());
      return options == null ? to : Value.anyOf(options);
    }
    return to;
  }

  /** Null if none of them changes. */
  private @Nullable List<Value> applyAll(Binder binder, List<Value> values) {
    List<Value> applied = new ArrayList<>(values.size());
    boolean changed = false;
    for (Value each : values) {
      Value result = apply(binder, each);
      changed |= result != each;
      applied.add(result);
    }
    return changed ? applied : null;
  }

  /**
   * Applies this to an inner substitution, and adds the variables that {@code user} closes over.
   */
  private Substitution compose(Binder binder, Substitution inner, Decl user) {
    Substitution result = EMPTY;
    boolean changed = false;
    for (Substitution at = inner; at.rest != null && at.variable != null; at = at.rest) {
      if (result.get(at.variable) == null) {
        result = result.plus(at.variable, apply(binder, at.value));
        changed |= result.value != at.value;
      }
    }
    if (!changed) {
      result = inner;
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
