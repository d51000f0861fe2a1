package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.List;

/** Calls of functions and of objects with call signatures, and how arguments fit overloads. */
final class ScriptCalls extends RuleSet implements CallRules {
  ScriptCalls(Binder binder) {
    super(binder);
  }

  @Override
  public Value result(Unit unit, int call) {
    int callee = unit.exprs().first(call);
    String name = unit.exprs().is(callee, Op.MEMBER) ? unit.nameOf(callee) : "";
    if ((name.equals("bind") || name.equals("call") || name.equals("apply"))
        && values.of(unit, unit.exprs().first(callee)) instanceof Value.Callable function) {
      return name.equals("bind") ? function : calls.returnedBy(function);
    }
    return calls.result(unit, call);
  }

  @Override
  public List<Found> callOperators(Value object, Ancestry ancestry, Unit asker) {
    List<Found> found = new ArrayList<>();
    for (Layer layer : ancestry.layers()) {
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        if (method.name().isEmpty() && method.has(Flag.BODILESS)) {
          found.add(new Found(method, layer.with(), true));
        }
      }
    }
    return found;
  }

  /** Types are structural, and a callback may ignore parameters. */
  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    if (argument instanceof Value.Callable
        && !(parameter instanceof Value.Union)
        && calls.signature(parameter, asker) != null) {
      return Overloads.SUBTYPE;
    }
    if (argument instanceof Value.Constant given && parameter instanceof Value.Constant wanted) {
      return wanted.text().equals(given.text()) ? Overloads.EXACT : Overloads.MISFIT;
    }
    int fit = overloads.fit(parameter, argument, asker);
    if (parameter instanceof Value.Instance wanted
        && argument instanceof Value.Instance given
        && fit == Overloads.MISFIT) {
      return wanted.type().kind() == Kind.CLASS || given.type().isInLibrary()
          ? fit
          : Overloads.CONVERTED;
    }
    boolean constant = argument.options().get(0) instanceof Value.Constant;
    if (constant
        && fit > 0
        && (parameter instanceof Value.Variable || fit == Overloads.EXACT)
        && !(parameter instanceof Value.Union)) {
      return Overloads.EXACT
          - 1; // An overload that names the constant goes first, then the earliest.
    }
    return fit;
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return values.builtin("Array", parameter.unit(), item);
  }
}
