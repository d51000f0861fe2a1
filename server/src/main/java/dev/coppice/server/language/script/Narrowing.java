package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.function.Predicate;

/** What is left of a value's type once a test has passed or failed. */
final class Narrowing {
  private final Binder binder;
  private final Unit unit;

  Narrowing(Binder binder, Unit unit) {
    this.binder = binder;
    this.unit = unit;
  }

  /** Where the subject is an object like {@code tested}. */
  Value to(Value subject, Value tested) {
    Value wanted = ScriptMembers.holder(tested).instance();
    if (!wanted.isKnown()) {
      return subject;
    }
    Value fitting = filter(subject, option -> isSubtype(option, wanted));
    if (fitting.isKnown()) {
      return fitting;
    }
    boolean replaces = subject instanceof Value.Union || isSubtype(wanted, subject);
    return replaces ? wanted : Value.anyOf(List.of(wanted, subject));
  }

  Value without(Value subject, Value tested) {
    Value unwanted = ScriptMembers.holder(tested).instance();
    return orElse(filter(subject, option -> !isSubtype(option, unwanted)), subject);
  }

  /** The options of a union that do, or do not, have a member, or have a constant in it. */
  Value byMember(Value subject, int name, int literal, boolean has) {
    if (!(subject instanceof Value.Union)) {
      return subject;
    }
    Site site = new Site(unit.nameOf(name), Space.VALUE, unit.root(), -1);
    return orElse(
        filter(subject, option -> remains(binder.member(option, site), literal, has)), subject);
  }

  private boolean remains(Binding member, int literal, boolean has) {
    if (literal < 0) {
      return member.hasDecls() == has;
    }
    Value held = binder.values().of(member);
    String wanted = unit.nameOf(literal);
    return filter(
                held,
                each ->
                    (each instanceof Value.External constant && constant.name().equals(wanted))
                        == has)
            .isKnown()
        || (!has && !held.isKnown());
  }

  private boolean isSubtype(Value value, Value of) {
    if (of instanceof Value.Union union) {
      return union.options().stream().anyMatch(each -> isSubtype(value, each));
    }
    if (of instanceof Value.External outside) {
      return value instanceof Value.External given && given.name().equals(outside.name());
    }
    if (!(of instanceof Value.Instance object)) {
      return false;
    }
    String builtin = object.type().isOutside() ? object.type().name() : "";
    return (value instanceof Value.Callable && builtin.equals("Function"))
        || (value instanceof Value.Tuple && builtin.equals("Array"))
        || binder.hierarchy().of(value, unit).indexOf(object.type()) >= 0;
  }

  private static Value filter(Value subject, Predicate<Value> kept) {
    List<Value> options = subject instanceof Value.Union union ? union.options() : List.of(subject);
    return Value.anyOf(options.stream().filter(kept).toList());
  }

  private static Value orElse(Value preferred, Value otherwise) {
    return preferred.isKnown() ? preferred : otherwise;
  }
}
