package dev.coppice.server.bind;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Edges;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Binds references as their language does, working out only the types that a question needs. One
 * serves one query on one thread, and holds on to all that it has read. What differs between
 * languages is in their {@link Rules}.
 */
public final class Binder {
  private final Snapshot snapshot;
  private final Edges edges;
  private final Budget budget;
  private final boolean readsLibraries;
  private final BiFunction<Binder, Language, Rules> rules;
  private final Map<SourceFile, Unit> units = new HashMap<>();
  private final Map<Language, Rules> rulesInUse = new EnumMap<>(Language.class);
  private final Questions questions;
  private final Scopes scopes;
  private final Members members;
  private final Hierarchy hierarchy;
  private final Values values;
  private final Calls calls;
  private final Overloads overloads;
  private final Guesses guesses;
  private final Cache<Unit, Binding> references;
  private final Cache<Unit, Binding> imports;
  private final Cache<Decl, Binding> aliases;

  /** Takes a function that makes the rules of a {@linkplain Language#family family}. */
  public Binder(
      Snapshot snapshot,
      Edges edges,
      Budget budget,
      boolean readsLibraries,
      BiFunction<Binder, Language, Rules> rules) {
    this.readsLibraries = readsLibraries;
    this.snapshot = snapshot;
    this.edges = edges;
    this.budget = budget;
    this.rules = rules;
    questions = new Questions(budget);
    scopes = new Scopes(this);
    members = new Members(this);
    hierarchy = new Hierarchy(this);
    values = new Values(this);
    calls = new Calls(this);
    overloads = new Overloads(this);
    guesses = new Guesses(this);
    references = cache(Binding.UNKNOWN);
    imports = cache(Binding.UNKNOWN);
    aliases = cache(Binding.ABSENT);
  }

  /** A binder for the same query whose limits, once reached, do not mark that query's answer. */
  public Binder apart() {
    return new Binder(snapshot, edges, new Budget(budget), readsLibraries, rules);
  }

  public Budget budget() {
    return budget;
  }

