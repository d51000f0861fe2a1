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
  private static final int MAX_DEPTH = 200;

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

  boolean isTypeOnly(int fileId, String name) {
    return exported(fileId, name, new HashSet<>(), 0) == Meaning.TYPE;
  }

  private Meaning exported(int fileId, String name, Set<String> seen, int depth) {
    SourceFile file = layout.file(fileId);
    if (file == null || depth > MAX_DEPTH || !seen.add(fileId + name)) {
      return Meaning.ABSENT;
    }
    if (listsValue(file.summary().symbols(), name)) {
      return Meaning.VALUE;
    }
    Unit unit = file.unit();
    Meaning meaning = declared(unit, name, true, seen, depth);
    for (Decl wildcard : unit.root().declared("*")) {
      meaning =
          meaning == Meaning.ABSENT
              ? imported(unit, wildcard.valueExpr(), name, seen, depth)
              : meaning;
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

  private Meaning declared(Unit unit, String name, boolean exported, Set<String> seen, int depth) {
    Meaning meaning = Meaning.ABSENT;
    for (Decl decl : unit.root().declared(name)) {
      if (meaning != Meaning.VALUE
          && (exported ? decl.has(Flag.EXPORTED) : !decl.has(Flag.MEMBER_ONLY))) {
        meaning = of(decl, seen, depth);
      }
    }
    return meaning;
  }

  private Meaning of(Decl decl, Set<String> seen, int depth) {
    int value = decl.valueExpr();
    if (decl.kind() != Kind.ALIAS || value < 0 || depth > MAX_DEPTH) {
      return decl.has(Space.VALUE) ? Meaning.VALUE : Meaning.TYPE;
    }
    Unit unit = decl.unit();
    return switch (unit.exprs().op(value)) {
      case NAME -> declared(unit, unit.nameOf(value), false, seen, depth + 1);
      case MEMBER -> imported(unit, unit.exprs().first(value), unit.nameOf(value), seen, depth);
      case DECLARED -> of(unit.decl(unit.exprs().first(value)), seen, depth + 1);
      default -> Meaning.VALUE;
    };
  }

  private Meaning imported(Unit unit, int module, String name, Set<String> seen, int depth) {
    if (module < 0 || unit.exprs().op(module) != Op.IMPORT) {
      return Meaning.ABSENT;
    }
    Import wanted = unit.imports().get(unit.exprs().first(module));
    Meaning meaning =
        locate.apply(unit.file(), wanted) instanceof Resolution.Files target
            ? exported(target.ids()[0], name, seen, depth + 1)
            : Meaning.ABSENT;
    return meaning == Meaning.VALUE && wanted.kind() == EdgeKind.TYPE ? Meaning.TYPE : meaning;
  }
}
