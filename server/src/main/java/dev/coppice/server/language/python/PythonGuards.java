package dev.coppice.server.language.python;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which declarations exist for the interpreter in use, by the conditions that they stand under. */
final class PythonGuards {
  private static final String PLATFORM = platform(System.getProperty("os.name", ""));

  private final PythonModules modules;
  private final Map<Unit, List<Decl>> skipped = new HashMap<>();

  PythonGuards(PythonModules modules) {
    this.modules = modules;
  }

  /** Whether it exists wherever its scope does. */
  boolean isLive(Decl decl) {
    Decls decls = decl.unit().decls();
    int scopeStart = decl.scope().isFile() ? -1 : decl.scope().nameAt();
    for (Decl branch : skippedIn(decl.unit())) {
      int start = decls.start(branch.id());
      if (start > scopeStart && start <= decl.nameAt() && decl.nameAt() < decls.end(branch.id())) {
        return false;
      }
    }
    return true;
  }

  /** The branches of a file that a type checker does not enter. */
  List<Decl> skippedIn(Unit unit) {
    List<Decl> found = skipped.get(unit);
    if (found == null) {
      found = new ArrayList<>();
      Decls decls = unit.decls();
      for (int id = 1; id < decls.count(); id++) {
        if (decls.has(id, PythonMark.GUARDED) && is(unit, decls.value(id), false)) {
          found.add(unit.decl(id));
        }
      }
      skipped.put(unit, found);
    }
    return found;
  }

  /** Whether a condition surely has an outcome. */
  private boolean is(Unit unit, int condition, boolean outcome) {
    if (condition < 0) {
      return false;
    }
    int[] operands = unit.exprs().operands(condition);
    return switch (unit.exprs().operation(condition, PythonOperation.class)) {
      case CHECKING -> outcome;
      case SINCE_VERSION ->
          (modules.installation(unit.file()).minor() >= Integer.parseInt(unit.nameOf(condition)))
              == outcome;
      case ON_PLATFORM -> PLATFORM.startsWith(unit.nameOf(condition)) == outcome;
      case NOT -> is(unit, operands[0], !outcome);
      case BOTH ->
          outcome
              ? is(unit, operands[0], true) && is(unit, operands[1], true)
              : is(unit, operands[0], false) || is(unit, operands[1], false);
      default -> false;
    };
  }

  private static String platform(String system) {
    return system.startsWith("Windows") ? "win32" : system.startsWith("Mac") ? "darwin" : "linux";
  }
}
