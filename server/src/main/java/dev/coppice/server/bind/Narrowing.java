package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is left of a value once a test of its type has passed or failed. */
public final class Narrowing {
  private final Binder binder;

  Narrowing(Binder binder) {
    this.binder = binder;
  }

  /** The subject, where it is an object like {@code wanted}, which may be a union. */
  public Value to(Value subject, Value wanted, Unit asker) {
    if (!wanted.isKnown() || !subject.isKnown()) {
      return wanted.isKnown() ? wanted : subject;
    }
    Value fitting = filter(subject, option -> isAny(option, wanted, asker));
    Value bounds = subject.map(this::bounds);
    Value narrower =
        filter(
            wanted,
            type ->
                isAny(type, bounds, asker)
                    && fitting.options().stream().noneMatch(each -> isAny(each, type, asker)));
    // A type that is unrelated to the subject's adds to it, unless that was one of several.
    return Value.anyOf(List.of(fitting, narrower))
        .or(() -> subject instanceof Value.Union ? wanted : Value.anyOf(List.of(wanted, subject)));
  }

  /** The subject, where it is no object like {@code unwanted}, which may be a union. */
  public Value without(Value subject, Value unwanted, Unit asker) {
    return subject instanceof Value.Union
        ? filter(subject, option -> !isAny(option, unwanted, asker)).or(() -> subject)
        : subject;
  }

  /** The options of a value that pass a test; unknown if none does. */
  public static Value filter(Value value, Predicate<Value> kept) {
    List<Value> options = new ArrayList<>();
    for (Value option : value.options()) {
      if (kept.test(option)) {
        options.add(option);
      }
    }
    if (options.size() < 2) {
      return options.isEmpty() ? Value.UNKNOWN : options.get(0);
    }
    return options.size() == value.options().size() ? value : new Value.Union(options);
  }

  /** Whether an object's type is, or extends, that of another; see {@link ValueRules#isSubtype}. */
  public boolean inherits(Value object, Value wanted, Unit asker) {
    if (object instanceof Value.Type && wanted instanceof Value.Type) {
      return isAny(object.instance(), wanted.instance(), asker);
    }
    if (wanted instanceof Value.Instance type) {
      return binder.hierarchy().of(object, asker).indexOf(type.type()) >= 0;
    }
    return wanted instanceof Value.External type
        && binder.hierarchy().of(object, asker).others().stream()
            .anyMatch(
                each -> each instanceof Value.External base && base.name().equals(type.name()));
  }

  /** The value of an {@link Op#NARROWED}. */
  Value ofUse(Unit unit, int expr) {
    Exprs exprs = unit.exprs();
    int use = exprs.first(expr);
    int[] operands = exprs.operands(expr);
    int variable = use;
    while (exprs.is(variable, Op.MEMBER) || exprs.is(variable, Op.NARROWED)) {
      variable = exprs.first(variable);
    }
    boolean holds =
        operands[1] < 0
            || !exprs.is(variable, Op.NAME)
            || Objects.equals(source(unit, variable), source(unit, operands[1]));
    Value narrowed = holds ? binder.values().of(unit, operands[0]) : Value.UNKNOWN;
    return narrowed.or(() -> binder.values().of(unit, use));
  }

  /** The declaration or the assignment from which a variable has its value. */
  private @Nullable Decl source(Unit unit, int reference) {
    Binding binding = binder.bind(unit, reference);
    if (!binding.hasDecls()) {
      return null;
    }
    Decl assignment = binder.scopes().narrowing(Site.of(unit, reference), binding.first());
    return assignment == null ? binding.first() : assignment;
  }

  /** The types of which a variable is known to be; any other value itself. */
  private Value bounds(Value value) {
    if (!(value instanceof Value.Variable variable)) {
      return value;
    }
    return variable.of().kind().holdsMembers()
        ? binder.hierarchy().inside(variable.of())
        : Value.anyOf(binder.hierarchy().supertypes(variable.of()));
  }

  private boolean isAny(Value object, Value types, Unit asker) {
    ValueRules rules = binder.rules(asker).values();
    for (Value type : types.options()) {
      if (rules.isSubtype(object, type, asker)) {
        return true;
      }
    }
    return false;
  }
}
