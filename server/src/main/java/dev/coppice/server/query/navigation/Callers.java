package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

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
  public static Answer<Calls> of(Binder binder, Answer<Decl> subjects) {
    return among(binder, subjects, References.of(binder, subjects));
  }

  /** The calls among some uses of the subjects. */
  public static Answer<Calls> among(Binder binder, Answer<Decl> subjects, Answer<Use> uses) {
    boolean functions = subjects.best().stream().allMatch(decl -> decl.kind().isFunction());
    return uses.filter(
            use ->
                use.role() == Use.Role.CALL
                    || (functions && use.role() == Use.Role.READ && !isExport(binder, use)))
        .map(use -> new Calls(around(binder, use), List.of(use)))
        .transform(Callers::grouped);
  }

  /** The nearest named function or type that a use stands in, else its file. */
  public static Decl around(Binder binder, Use use) {
    return callerAround(binder.unit(use.file()).decl(use.scope()));
  }

  /** What a function calls, its lambdas included, in the order of the first calls. */
  public static Answer<Calls> madeBy(Binder binder, Decl caller) {
    Unit unit = caller.unit();
    return madeAt(
        binder,
        unit,
        expr -> callerAround(unit.decl(unit.exprs().scope(expr))).equals(caller),
        name -> {});
  }

  /**
   * What the whole text of a declaration calls outside itself.
   *
   * @param unknown is given each name that is called there and leads to no declaration
   */
  public static Answer<Calls> madeWithin(Binder binder, Decl decl, Consumer<String> unknown) {
    Unit unit = decl.unit();
    // Annotations stand before the name, and do not run with the body.
    int start = decl.nameAt();
    int end = unit.decls().end(decl.id());
    return madeAt(
            binder,
            unit,
            expr -> unit.exprs().offset(expr) >= start && unit.exprs().offset(expr) < end,
            unknown)
        .filter(calls -> calls.other.equals(decl) || !calls.other.isInside(decl));
  }

  private static Answer<Calls> madeAt(
      Binder binder, Unit unit, IntPredicate wanted, Consumer<String> unknown) {
    Exprs exprs = unit.exprs();
    List<Answer<Calls>> calls = new ArrayList<>();
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.offset(expr) >= 0 && exprs.op(expr) != Op.KEYWORD && wanted.test(expr)) {
        boolean called = exprs.callOf(expr) >= 0;
        Use site = new Use(unit.file(), unit.rangeOf(expr), Use.Role.CALL, exprs.scope(expr));
        Answer<Decl> callees =
            Definitions.decls(new Cursor(binder, unit, exprs.offset(expr), expr, null), false);
        if (called && callees.isEmpty() && !binder.bind(unit, expr).hasDecls()) {
          unknown.accept(unit.nameOf(expr));
        }
        calls.add(
            new Answer<>(callees.exact().stream().limit(1).toList(), callees.possible(), List.of())
                .filter(callee -> isCallee(callee, called))
                .map(callee -> new Calls(callee, List.of(site))));
      }
    }
    return Answer.concat(calls).transform(Callers::grouped).lacking(binder.budget().causes());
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
            || scope.kind() == Kind.NAMESPACE
            || isLocalValue(scope))) {
      scope = scope.scope();
    }
    return scope;
  }

  /**
   * The initializer of a function's variable, or of a literal's property, runs with the function.
   */
  private static boolean isLocalValue(Decl decl) {
    return decl.has(Flag.LOCAL) && !decl.kind().isFunction() && !decl.kind().isType();
  }

  /** Joins the calls of each other function, in the order of their first sites. */
  private static List<Calls> grouped(List<Calls> single) {
    List<Calls> sorted = new ArrayList<>(single);
    sorted.sort((a, b) -> a.sites.get(0).compareTo(b.sites.get(0)));
    Map<Decl, Calls> joined = new LinkedHashMap<>();
    for (Calls each : sorted) {
      joined
          .computeIfAbsent(each.other, other -> new Calls(other, new ArrayList<>()))
          .sites
          .addAll(each.sites);
    }
    return List.copyOf(joined.values());
  }
}
