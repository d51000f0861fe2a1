package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The call hierarchy, one level at a time. Passing a function on counts as calling it. */
public final class Callers {
  /**
   * The calls between a function and one other.
   *
   * @param other the caller or the callee; a caller may be a type, a variable or a file too
   * @param sites where the caller names the callee
   */
  public record Calls(Decl other, List<Use> sites) {}

  private Callers() {}

  /** Who calls any of the subjects, by path and position. */
  public static List<Calls> of(Binder binder, List<Decl> subjects, Cancellation cancellation) {
    boolean functions = subjects.stream().allMatch(decl -> decl.kind().isFunction());
    Map<Decl, List<Use>> callers = new LinkedHashMap<>();
    for (Use use : References.of(binder, subjects, cancellation)) {
      if (use.role() == Use.Role.CALL
          || (functions && use.role() == Use.Role.READ && !isExport(binder, use))) {
        Decl caller = callerAround(binder.unit(use.file()).decl(use.scope()));
        callers.computeIfAbsent(caller, unused -> new ArrayList<>()).add(use);
      }
    }
    return grouped(callers);
  }

  /** What a function calls, its lambdas included, in the order of the first calls. */
  public static List<Calls> madeBy(Binder binder, Decl caller) {
    Unit unit = caller.unit();
    Exprs exprs = unit.exprs();
    Map<Decl, List<Use>> callees = new LinkedHashMap<>();
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.offset(expr) < 0
          || exprs.op(expr) == Op.KEYWORD
          || !callerAround(unit.decl(exprs.scope(expr))).equals(caller)) {
        continue;
      }
      Binding binding = binder.bind(unit, expr);
      boolean called = exprs.second(expr) >= 0;
      if (binding.hasDecls() && !binding.first().isOutside() && isCallee(binding.first(), called)) {
        Cursor cursor = new Cursor(binder, unit, exprs.offset(expr), expr, null);
        Use site = new Use(unit.file(), unit.rangeOf(expr), Use.Role.CALL, exprs.scope(expr));
        callees
            .computeIfAbsent(Definitions.decls(cursor, false).get(0), unused -> new ArrayList<>())
            .add(site);
      }
    }
    List<Calls> calls = grouped(callees);
    calls.sort((a, b) -> a.sites.get(0).compareTo(b.sites.get(0)));
    return calls;
  }

  private static boolean isExport(Binder binder, Use use) {
    Unit unit = binder.unit(use.file());
    int offset = unit.lines().offsetOf(use.range().line(), use.range().column());
    return unit.decl(use.scope()).children(Kind.ALIAS).stream()
        .anyMatch(
            alias -> alias.valueExpr() >= 0 && unit.exprs().offset(alias.valueExpr()) == offset);
  }

  private static boolean isCallee(Decl decl, boolean called) {
    return called
        ? !decl.has(Flag.LOCAL) || decl.kind().isFunction()
        : decl.kind().isFunction() && !decl.has(Flag.GETTER);
  }

  /** The nearest named function or type that a scope is or is in, else its file. */
  private static Decl callerAround(Decl scope) {
    while (!scope.isFile()
        && (scope.name().isEmpty()
            || !scope.kind().canBeSymbol()
            || scope.kind() == Kind.NAMESPACE)) {
      scope = scope.scope();
    }
    return scope;
  }

  private static List<Calls> grouped(Map<Decl, List<Use>> sites) {
    List<Calls> calls = new ArrayList<>();
    sites.forEach(
        (other, uses) -> {
          Collections.sort(uses);
          calls.add(new Calls(other, uses));
        });
    return calls;
  }
}
