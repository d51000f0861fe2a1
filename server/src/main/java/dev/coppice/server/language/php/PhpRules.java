package dev.coppice.server.language.php;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.PhpFacts;
import dev.coppice.worker.facts.PhpFacts.PhpMark;
import dev.coppice.worker.facts.PhpFacts.PhpOperation;
import dev.coppice.worker.facts.Space;
import java.util.EnumSet;
import java.util.List;

/** The members of PHP's objects, and what its calls and loops give. */
public final class PhpRules extends RuleSet implements MemberRules, ValueRules, CallRules {
  private final Cache<Decl, Value> inheritedResults = binder.cache(Value.UNKNOWN);

  public static Rules of(Binder binder, PhpResolver resolver) {
    return new Rules(
        binder,
        Language.PHP,
        "php",
        EnumSet.of(Trait.NAMED_ARGUMENTS),
        new PhpRules(binder),
        new PhpNameRules(binder, resolver));
  }

  private PhpRules(Binder binder) {
    super(binder);
  }

  /** A method's name may be in any case. One that is missing may be a subclass's. */
  @Override
  public Binding member(Value receiver, Site site) {
    Binding found = members.of(receiver, site);
    if (!found.isAbsent() || !site.isWritten()) {
      return found;
    }
    List<Hierarchy.Layer> layers = hierarchy.of(receiver.instance(), site.unit()).layers();
    for (Hierarchy.Layer layer : layers) {
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        if (method.has(site.spaces()) && method.name().equalsIgnoreCase(site.name())) {
          return Binding.of(method);
        }
      }
    }
    if (site.has(PhpMark.IN_ARRAY)) {
      return Binding.ABSENT;
    }
    // A library may answer to any name, through __call or __get.
    return layers.stream().anyMatch(layer -> layer.holder().isInLibrary())
        ? Binding.external(site.name(), "")
        : Binding.UNKNOWN;
  }

  /** Beside an unknown value, a string in an array is most likely just a string. */
  @Override
  public List<Decl> guess(Unit unit, int reference) {
    return Site.of(unit, reference).has(PhpMark.IN_ARRAY)
        ? List.of()
        : MemberRules.super.guess(unit, reference);
  }

  /** The type that an overridden method documents holds for an override that says less. */
  @Override
  public Value returned(Decl function) {
    return values
        .writtenType(function)
        .or(() -> inheritedResults.get(function, () -> inheritedResult(function)))
        .or(() -> values.held(function))
        .or(
            () ->
                function.isInLibrary() && !function.isStub()
                    ? new Value.External("", "")
                    : Value.UNKNOWN);
  }

  /**
   * The published declarations of PHP's array functions lose the items' type; the stubs keep it.
   */
  @Override
  public Value result(Unit unit, int call) {
    List<Found> targets = calls.targets(unit, call);
    Decl function = targets.isEmpty() ? null : targets.get(0).decl();
    int[] arguments = unit.exprs().operands(call);
    if (function != null
        && arguments.length > 0
        && function.isInLibrary()
        && !function.isStub()
        && function.kind() == Kind.FUNCTION) {
      Binding stub =
          scopes.inStubs(Site.hidden(function.qualifiedName(), Space.CALLABLE, unit.root()));
      if (stub.hasDecls()) {
        Found twin = stub.found().get(0);
        Inference inference = new Inference(binder, unit, Substitution.EMPTY);
        inference.match(calls.parameterTypes(twin).get(0), values.of(unit, arguments[0]));
        return inference.result().apply(binder, calls.returned(twin));
      }
    }
    return calls.result(unit, call);
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    Site site = Site.hidden("__invoke", Space.CALLABLE, asker.root());
    return members.inLayers(ancestry.layers(), object, true, site).found();
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return values.builtin(PhpFacts.ARRAY, parameter.unit(), Value.UNKNOWN, item);
  }

  @Override
  public Value operation(Unit unit, int expr) {
    Value source = values.of(unit, unit.exprs().operands(expr)[0]);
    return switch (unit.exprs().operation(expr, PhpOperation.class)) {
      case ITEM ->
          traversed(source, unit)
              .or(() -> traversed(called(source, "getIterator", unit), unit))
              .or(() -> called(source, "current", unit));
    };
  }

  private Value inheritedResult(Decl method) {
    if (!method.scope().kind().isClassLike()) {
      return Value.UNKNOWN;
    }
    Value supertypes = Value.anyOf(hierarchy.supertypes(method.scope()));
    Binding base =
        members.inherited(supertypes, true, Site.hidden(method.name(), Space.CALLABLE, method));
    if (!base.hasDecls() || base.first().isStub()) {
      return Value.UNKNOWN;
    }
    Found found = base.found().get(0);
    return calls.returned(
        found.with(found.with().plus(base.first().scope(), new Value.Variable(method.scope()))));
  }

  private Value called(Value object, String method, Unit asker) {
    return calls.returnedBy(members.valueOf(object, method, asker.root()));
  }

  private Value traversed(Value source, Unit asker) {
    if (source instanceof Value.Union) {
      return source.map(option -> traversed(option, asker));
    }
    if (source instanceof Value.External outside) {
      // In a doc comment, a collection's last type argument is its item's.
      List<Value> arguments = outside.arguments();
      return arguments.isEmpty()
          ? new Value.External("", outside.origin())
          : arguments.get(arguments.size() - 1);
    }
    for (Hierarchy.Layer layer : hierarchy.of(source, asker).layers()) {
      if (layer.holder().isInLibrary() && layer.holder().name().equals("Traversable")) {
        List<Value> arguments =
            values.typeArguments(new Value.Instance(layer.holder(), layer.with()));
        Value item = arguments.isEmpty() ? Value.UNKNOWN : arguments.get(arguments.size() - 1);
        return item instanceof Value.Variable open && open.of().isInLibrary()
            ? Value.UNKNOWN
            : item;
      }
    }
    return Value.UNKNOWN;
  }
}
