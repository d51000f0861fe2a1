package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.RustFacts;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What calls give, those too that the extractor makes of {@code for}, {@code .await} and indexing.
 */
final class RustCalls extends RuleSet implements CallRules {
  /** The functions that by convention make an object of their own type. */
  private static final Set<String> CONSTRUCTORS = Set.of("new", "from", "default");

  private final RustValues rust;
  private final RustMembers access;
  private final RustTraits traits;

  RustCalls(Binder binder, RustValues rust, RustMembers access, RustTraits traits) {
    super(binder);
    this.rust = rust;
    this.access = access;
    this.traits = traits;
  }

  @Override
  public Value result(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    Decl scope = unit.decl(exprs.scope(call));
    Value known =
        exprs.is(callee, Op.MEMBER)
                && unit.nameOf(callee).startsWith("__")
                && exprs.offset(callee) < 0
            ? operator(unit, callee, scope)
            : null;
    known = known != null ? known : rust.construction(unit, call);
    if (known != null) {
      return known;
    }
    Value result = calls.result(unit, call);
    if (result instanceof Value.External outside
        && values.of(unit, callee) instanceof Value.External) {
      return outsideResult(unit, call, outside);
    }
    return access.settled(completed(result, unit, call, scope), scope);
  }

  /** A library's result may hold a closure's type, as {@code Map<Self, F>} does: its signature. */
  @Override
  public Value returned(Decl function) {
    Substitution closures = Substitution.EMPTY;
    for (Decl parameter :
        LibraryCrates.holds(function) ? values.typeParameters(function) : List.<Decl>of()) {
      for (int bound : parameter.supertypeExprs()) {
        if (function.unit().exprs().is(bound, Op.DECLARED)
            && values.of(function.unit(), bound) instanceof Value.Callable signature) {
          closures = closures.plus(parameter, signature);
        }
      }
    }
    return closures.apply(binder, values.held(function));
  }

  /** What an operator gives by the real traits; null where the stubs have a method for it. */
  private @Nullable Value operator(Unit unit, int member, Decl scope) {
    String name = unit.nameOf(member);
    if (name.equals("__try") || !access.hasStandard()) {
      return null;
    }
    Value operand = access.settled(values.of(unit, unit.exprs().first(member)), scope);
    for (Value step : access.steps(operand, scope)) {
      if (step instanceof Value.Instance object
          && object.type().isStub()
          && access.member(step, Site.hidden(name, Space.ANY, scope)).hasDecls()) {
        return access.settled(calls.returnedBy(members.valueOf(step, name, scope)), scope);
      }
      Value given =
          access.settled(
              switch (name) {
                case "__item" -> traits.associated(step, "Item", scope);
                case "__await" ->
                    traits.associated(step, "Output", Set.of("Future", "IntoFuture"), scope);
                case "__index" -> traits.associated(step, "Output", Set.of("Index"), scope);
                default -> Value.UNKNOWN;
              },
              scope);
      if (given.isKnown()) {
        return given;
      }
    }
    return operand instanceof Value.External ? operand : Value.UNKNOWN;
  }

  /**
   * Fills in the results of the standard methods whose signatures leave them to the trait solver.
   */
  private Value completed(Value result, Unit unit, int call, Decl scope) {
    List<Found> targets = calls.targets(unit, call);
    if (targets.isEmpty() || !LibraryCrates.holds(targets.get(0).decl())) {
      return result;
    }
    Decl method = targets.get(0).decl();
    Value receiver = targets.get(0).with().get(method.scope());
    if (receiver == null || !access.hasStandard()) {
      return result;
    }
    if (method.scope().name().equals("Iterator") && method.name().equals("collect")) {
      Value items = values.builtin("Vec", unit, traits.associated(receiver, "Item", scope));
      return rust.merged(result, items, scope);
    }
    if (method.scope().name().equals("str") && !(result instanceof Value.Instance)) {
      // Macros declare the types that its iterators have.
      return calls
          .returnedBy(members.valueOf(receiver, "__" + method.name(), scope))
          .or(() -> result);
    }
    int[] arguments = unit.exprs().operands(call);
    if (method.scope().name().equals(RustFacts.SLICE)
        && method.name().startsWith("get")
        && arguments.length == 1) {
      boolean ranged =
          values.of(unit, arguments[0]) instanceof Value.Instance index
              && index.type().name().startsWith("Range");
      Value part = ranged ? receiver : values.typeArguments(receiver).get(0);
      return result instanceof Value.Instance option && option.type().kind() == Kind.ENUM
          ? values.applied(result.asType(), List.of(part)).instance()
          : part;
    }
    return result;
  }

  /** A function from outside may hand back what it is given, or what it is asked for. */
  private Value outsideResult(Unit unit, int call, Value.External result) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    if (!result.arguments().isEmpty()) {
      return Value.UNKNOWN;
    }
    for (int argument : exprs.operands(call)) {
      Value value = values.of(unit, argument);
      if (value instanceof Value.Callable || rust.holds(value, RustCalls::isOwn)) {
        return Value.UNKNOWN;
      }
    }

    int owner = exprs.op(callee) == Op.MEMBER ? exprs.first(callee) : Exprs.NONE;
    return values.of(unit, owner) instanceof Value.External type
            && !type.name().isEmpty()
            && Character.isUpperCase(type.name().charAt(0))
            && CONSTRUCTORS.contains(result.name())
        ? type
        : result;
  }

  private static boolean isOwn(Value value) {
    return value instanceof Value.Instance object && !object.type().isStub();
  }
}
