package dev.coppice.server.query.unused;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Finds the modules that a file passes on whole, so that any export may be taken from them. */
final class Escapes {
  private static final Splitter PARTS = Splitter.on('.');

  private Escapes() {}

  /** Takes the file's aliases of modules. */
  static Set<SourceFile> from(Binder binder, Unit unit, List<Decl> aliases) {
    List<Decl> modules = new ArrayList<>();
    Set<SourceFile> files = new HashSet<>();
    Set<String> names = new HashSet<>();
    for (Decl alias : aliases) {
      names.add(alias.name());
      if (alias.has(Flag.EXPORTED)) {
        modules.addAll(binder.target(alias, Space.ANY).decls());
      }
    }
    boolean byPaths = unit.file().language().has(Feature.PATH_IMPORTS);
    Set<Integer> importLines = new HashSet<>();
    for (Import each : unit.imports()) {
      if (!byPaths && !each.implicit()) {
        PARTS.split(each.specifier()).forEach(names::add);
        importLines.add(each.range().line());
      }
      // A lazy import, a glob and a framework's string give whole modules.
      boolean isWhole =
          (each.kind() == EdgeKind.LAZY && (byPaths || each.implicit()))
              || each.specifier().contains("*");
      if (isWhole && binder.edges().resolve(unit.file(), each) instanceof Resolution.Files found) {
        for (int id : found.ids()) {
          files.add(Objects.requireNonNull(binder.snapshot().file(id)));
        }
      }
    }
    Exprs exprs = unit.exprs();
    BitSet consumed = consumed(unit);
    for (int expr = consumed.nextClearBit(0);
        expr < exprs.count();
        expr = consumed.nextClearBit(expr + 1)) {
      // A plain import statement is no value, as a call of require is.
      if (exprs.is(expr, Op.IMPORT) && unit.imports().get(exprs.first(expr)).forms() != 0) {
        modules.addAll(binder.imported(unit, exprs.first(expr)).decls());
      } else if ((exprs.is(expr, Op.NAME) || exprs.is(expr, Op.MEMBER))
          && names.contains(unit.nameOf(expr))
          && exprs.offset(expr) >= 0
          && !importLines.contains(unit.rangeOf(expr).line())) {
        binder.bind(unit, expr).decls().stream().filter(Decl::isFile).forEach(modules::add);
      }
    }
    modules.forEach(module -> files.add(module.file()));
    files.removeIf(SourceFile::isLibrary);
    return files;
  }

  /** The expressions that only yield a member, or are given another name. */
  private static BitSet consumed(Unit unit) {
    BitSet consumed = new BitSet();
    Exprs exprs = unit.exprs();
    for (int expr = 0; expr < exprs.count(); expr++) {
      if (exprs.is(expr, Op.MEMBER) && exprs.first(expr) >= 0) {
        consumed.set(exprs.first(expr));
      }
    }
    Decls decls = unit.decls();
    for (int id = 1; id < decls.count(); id++) {
      if ((decls.kind(id) == Kind.ALIAS || decls.kind(id) == Kind.WILDCARD)
          && decls.value(id) >= 0) {
        consumed.set(decls.value(id));
      }
    }
    return consumed;
  }

  /** The files of which one passes on all names. */
  static List<SourceFile> reexportedBy(Binder binder, Unit unit) {
    List<SourceFile> files = new ArrayList<>();
    for (Decl wildcard : unit.root().children(Kind.WILDCARD)) {
      if (!wildcard.has(Flag.PRIVATE) && wildcard.valueExpr() >= 0) {
        binder.target(wildcard, Space.ANY).decls().forEach(each -> files.add(each.file()));
      }
    }
    files.removeIf(SourceFile::isLibrary);
    return files;
  }
}
