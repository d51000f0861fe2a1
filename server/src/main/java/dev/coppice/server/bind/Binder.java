package dev.coppice.server.bind;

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
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Binds references as their language does, working out only the types that a question needs. One
 * serves one query on one thread, and holds on to all that it has read. What differs between
 * languages is in their {@link Rules}.
 */
public final class Binder {
  private final Snapshot snapshot;
  private final Edges edges;
  private final Function<Language, Rules> rules;
  private final Map<SourceFile, Unit> units = new HashMap<>();
  private final Map<Language, Rules> rulesInUse = new EnumMap<>(Language.class);
  private final Recall recall = new Recall();
  private final Scopes scopes = new Scopes(this);
  private final Members members = new Members(this);
  private final Hierarchy hierarchy = new Hierarchy(this);
  private final Values values = new Values(this);
  private final Calls calls = new Calls(this);
  private final Overloads overloads = new Overloads(this);

  public Binder(Snapshot snapshot, Edges edges, Function<Language, Rules> rules) {
    this.snapshot = snapshot;
    this.edges = edges;
    this.rules = rules;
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

  public Rules rules(Unit unit) {
    return rulesInUse.computeIfAbsent(unit.file().language(), rules);
  }

  public Unit unit(SourceFile file) {
    return units.computeIfAbsent(file, SourceFile::unit);
  }

  /**
   * Computes something once for this binder. Where that leads back to itself or goes on too long,
   * the inner call gives the fallback.
   */
  public <T> T once(String question, Object subject, int detail, T fallback, Supplier<T> compute) {
    return recall.ask(question, subject, detail, fallback, compute);
  }

  /** What a reference refers to, with overloads told apart by the call that it is the callee of. */
  public Binding bind(Unit unit, int reference) {
    return once(
        "bind",
        unit,
        reference,
        Binding.UNKNOWN,
        () -> {
          Binding all = candidates(unit, reference, unit.exprs().spaces(reference));
          boolean called = unit.exprs().op(reference) != Op.KEYWORD;
          int call = called ? unit.exprs().second(reference) : Exprs.NONE;
          return call < 0 || all.found().size() < 2
              ? all
              : all.narrowedTo(overloads.choose(all.found(), unit, call));
        });
  }

  /** The same, or for a member of an unknown receiver the likeliest members of that name. */
  public Binding bindOrGuess(Unit unit, int reference) {
    Binding binding = bind(unit, reference);
    return binding.state() == Binding.State.UNKNOWN && unit.exprs().op(reference) == Op.MEMBER
        ? rules(unit).guess(this, unit, reference)
        : binding;
  }

  /** All that a reference may refer to in the given spaces, every overload too. */
  public Binding candidates(Unit unit, int reference, int spaces) {
    Exprs exprs = unit.exprs();
    Site site = Site.of(unit, reference);
    site = site.asking(site.name(), spaces);
    return switch (exprs.op(reference)) {
      case NAME -> rules(unit).lookup(this, site);
      case MEMBER -> member(values.of(unit, exprs.first(reference)), site);
      default -> calls.parameterNamed(unit, exprs.second(reference), site);
    };
  }

  /** Looks a member up by the rules of the language that asks. */
  public Binding member(Value receiver, Site site) {
    return rules(site.unit()).member(this, receiver, site);
  }

  /** What the import with this index leads to. */
  public Binding imported(Unit unit, int index) {
    return once(
        "import",
        unit,
        index,
        Binding.UNKNOWN,
        () -> rules(unit).imported(this, unit, unit.imports().get(index)));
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
      if (aliased.state() != Binding.State.BOUND && !target.isAbsent()) {
        aliased = target;
      }
    }
    return found.isEmpty() ? aliased : Binding.of(found).from(aliased.origin());
  }

  /** What an alias stands for. */
  public Binding target(Decl alias, int spaces) {
    Unit unit = alias.unit();
    int expr = alias.valueExpr();
    if (expr < 0) {
      return Binding.UNKNOWN;
    }
    return once(
        "alias",
        alias,
        spaces,
        Binding.ABSENT,
        () ->
            switch (unit.exprs().op(expr)) {
              case NAME, MEMBER -> candidates(unit, expr, spaces & unit.exprs().spaces(expr));
              case IMPORT -> imported(unit, unit.exprs().first(expr));
              case DECLARED -> Binding.of(unit.decl(unit.exprs().first(expr)));
              default -> rules(unit).denoted(this, values.of(unit, expr));
            });
  }

  /** Whether a declaration is one that a lookup in these spaces can give. */
  static boolean answers(Decl decl, int spaces) {
    return decl.has(spaces) && decl.kind() != Kind.NARROWING;
  }

  static boolean isOrdered(Decl decl) {
    return decl.has(Flag.AFTER_NAME | Flag.AFTER_END);
  }
}
