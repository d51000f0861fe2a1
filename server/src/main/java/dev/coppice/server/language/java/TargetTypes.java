package dev.coppice.server.language.java;

import com.google.common.primitives.Ints;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Calls;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.JvmFacts.JavaOperation;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The type that is expected where an expression stands. It types the lambda in {@code
 * list.sort(comparing(item -> item.name))}, and chooses among a method reference's overloads.
 *
 * <p>Only what lies further out or further left is asked, and never which overload the outer call
 * runs, since that depends on the expression itself.
 */
final class TargetTypes extends RuleSet {
  /** For each expression of a unit, the call or the conversion that it is an operand of, or -1. */
  private final Map<Unit, int[]> users = new HashMap<>();

  TargetTypes(Binder binder) {
    super(binder);
  }

  /**
   * An object of the expected type; unknown where overloads disagree on it.
   *
   * @param given what is known of the expression already, which rules overloads out
   */
  Value of(Unit unit, int expr, Value given) {
    int user = users.computeIfAbsent(unit, TargetTypes::usersIn)[expr];
    if (user < 0) {
      return Value.UNKNOWN;
    }
    int[] operands = unit.exprs().operands(user);
    if (!unit.exprs().is(user, Op.CALL)) {
      return values.of(unit, operands[1]).instance();
    }
    int index = Ints.indexOf(operands, expr);
    Found function = null;
    Value wanted = Value.UNKNOWN;
    for (Found each : candidates(unit, user)) {
      Decl parameter = Calls.parameterFor(calls.parameters(each), unit, operands, index);
      if (parameter == null || !overloads.takes(each, operands.length)) {
        continue;
      }
      Value type = calls.typeOf(each, parameter);
      if (binder.rules(unit).calls().fit(type, given, unit) < 0) {
        continue;
      }
      if (function == null) {
        function = each;
        wanted = type;
      } else if (!values.isSameType(wanted, type)) {
        return Value.UNKNOWN;
      }
    }
    Found chosen = function;
    return chosen == null
        ? Value.UNKNOWN
        : binder.budget().nested(Value.UNKNOWN, () -> calls.wantedAt(chosen, unit, user, index));
  }

  private List<Found> candidates(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    int named = exprs.is(callee, Op.APPLY) ? exprs.first(callee) : callee;
    return exprs.callOf(named) == call && exprs.spaces(named) == Space.CALLABLE
        ? binder.candidates(unit, named, Space.CALLABLE).found()
        : calls.overloadsOf(values.of(unit, callee), unit);
  }

  private static int[] usersIn(Unit unit) {
    Exprs exprs = unit.exprs();
    int[] users = new int[exprs.count()];
    Arrays.fill(users, Exprs.NONE);
    for (int expr = 0; expr < users.length; expr++) {
      if (exprs.is(expr, Op.CALL) || exprs.is(expr, JavaOperation.CONVERSION)) {
        for (int operand : exprs.operands(expr)) {
          if (operand >= 0) {
            users[operand] = expr;
          }
        }
      }
    }
    return users;
  }
}
