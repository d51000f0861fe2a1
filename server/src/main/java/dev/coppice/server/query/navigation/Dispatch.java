package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * How code reaches some members without naming them: it names a member that they override. Without
 * this, a method that is only ever called through its interface would seem unused.
 */
public final class Dispatch {
  private final Binder binder;
  private final List<Decl> members;
  private final List<Decl> overridden;

  public Dispatch(Binder binder, List<Decl> members) {
    this.binder = binder;
    this.members = members;
    Set<Decl> above = new LinkedHashSet<>();
    members.forEach(member -> above.addAll(Types.overridden(binder, member)));
    members.forEach(above::remove);
    this.overridden = List.copyOf(above);
  }

  /** The members through which they are reached, in libraries too. */
  public List<Decl> overridden() {
    return overridden;
  }

  /**
   * Adds to their own uses, as possible, those of the overridden members. A library's members are
   * left out, as every object has some of those.
   */
  public Answer<Use> extend(Answer<Use> uses) {
    List<Decl> own = overridden.stream().filter(each -> !each.isInLibrary()).toList();
    if (own.isEmpty()) {
      return uses;
    }
    Set<Decl> receivers = receivers();
    Answer<Use> through =
        References.of(binder, Answer.possibly(own))
            .filter(use -> use.role() != Use.Role.DECLARATION && mayReach(use, receivers));
    Set<Use> possible = new TreeSet<>(uses.possible());
    possible.addAll(through.possible());
    uses.exact().forEach(possible::remove);
    return new Answer<>(uses.exact(), new ArrayList<>(possible), uses.incomplete())
        .lacking(through.incomplete());
  }

  /** The types as which an object with one of the members may be seen. */
  private Set<Decl> receivers() {
    Set<Decl> types = new HashSet<>();
    for (Decl member : members) {
      Decl type = Types.typeOf(binder, member.scope());
      if (types.add(type)) {
        types.addAll(Types.descendants(binder, type));
      }
    }
    List.copyOf(types).forEach(type -> types.addAll(Types.ancestors(binder, type)));
    return types;
  }

  private boolean mayReach(Use use, Set<Decl> receivers) {
    Unit unit = binder.unit(use.file());
    Exprs exprs = unit.exprs();
    int reference =
        unit.referenceAt(unit.lines().offsetOf(use.range().line(), use.range().column()));
    if (reference < 0 || !exprs.is(reference, Op.MEMBER)) {
      return true;
    }
    int receiver = exprs.first(reference);
    if (exprs.is(receiver, Op.SUPER)) {
      return false;
    }
    Value value = binder.values().of(unit, receiver);
    Decl type =
        value instanceof Value.Instance object
            ? object.type()
            : value instanceof Value.Variable self ? self.of() : null;
    return type == null || type.kind() != Kind.CLASS || receivers.contains(type);
  }
}
