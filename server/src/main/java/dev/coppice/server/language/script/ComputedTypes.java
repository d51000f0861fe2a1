package dev.coppice.server.language.script;

import com.google.common.base.Equivalence;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Conditional types, indexed access and the like. While one cannot be decided it is a {@link
 * Value.Projection}, whose owner holds what it is computed from, and each substitution tries again.
 * Whoever needs its members before that takes its {@linkplain #apparent apparent type}.
 */
final class ComputedTypes extends RuleSet {
  /**
   * The type without values. In a condition, {@code null} and {@code undefined} count as it too.
   */
  static final Value NEVER = new Value.Constant("never", Value.UNKNOWN);

  /** At this depth {@code tsc} too takes a type to be infinite. The budget is told. */
  private static final int DEEPEST = 100;

  /** An undecided type that is nested in itself more often than this counts as endless. */
  private static final int FEW_UNFOLDINGS = 3;

  private final TypeSystem types;
  private final Cache<Decl, List<Decl>> captured = binder.cache(List.of());
  private final Multiset<Decl> unfolding = HashMultiset.create();
  private final Cache<Object, Value> apparents = binder.cache(Value.UNKNOWN);
  private int depth;

  /** The type that was found to recur. Nothing more is unfolded until its outermost level ends. */
  private @Nullable Decl endless;

  /** The parts of {@code check extends target ? yes : no}, in terms of its own variables. */
  private final class Condition {
    final Decl block;
    final int[] operands;

    Condition(Decl block) {
      this.block = block;
      this.operands = block.unit().exprs().operands(block.valueExpr());
    }

    Value check() {
      return part(1);
    }

    Value target() {
      return part(2);
    }

    Value branch(boolean holds) {
      return part(holds ? 3 : 4);
    }

    List<Decl> inferred() {
      return block.children(Kind.TYPE_PARAMETER);
    }

    /** The bare type parameter that is checked, over whose options the condition distributes. */
    @Nullable Decl distributed() {
      return check() instanceof Value.Variable variable
              && variable.of().kind() == Kind.TYPE_PARAMETER
          ? variable.of()
          : null;
    }

    private Value part(int index) {
      return values.of(block.unit(), operands[index]).instance();
    }
  }

  ComputedTypes(Binder binder, TypeSystem types) {
    super(binder);
    this.types = types;
  }

  /** An object of the conditional type whose scope is a block, before any substitution. */
  Value conditional(Decl block) {
    List<Value> variables = new ArrayList<>();
    captured(block).forEach(each -> variables.add(new Value.Variable(each)));
    return projected(new Value.Tuple(variables), block);
  }

  /** The type that a marker computes from an operand, or the projection that waits for more. */
  Value projected(Value operand, Decl marker) {
    Value result = compute(operand, marker, false);
    return result == null ? new Value.Projection(operand, marker) : result;
  }

  /**
   * A value without projections: an undecided condition is either of its branches, so a member of
   * the result is only possible unless they agree on it.
   */
  Value apparent(Value value) {
    if (!(value instanceof Value.Projection waiting)) {
      return value.options().stream().anyMatch(Value.Projection.class::isInstance)
          ? union(value.options().stream().map(this::apparent).toList())
          : value;
    }
    if (endless != null) {
      return Value.UNKNOWN;
    }
    return unfolding.contains(waiting.alias())
        ? unfold(waiting)
        : apparents.get(Equivalence.identity().wrap(waiting), () -> unfold(waiting));
  }

  /** A type that keeps recurring is unknown as a whole: its first few cases would be a guess. */
  private Value unfold(Value.Projection waiting) {
    Decl marker = waiting.alias();
    if (unfolding.count(marker) == FEW_UNFOLDINGS) {
      endless = marker;
      return Value.UNKNOWN;
    }
    unfolding.add(marker);
    Value result = compute(waiting.owner(), marker, true);
    result = result == null ? Value.UNKNOWN : apparent(result);
    unfolding.remove(marker);
    if (!marker.equals(endless) || unfolding.contains(marker)) {
      return result;
    }
    endless = null;
    return marker.isInLibrary() ? TypeSystem.OPAQUE : Value.UNKNOWN;
  }

  /** Whether a name is among keys that a condition filters, as in {@code Exclude<keyof T, K>}. */
  Fit keeps(Value.Projection filter, Value.Constant name, Unit asker) {
    Decl variable =
        isCondition(filter.alias()) ? new Condition(filter.alias()).distributed() : null;
    if (variable == null) {
      return Fit.MAYBE;
    }
    Substitution with = substitution(filter.owner(), filter.alias());
    Value keys = Objects.requireNonNullElse(with.get(variable), Value.UNKNOWN);
    Value result = decide(new Condition(filter.alias()), with.plus(variable, name), true);
    return result == NEVER ? Fit.NO : types.mapped.hasKey(keys, name, asker);
  }

  /** The type parameters around a declaration that it may depend on. */
  List<Decl> captured(Decl decl) {
    return captured.get(
        decl,
        () -> {
          List<Decl> found = new ArrayList<>();
          for (Decl scope = decl.scope(); !scope.isFile(); scope = scope.scope()) {
            if (scope.kind() != Kind.MODULE) {
              found.addAll(values.typeParameters(scope));
            }
          }
          if (isCondition(decl)) {
            Set<String> named = namesIn(decl);
            found.removeIf(each -> !named.contains(each.name()));
          }
          return found;
        });
  }

  /** What the type parameters of a declaration, and those around it, stand for in one use. */
  List<Value> arguments(Decl decl, Substitution with) {
    List<Value> found = new ArrayList<>();
    for (Decl own : decl.kind().isClassLike() ? values.typeParameters(decl) : List.<Decl>of()) {
      found.add(Objects.requireNonNullElse(with.get(own), Value.UNKNOWN));
    }
    for (Decl outer : decl.scope().isFile() ? List.<Decl>of() : captured(decl)) {
      found.add(Objects.requireNonNullElse(with.get(outer), new Value.Variable(outer)));
    }
    return found;
  }

  /** A union without {@code never}, unless all its options are that. */
  static Value union(List<Value> options) {
    List<Value> kept = new ArrayList<>(options);
    kept.removeIf(each -> each == NEVER);
    return kept.isEmpty() ? NEVER : Value.anyOf(kept);
  }

  /** Null where it has to wait, unless it is forced. */
  private @Nullable Value compute(Value operand, Decl marker, boolean forced) {
    if (depth == DEEPEST) {
      binder.budget().note("a type is computed from others more than 100 levels deep");
      return Value.UNKNOWN;
    }
    if (!binder.budget().enter()) {
      return Value.UNKNOWN;
    }
    depth++;
    Value result =
        isCondition(marker)
            ? distribute(new Condition(marker), substitution(operand, marker), forced)
            : !forced && waits(operand)
                ? null
                : operate(operand, marker.unit(), marker.valueExpr());
    depth--;
    binder.budget().leave();
    return result;
  }

  private Value operate(Value operand, Unit unit, int expr) {
    if (unit.exprs().is(expr, ScriptOp.INDEX) && operand instanceof Value.Tuple pair) {
      return types.mapped.indexed(
          apparent(pair.items().get(0)), apparent(pair.items().get(1)), unit);
    }
    return unit.exprs().is(expr, Op.MEMBER)
        ? types.member(operand, unit.nameOf(expr), unit)
        : types.operations.apply(unit, expr, () -> apparent(operand));
  }

  private @Nullable Value distribute(Condition condition, Substitution with, boolean forced) {
    Decl variable = condition.distributed();
    Value check = with.apply(binder, condition.check());
    if (!forced
        && (waits(check)
            || (variable != null && check.options().stream().anyMatch(MappedTypes::isKeys)))) {
      return null;
    }
    if (variable == null) {
      return decide(condition, with, forced);
    }
    List<Value> results = new ArrayList<>();
    for (Value option : apparent(check).options()) {
      Value result =
          option == NEVER ? NEVER : decide(condition, with.plus(variable, option), forced);
      if (result == null) {
        return null;
      }
      results.add(result);
    }
    return union(results);
  }

  private @Nullable Value decide(Condition condition, Substitution with, boolean forced) {
    Unit unit = condition.block.unit();
    Value check = apparent(with.apply(binder, condition.check()));
    Value target = with.apply(binder, condition.target());
    Substitution learnt = with;
    if (!condition.inferred().isEmpty()) {
      // Taking apart what is not known, such as a long text, would only unfold types at random.
      if (check == TypeSystem.OPAQUE
          || (target == TypeSystem.OPAQUE && Globals.standardName(check).equals("String"))) {
        return TypeSystem.OPAQUE;
      }
      TypeInference inference = new TypeInference(types, unit, condition.inferred(), true);
      inference.match(target, check);
      Substitution open = Substitution.EMPTY;
      for (Decl each : condition.inferred()) {
        learnt = learnt.plus(each, inference.valueOf(each));
        open = open.plus(each, Value.UNKNOWN);
      }
      target = open.apply(binder, target);
    }
    Fit fit = types.assignability.of(check, target, unit);
    if (fit != Fit.MAYBE) {
      return learnt.apply(binder, condition.branch(fit == Fit.YES));
    }
    return forced
        ? union(
            List.of(
                learnt.apply(binder, condition.branch(true)),
                with.apply(binder, condition.branch(false))))
        : null;
  }

  /** Whether a value is, or is directly made of, a type parameter or an undecided type. */
  private boolean waits(Value value) {
    if (value instanceof Value.Variable variable) {
      return variable.of().kind() == Kind.TYPE_PARAMETER;
    }
    List<Value> parts = List.of();
    if (value instanceof Value.Tuple tuple) {
      parts = tuple.items();
    } else if (value instanceof Value.Union union) {
      parts = union.options();
    } else if (value instanceof Value.Instance object
        && object.type().kind() == Kind.OBJECT
        && !object.type().has(ScriptMark.LITERAL)) {
      parts = arguments(object.type(), object.with());
      return parts.stream().anyMatch(each -> each instanceof Value.Variable && waits(each));
    }
    return value instanceof Value.Projection
        || (binder.budget().spend() && parts.stream().anyMatch(this::waits));
  }

  private Substitution substitution(Value operand, Decl block) {
    Substitution with = Substitution.EMPTY;
    if (operand instanceof Value.Tuple arguments) {
      List<Decl> variables = captured(block);
      for (int i = Math.min(variables.size(), arguments.items().size()) - 1; i >= 0; i--) {
        with = with.plus(variables.get(i), arguments.items().get(i));
      }
    }
    return with;
  }

  private static boolean isCondition(Decl marker) {
    return marker.kind() == Kind.BLOCK;
  }

  /** The names in a conditional type. Its expressions directly precede its own. */
  private static Set<String> namesIn(Decl block) {
    Set<String> names = new HashSet<>();
    Unit unit = block.unit();
    int start = unit.decls().start(block.id());
    for (int expr = block.valueExpr(); expr >= 0; expr--) {
      int offset = unit.exprs().offset(expr);
      if (offset >= start) {
        names.add(unit.nameOf(expr));
      } else if (offset >= 0) {
        break;
      }
    }
    return names;
  }
}
