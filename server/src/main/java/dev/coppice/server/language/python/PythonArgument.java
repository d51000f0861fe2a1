package dev.coppice.server.language.python;

import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.Values;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a call, written or implied. Its value is worked out only if it is asked for.
 *
 * @param name is empty unless it is passed by name
 */
record PythonArgument(String name, Form form, Supplier<Value> value) {
  static final PythonArgument NONE = new PythonArgument("", Form.NONE, () -> Value.UNKNOWN);

  /** Stands for whatever a function needs. */
  static final PythonArgument ANY = new PythonArgument("", Form.SPREAD, () -> Value.UNKNOWN);

  enum Form {
    PLAIN,
    /** The constant {@code None}. */
    NONE,
    /** {@code *items}, whose value is an item. */
    SPREAD,
    /** {@code **options}. */
    SPREAD_NAMED
  }

  static PythonArgument of(Value value) {
    return new PythonArgument("", Form.PLAIN, () -> value);
  }

  static List<PythonArgument> of(Values values, Unit unit, int call) {
    Exprs exprs = unit.exprs();
    List<PythonArgument> arguments = new ArrayList<>();
    for (int expr : exprs.operands(call)) {
      boolean named = exprs.is(expr, Op.KEYWORD);
      int given = named ? exprs.first(expr) : expr;
      Form form =
          !exprs.is(given, Op.OPERATION)
              ? Form.PLAIN
              : switch (exprs.operation(given, PythonOperation.class)) {
                case NONE -> Form.NONE;
                case SPREAD -> Form.SPREAD;
                case SPREAD_NAMED -> Form.SPREAD_NAMED;
                default -> Form.PLAIN;
              };
      arguments.add(
          new PythonArgument(named ? unit.nameOf(expr) : "", form, () -> values.of(unit, given)));
    }
    return arguments;
  }

  boolean isSpread() {
    return form == Form.SPREAD || form == Form.SPREAD_NAMED;
  }

  /** The parameter that takes each argument; null where there is none. */
  static List<@Nullable Decl> assign(List<PythonArgument> arguments, List<Decl> parameters) {
    List<@Nullable Decl> takers = new ArrayList<>();
    int position = 0;
    for (PythonArgument argument : arguments) {
      Decl taker = null;
      if (!argument.name.isEmpty()) {
        for (Decl each : parameters) {
          boolean named = !each.has(Flag.VARIADIC) && each.name().equals(argument.name);
          taker = taker == null && (named || each.has(PythonMark.KEYWORDS)) ? each : taker;
        }
      } else if (argument.form != Form.SPREAD_NAMED && position < parameters.size()) {
        Decl next = parameters.get(position);
        taker = next.has(PythonMark.NAMED_ONLY) || next.has(PythonMark.KEYWORDS) ? null : next;
        position += taker == null || taker.has(Flag.VARIADIC) ? 0 : 1;
      }
      takers.add(taker);
    }
    return takers;
  }
}
