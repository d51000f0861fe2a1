package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.RustForms;
import java.util.ArrayList;
import java.util.List;

/** Ranks namesakes by their {@code cfg}, be it written on them or put there by a wrapping macro. */
final class Conditions {
  private Conditions() {}

  /** The same declarations, with those first that are compiled together with the asker. */
  static List<Decl> ranked(Binder binder, List<Decl> namesakes, Decl asker) {
    if (namesakes.size() < 2) {
      return namesakes;
    }
    boolean fromInactive = isInactive(binder, itemAround(asker));
    List<Decl> ranked = new ArrayList<>();
    List<Decl> others = new ArrayList<>();
    for (Decl decl : namesakes) {
      boolean wanted = fromInactive && decl.unit().equals(asker.unit());
      (isInactive(binder, decl) == wanted ? ranked : others).add(decl);
    }
    ranked.addAll(others);
    return ranked;
  }

  static boolean isInactive(Binder binder, Decl decl) {
    Unit unit = decl.unit();
    int guard = decl.isFile() ? -1 : unit.decls().context(decl.id());
    while (guard >= 0
        && unit.exprs().op(guard) == Op.SPECIAL
        && unit.nameOf(guard).equals(RustForms.GUARD)) {
      int[] operands = unit.exprs().operands(guard);
      if (operands[0] >= 0 && unit.exprs().op(operands[0]).isReference()) {
        Binding macro = binder.bind(unit, operands[0]);
        if (macro.hasDecls()
            ? macro.first().has(RustForms.DEACTIVATES)
            : unit.nameOf(operands[0]).startsWith("cfg_not_")) {
          return true;
        }
      }
      guard = operands[1];
    }
    return decl.has(RustForms.INACTIVE);
  }

  private static Decl itemAround(Decl scope) {
    while (!scope.isFile() && scope.name().isEmpty()) {
      scope = scope.scope();
    }
    return scope;
  }
}
