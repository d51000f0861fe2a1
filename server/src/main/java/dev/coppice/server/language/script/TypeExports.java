package dev.coppice.server.language.script;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.facts.Symbols;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Tells whether what a file exports under a name is only a type, through any re-exports. It reads
 * facts itself, as a binder would ask for the very edges whose kinds this decides.
 */
final class TypeExports {

  private enum Meaning {
    ABSENT,
    TYPE,
    VALUE
  }

  private final Snapshot layout;
  private final BiFunction<SourceFile, Import, Resolution> locate;

  TypeExports(Snapshot layout, BiFunction<SourceFile, Import, Resolution> locate) {
    this.layout = layout;
    this.locate = locate;
  }

  /** Whether all that an import takes for its aliases with a mark are mere types. */
  boolean takesOnlyTypes(SourceFile from, Import wanted, ScriptMark mark, int target) {
    Unit unit = from.unit();
    for (int id = 1; id < unit.decls().count(); id++) {
      int member = unit.decl(id).valueExpr();
      if (unit.decl(id).has(mark)
          && unit.exprs().first(member) >= 0
          && importOf(unit, unit.exprs().first(member)).range().equals(wanted.range())
          && exported(target, unit.nameOf(member), new HashSet<>()) != Meaning.TYPE) {
        return false;
      }
    }
    return true;
  }

  private static Import importOf(Unit unit, int module) {
    return unit.imports().get(unit.exprs().first(module));
  }

  private Meaning exported(int fileId, String name, Set<Object> seen) {
    SourceFile file = layout.file(fileId);
    if (file == null || !seen.add(fileId + " " + name)) {
      return Meaning.ABSENT;
    }
    if (listsValue(file.summary().symbols(), name)) {
      return Meaning.VALUE;
    }
    Unit unit = file.unit();
    Meaning meaning = declared(unit, name, true, seen);
    for (Decl wildcard : unit.root().declared("*")) {
      meaning =
          meaning == Meaning.ABSENT ? imported(unit, wildcard.valueExpr(), name, seen) : meaning;
    }
    return meaning;
  }

  /** The usual case, told without loading the file's facts. */
  private static boolean listsValue(Symbols symbols, String name) {
    for (int row = 0; row < symbols.count(); row++) {
      Kind kind = symbols.kind(row);
      if (symbols.container(row) < 0
          && (kind == Kind.CLASS || kind == Kind.FUNCTION || kind == Kind.CONSTANT)
          && symbols.names().length(row) == name.length()
          && symbols.names().get(row).equals(name)) {
        return true;
      }
    }
    return false;
  }

  private Meaning declared(Unit unit, String name, boolean exported, Set<Object> seen) {
    Meaning meaning = Meaning.ABSENT;
    for (Decl decl : unit.root().declared(name)) {
      if (meaning != Meaning.VALUE
          && (exported ? decl.has(Flag.EXPORTED) : !decl.has(Flag.MEMBER_ONLY))) {
        meaning = of(decl, seen);
      }
    }
    return meaning;
  }

  private Meaning of(Decl decl, Set<Object> seen) {
    int value = decl.valueExpr();
    if (decl.kind() != Kind.ALIAS || value < 0 || !seen.add(decl)) {
      return decl.has(Space.VALUE) ? Meaning.VALUE : Meaning.TYPE;
    }
    Unit unit = decl.unit();
    return switch (unit.exprs().op(value)) {
      case NAME -> declared(unit, unit.nameOf(value), false, seen);
      case MEMBER -> imported(unit, unit.exprs().first(value), unit.nameOf(value), seen);
      case DECLARED -> of(unit.decl(unit.exprs().first(value)), seen);
      default -> Meaning.VALUE;
    };
  }

  private Meaning imported(Unit unit, int module, String name, Set<Object> seen) {
    if (!unit.exprs().is(module, Op.IMPORT)) {
      return Meaning.ABSENT;
    }
    Import wanted = importOf(unit, module);
    Meaning meaning =
        locate.apply(unit.file(), wanted) instanceof Resolution.Files target
            ? exported(target.ids()[0], name, seen)
            : Meaning.ABSENT;
    return meaning == Meaning.VALUE && wanted.kind() == EdgeKind.TYPE ? Meaning.TYPE : meaning;
  }
}
