package dev.coppice.server.language.c;

import static dev.coppice.server.language.c.Platforms.ALWAYS;
import static dev.coppice.server.language.c.Platforms.LIKELY;
import static dev.coppice.server.language.c.Platforms.NEVER;
import static dev.coppice.server.language.c.Platforms.OPEN;
import static dev.coppice.server.language.c.Platforms.UNLIKELY;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.CForms;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Estimates whether the usual build compiles a place, from the conditions around it, on the scale
 * of {@link Platforms}. It orders the variants of a name; all of them stay in the index.
 */
record Likelihoods(Binder binder, CResolver resolver) {
  /** A macro that more files define is too much trouble to follow. */
  private static final int MAX_DEFINERS = 3;

  int of(Decl decl) {
    return at(decl.unit(), decl.nameAt());
  }

  /** Puts first the variants that are more likely to be compiled. */
  Binding sorted(Binding variants) {
    if (variants.found().size() < 2) {
      return variants;
    }
    List<Found> found = new ArrayList<>(variants.found());
    found.sort(Comparator.comparingInt(each -> -Math.min(of(each.decl()), LIKELY)));
    return variants.narrowedTo(found);
  }

  int at(Unit unit, int offset) {
    if (isForeign(unit.file())) {
      return NEVER;
    }
    List<Decl> marks =
        binder.once("c marks", unit, 0, List.of(), () -> unit.named(CForms.CONDITION));
    int low = 0;
    for (int high = marks.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (marks.get(middle).nameAt() <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? ALWAYS : truth(unit, marks.get(low - 1).valueExpr());
  }

  /** How likely the includes on the way to a file are to take effect. */
  int ofWay(Reach reach, SourceFile from, SourceFile to) {
    int way = ALWAYS;
    for (Reach.Gate gate : reach.gatesTo(to)) {
      way = Math.min(way, of(gate));
    }
    if (way >= OPEN) {
      return way;
    }
    Reach fresh = new Reach(binder.snapshot(), resolver, from, gate -> of(gate) >= OPEN);
    return binder.once("c likely reach", from, 0, fresh, () -> fresh).holds(to) ? OPEN : way;
  }

  private int of(Reach.Gate gate) {
    return binder.once(
        "c gate",
        gate.includer(),
        gate.target(),
        OPEN,
        () -> of(binder.unit(gate.includer()), gate.target()));
  }

  private int of(Unit includer, int target) {
    int best = NEVER;
    for (Import each : includer.imports()) {
      if ((each.form() & CForms.CONDITIONAL) != 0
          && resolver.resolve(includer.file(), each) instanceof Resolution.Files files
          && files.ids()[0] == target) {
        best = Math.max(best, at(includer, includer.lines().offsetOf(each.range().line(), 0) + 1));
      }
    }
    return best;
  }

  private boolean isForeign(SourceFile file) {
    return binder.once(
        "c foreign",
        file,
        0,
        false,
        () ->
            file.id() >= 0
                && Platforms.likelihood(binder.snapshot().relative(file.path())) == NEVER);
  }

  private int truth(Unit unit, int expr) {
    return expr < 0 ? ALWAYS : binder.once("c truth", unit, expr, OPEN, () -> evaluate(unit, expr));
  }

  private int evaluate(Unit unit, int expr) {
    Exprs exprs = unit.exprs();
    if (exprs.op(expr) == Op.NAME) {
      return defined(unit, expr, true);
    }
    int[] operands = exprs.operands(expr);
    return switch (unit.nameOf(expr)) {
      case CForms.AND -> Math.min(truth(unit, operands[0]), truth(unit, operands[1]));
      case CForms.OR -> Math.max(truth(unit, operands[0]), truth(unit, operands[1]));
      case CForms.NOT -> ALWAYS - truth(unit, operands[0]);
      case CForms.DEFINED -> operands[0] < 0 ? OPEN : defined(unit, operands[0], false);
      case CForms.TRUE -> ALWAYS;
      default -> OPEN;
    };
  }

  private int defined(Unit unit, int reference, boolean asTrue) {
    String name = unit.nameOf(reference);
    if (name.equals("__cplusplus")) {
      return resolver.isMostlyCpp() ? LIKELY : UNLIKELY;
    }
    Unit library = binder.rules(unit).stubs();
    if (library != null && !library.root().declared(name).isEmpty()) {
      return LIKELY;
    }
    if (Platforms.predefines(name) != OPEN) {
      return Platforms.predefines(name);
    }
    List<SourceFile> files =
        binder.snapshot().declaring(Keys.global(Keys.hash(""), Keys.hash(name)));
    files.removeIf(file -> file == unit.file() || !Globals.isHeader(file));
    if (files.size() > MAX_DEFINERS) {
      return OPEN;
    }
    files.add(unit.file());
    int best = -1;
    for (SourceFile file : files) {
      Unit definer = file == unit.file() ? unit : binder.unit(file);
      for (Decl macro : definer.named(name)) {
        boolean inTime = file != unit.file() || macro.nameAt() < unit.exprs().offset(reference);
        if (macro.kind() == Kind.MACRO && inTime) {
          best = Math.max(best, asTrue && macro.has(CForms.ZERO) ? NEVER : of(macro));
        }
      }
    }
    return best < 0
        ? Platforms.configures(name)
        : best == NEVER && asTrue ? UNLIKELY : Math.min(best, LIKELY);
  }
}
