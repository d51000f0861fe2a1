package dev.coppice.server.language.go;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.GoFacts;
import dev.coppice.worker.facts.GoFacts.GoOperation;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import java.util.EnumSet;
import java.util.List;

/** How Go binds. This class has the values of indexing, {@code range} and variadic parameters. */
public final class GoRules extends RuleSet implements ValueRules, CallRules {
  private final GoMembers goMembers;

  private GoRules(Binder binder, GoMembers goMembers) {
    super(binder);
    this.goMembers = goMembers;
  }

  public static Rules of(Binder binder, GoResolver resolver) {
    GoLibraries libraries = new GoLibraries(binder);
    GoMembers members = new GoMembers(binder, libraries);
    return new Rules(
        binder,
        Language.GO,
        "go",
        EnumSet.of(Trait.EXTENSIONS, Trait.STATIC_TYPES, Trait.STRUCTURAL_INTERFACES),
        members,
        new GoNames(binder, resolver, members, libraries),
        new GoRules(binder, members));
  }

  /** The signature that Go documents for {@code append} does not say that it keeps the type. */
  @Override
  public Value result(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    if (exprs.is(callee, Op.NAME)
        && unit.nameOf(callee).equals("append")
        && exprs.operands(call).length > 0) {
      Binding named = binder.bind(unit, callee);
      if (named.hasDecls() && GoMembers.isPredeclared(named.first())) {
        return values.of(unit, exprs.operands(call)[0]);
      }
    }
    return calls.result(unit, call);
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return values.builtin(GoFacts.SLICE, parameter.unit(), item);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return whole instanceof Value.External ? whole : Value.UNKNOWN;
  }

  @Override
  public Value operation(Unit unit, int expr) {
    int[] operands = unit.exprs().operands(expr);
    return switch (unit.exprs().operation(expr, GoOperation.class)) {
      case INDEX -> indexed(values.of(unit, operands[0]), operands[1], unit);
      case RANGE_KEY -> element(values.of(unit, operands[0]), 0, unit);
      case RANGE_VALUE -> element(values.of(unit, operands[0]), 1, unit);
      case BUILD_CONSTRAINT -> Value.UNKNOWN;
    };
  }

  private Value indexed(Value operand, int indexes, Unit unit) {
    boolean generic = operand instanceof Value.Type || operand instanceof Value.Callable;
    return generic && values.of(unit, indexes).instance() instanceof Value.Tuple types
        ? values.applied(operand, types.items())
        : element(operand, 1, unit);
  }

  /** The first or second value that a loop over a container or an iterator function gives. */
  private Value element(Value whole, int index, Unit asker) {
    Value.Instance container = goMembers.container(whole, asker);
    if (container != null) {
      List<Value> held = values.typeArguments(container);
      boolean isPosition = index == 0 && container.type().name().equals(GoFacts.SLICE);
      return isPosition ? Value.UNKNOWN : held.get(Math.min(index, held.size() - 1));
    }
    Value callback = parameter(whole, 0, asker);
    if (callback.isKnown()) {
      return parameter(callback, index, asker);
    }
    return hierarchy.of(whole, asker).external();
  }

  private Value parameter(Value function, int index, Unit asker) {
    Found signature = calls.signature(function, asker);
    List<Value> types = signature == null ? List.of() : calls.parameterTypes(signature);
    return index < types.size() ? types.get(index) : Value.UNKNOWN;
  }
}
