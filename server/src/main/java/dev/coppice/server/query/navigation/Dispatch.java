package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Trait;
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
  private final Answer<Decl> members;
  private final List<Decl> overridden;

  public Dispatch(Binder binder, Answer<Decl> members) {
    this.binder = binder;
    this.members = members;
    Set<Decl> above = new LinkedHashSet<>();
    for (Decl member : members.best()) {
      above.addAll(Types.overridden(binder, member));
      above.addAll(Types.overriddenInSubtypes(binder, member));
    }
    members.best().forEach(above::remove);
    this.overridden = List.copyOf(above);
  }

  /** The members through which they are reached, in libraries too. */
  public List<Decl> overridden() {
    return overridden;
  }

  /**
   * Their own uses and, as possible, those of the overridden members. A library's members are left
   * out, as every object has some of those.
   */
  public Answer<Use> uses() {
    List<Use> through = new ArrayList<>();
    List<Decl> own = overridden.stream().filter(each -> !each.isInLibrary()).toList();
    Answer<Use> uses = References.of(binder, members, own, through);
    through.removeIf(this::isOnSuper);
    if (through.isEmpty()) {
      return uses;
    }
    List<Decl> owners =
        members.best().stream().map(each -> Types.typeOf(binder, each.scope())).toList();
    Set<Use> possible = new TreeSet<>(uses.possible());
    possible.addAll(on(owners, Answer.exactly(through)).exact());
    uses.exact().forEach(possible::remove);
    return new Answer<>(uses.exact(), List.copyOf(possible), uses.incomplete());
  }

  /** The types as which an object of some types, or of their subtypes, may be seen. */
  private Set<Decl> related(List<Decl> types) {
    Set<Decl> related = new HashSet<>();
    for (Decl type : types) {
      if (related.add(type)) {
        related.addAll(Types.descendants(binder, type));
      }
    }
    List.copyOf(related).forEach(type -> related.addAll(Types.ancestors(binder, type)));
    return related;
  }

  /** Leaves out the uses of an inherited member whose receivers cannot be of some types. */
  public Answer<Use> on(List<Decl> types, Answer<Use> uses) {
    Set<Decl> related = related(types);
    return uses.filter(use -> use.role() == Use.Role.DECLARATION || mayBeOn(related, use));
  }

  private boolean mayBeOn(Set<Decl> types, Use use) {
    int receiver = receiverOf(use);
    Value value =
        receiver < 0 ? Value.UNKNOWN : binder.values().of(binder.unit(use.file()), receiver);
    Decl type =
        value instanceof Value.Instance object
            ? object.type()
            : value instanceof Value.Variable self ? self.of() : null;
    if (type == null || !type.kind().isClassLike() || types.contains(type)) {
      return true;
    }
    // A type need not name the interfaces that it fits.
    return type.kind() == Kind.INTERFACE
        && !binder.rules(type.unit()).has(Trait.INHERITED_OVERLOADS);
  }

  private boolean isOnSuper(Use use) {
    int receiver = receiverOf(use);
    return receiver >= 0 && binder.unit(use.file()).exprs().is(receiver, Op.SUPER);
  }

  /** The expression before the dot, or -1. */
  private int receiverOf(Use use) {
    Unit unit = binder.unit(use.file());
    int reference =
        unit.referenceAt(unit.lines().offsetOf(use.range().line(), use.range().column()));
    return reference >= 0 && unit.exprs().is(reference, Op.MEMBER)
        ? unit.exprs().first(reference)
        : Exprs.NONE;
  }
}