  /** False for a resolver's binder, as edges must neither wait for libraries nor depend on them. */
  public boolean readsLibraries() {
    return readsLibraries;
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public Edges edges() {
    return edges;
  }

  public Scopes scopes() {
    return scopes;
  }

  public Members members() {
    return members;
  }

  public Hierarchy hierarchy() {
    return hierarchy;
  }

  public Values values() {
    return values;
  }

  public Calls calls() {
    return calls;
  }

  public Overloads overloads() {
    return overloads;
  }

  public Guesses guesses() {
    return guesses;
  }

  public Rules rules(Unit unit) {
    return rules(unit.file().language());
  }

  public Rules rules(Language language) {
    Rules known = rulesInUse.get(language.family());
    if (known == null) {
      known = rules.apply(this, language.family());
      rulesInUse.put(language.family(), known);
    }
    return known;
  }

  public Unit unit(SourceFile file) {
    return units.computeIfAbsent(file, unused -> snapshot.unit(file, budget));
  }

  /** Makes a cache that lasts as long as this binder. A cycle in it gets the fallback. */
  public <K, V> Cache<K, V> cache(V fallback) {
    return new Cache<>(questions, fallback);
  }

  /**
   * What a reference refers to, as users are told: for a member of an unknown receiver, the
   * likeliest members of that name are possible.
   */
  public Answer<Decl> resolve(Unit unit, int reference) {
    Binding binding = bind(unit, reference);
    if (binding.state() == Binding.State.POSSIBLE && unit.exprs().is(reference, Op.NAME)) {
      Site site = Site.of(unit, reference);
      return Answer.possibly(rules(unit).names().likeliest(binding.decls(), site));
    }
    if (binding.state() != Binding.State.UNKNOWN || !unit.exprs().is(reference, Op.MEMBER)) {
      return binding.answer();
    }
    List<Decl> likely = new ArrayList<>(rules(unit).members().guess(unit, reference));
    likely.removeIf(decl -> !guesses.mayMean(unit, reference, decl));
    return Answer.possibly(likely);
  }

  /** Whether a reference is to a member, and the receiver's type does not tell to which. */
  public boolean isUndecided(Unit unit, int reference) {
    Binding binding = bind(unit, reference);
    if (!unit.exprs().is(reference, Op.MEMBER) || !binding.isAbsent()) {
      return binding.state() == Binding.State.UNKNOWN && unit.exprs().is(reference, Op.MEMBER);
    }
    // Without static types, an object may well have members that its known type lacks.
    Value receiver = values.of(unit, unit.exprs().first(reference));
    return !rules(unit).has(Trait.STATIC_TYPES)
        && !(receiver instanceof Value.Module || receiver instanceof Value.Namespace);
  }

  /** What a reference refers to, with overloads told apart by the call that it is the callee of. */
  public Binding bind(Unit unit, int reference) {
    return references.get(
        unit,
        reference,
        () -> {
          Binding all = candidates(unit, reference, unit.exprs().spaces(reference));
          int call = unit.exprs().callOf(reference);
          return call < 0 ? all : overloads.narrow(all, unit, call);
        });
  }

  /** All that a reference may refer to in the given spaces, every overload too. */
  public Binding candidates(Unit unit, int reference, int spaces) {
    return candidates(unit, reference, unit.nameOf(reference), spaces);
  }

  /** The {@link #candidates} that a reference would have if it bore another name. */
  public Binding candidates(Unit unit, int reference, String name, int spaces) {
    Exprs exprs = unit.exprs();
    Site site = Site.of(unit, reference).asking(name, spaces);
    return switch (exprs.op(reference)) {
      case NAME -> rules(unit).lookup(site);
      case MEMBER -> member(values.of(unit, exprs.first(reference)), site);
      default -> rules(unit).calls().parameterNamed(unit, exprs.second(reference), site);
    };
  }

  /** Looks a member up by the rules of the language that asks. */
  public Binding member(Value receiver, Site site) {
    return rules(site.unit()).members().member(receiver, site);
  }

  /** What the import with this index leads to. */
  public Binding imported(Unit unit, int index) {
    return imports.get(
        unit, index, () -> rules(unit).names().imported(unit, unit.imports().get(index)));
  }

  /** Makes a binding of declarations, with each alias among them replaced by what it stands for. */
  public Binding follow(List<Found> candidates, int spaces) {
    List<Found> found = new ArrayList<>(candidates.size());
    Binding aliased = Binding.ABSENT;
    for (Found each : candidates) {
      if (each.decl().kind() != Kind.ALIAS) {
        found.add(each);
        continue;
      }
      Binding target = target(each.decl(), spaces);
      // An alias that leads to another space does not hide what is further out in this one.
      if (target.isAbsent() && target(each.decl(), Space.ANY).isAbsent()) {
        target = Binding.UNKNOWN;
      }
      for (Found real : target.found()) {
        if (found.stream().noneMatch(known -> known.decl().equals(real.decl()))) {
          found.add(real);
        }
      }
      if (!aliased.isExact() && !target.isAbsent()) {
        aliased = target;
      }
    }
    Binding all = found.isEmpty() ? aliased : Binding.of(found).from(aliased.origin());
    return aliased.state() == Binding.State.POSSIBLE ? all.asPossible() : all;
  }

  /** What an alias stands for. */
  public Binding target(Decl alias, int spaces) {
    Unit unit = alias.unit();
    int expr = alias.valueExpr();
    if (expr < 0) {
      return Binding.UNKNOWN;
    }
    return aliases.get(
        alias,
        spaces,
        () ->
            switch (unit.exprs().op(expr)) {
              case NAME, MEMBER -> candidates(unit, expr, spaces & unit.exprs().spaces(expr));
              case IMPORT -> imported(unit, unit.exprs().first(expr));
              case DECLARED -> Binding.of(unit.decl(unit.exprs().first(expr)));
              default -> denoted(values.of(unit, expr));
            });
  }

  /** The binding of an alias whose value is no plain reference. */
  public static Binding denoted(Value value) {
    if (value instanceof Value.Callable callable) {
      return Binding.of(callable.overloads());
    }
    if (value instanceof Value.Module module) {
      return Binding.of(module.scope());
    }
    if (value instanceof Value.Type type && type.instance() instanceof Value.Instance object) {
      return Binding.of(object.type());
    }
    return value.isKnown() ? Binding.to(value) : Binding.UNKNOWN;
  }

  /** Whether a declaration is one that a lookup in these spaces can give. */
  static boolean answers(Decl decl, int spaces) {
    return decl.has(spaces) && decl.kind() != Kind.NARROWING;
  }

  static boolean isOrdered(Decl decl) {
    return decl.has(Flag.AFTER_NAME | Flag.AFTER_END);
  }
}
