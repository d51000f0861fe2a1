package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Narrowing;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Tells the options of a union apart by a member that they have, or by the constant in it. */
final class Discriminants extends RuleSet {
  /** Each type's member of a name, as each test of a long chain asks every option again. */
  private final Map<String, Cache<Decl, Tag>> tags = new HashMap<>();

  private record Tag(boolean declared, Value held) {}

  Discriminants(Binder binder) {
    super(binder);
  }

  /** The value of {@link ScriptOp#HAS} or {@link ScriptOp#HAS_NOT}. */
  Value narrow(Value subject, Unit unit, int expr, boolean has) {
    Value options =
        subject instanceof Value.Variable variable && variable.of().kind() == Kind.TYPE_PARAMETER
            ? Value.anyOf(hierarchy.supertypes(variable.of()))
            : subject;
    if (!(options instanceof Value.Union)) {
      return subject;
    }
    Site site = Site.hidden(unit.nameOf(expr), Space.VALUE, unit.root());
    int compared = unit.exprs().operands(expr)[1];
    if (compared < 0) {
      return Narrowing.filter(options, each -> tag(each, site).declared == has).or(() -> subject);
    }
    if (!(values.of(unit, compared) instanceof Value.Constant constant)) {
      return subject;
    }
    // Options that say nothing of the constant, such as a bound, give way to those that name it.
    Value naming =
        has
            ? Narrowing.filter(options, each -> holds(tag(each, site), constant, true, false))
            : Value.UNKNOWN;
    return naming
        .or(() -> Narrowing.filter(options, each -> holds(tag(each, site), constant, has, true)))
        .or(() -> subject);
  }

  /** Whether a member can be equal, or else unequal, to a constant. */
  private static boolean holds(Tag tag, Value.Constant constant, boolean equal, boolean ifWider) {
    for (Value each : tag.held.options()) {
      if (each instanceof Value.Constant own
          ? own.text().equals(constant.text()) == equal
          : ifWider) {
        return true;
      }
    }
    return false;
  }

  private Tag tag(Value option, Site site) {
    Supplier<Tag> find =
        () -> {
          Binding member = binder.member(option, site);
          return new Tag(member.hasDecls(), values.of(member));
        };
    return option instanceof Value.Instance plain && plain.with().isEmpty()
        ? tags.computeIfAbsent(site.name(), unused -> binder.cache(new Tag(false, Value.UNKNOWN)))
            .get(plain.type(), find)
        : find.get();
  }
}
