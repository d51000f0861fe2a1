package dev.coppice.server.query.uses;

import com.google.common.primitives.Ints;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.navigation.Scans;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/** The uses that a linker or a compiler joins by name, with no import between the two files. */
final class Linking {
  private final Snapshot snapshot;
  private final Budget budget;
  private final BiConsumer<Path, Use> found;

  Linking(Snapshot snapshot, Budget budget, BiConsumer<Path, Use> found) {
    this.snapshot = snapshot;
    this.budget = budget;
    this.found = found;
  }

  /** A function or variable of the whole program is used by all that names it. */
  void addGlobals(List<SourceFile> files) {
    Binder binder = Languages.binder(snapshot, budget);
    Map<String, List<SourceFile>> defining = new HashMap<>();
    Scans.over(binder, files, (unused, unit) -> globalsOf(unit))
        .forEach(
            each ->
                defining
                    .computeIfAbsent(each.getKey(), name -> new ArrayList<>(1))
                    .add(each.getValue()));
    if (!defining.isEmpty()) {
      Scans.over(binder, files, (unused, unit) -> linked(unit, defining))
          .forEach(each -> found.accept(each.getKey(), new Use(each.getValue(), Use.Way.USES)));
    }
  }

  private static List<Map.Entry<String, SourceFile>> globalsOf(Unit unit) {
    List<Map.Entry<String, SourceFile>> globals = new ArrayList<>();
    for (Decl decl : unit.topLevel()) {
      boolean isValue =
          decl.kind().isFunction() || decl.kind() == Kind.VARIABLE || decl.kind() == Kind.CONSTANT;
      if (isValue && !decl.has(Flag.PRIVATE | Flag.BODILESS) && !decl.name().equals("main")) {
        globals.add(Map.entry(decl.name(), unit.file()));
      }
    }
    return globals;
  }

  /** Each file that defines a name of a unit's, with that unit's path. */
  private static List<Map.Entry<Path, Path>> linked(
      Unit unit, Map<String, List<SourceFile>> defining) {
    BitSet names = new BitSet();
    for (int expr = 0; expr < unit.exprs().count(); expr++) {
      if (unit.exprs().op(expr).isReference() && unit.exprs().name(expr) >= 0) {
        names.set(unit.exprs().name(expr));
      }
    }
    Set<SourceFile> targets = new HashSet<>();
    names.stream()
        .mapToObj(name -> defining.get(unit.text(name)))
        .filter(Objects::nonNull)
        .forEach(each -> targets.addAll(visible(each, unit.file())));
    return targets.stream().map(each -> Map.entry(each.path(), unit.file().path())).toList();
  }

  private static List<SourceFile> visible(List<SourceFile> defining, SourceFile user) {
    return defining.contains(user)
        ? List.of()
        : defining.stream().filter(each -> each.language().isKin(user.language())).toList();
  }

  /**
   * Whoever has a type gets all that is implemented for it, so its file stands in for them. So does
   * a trait's where the type is not the workspace's, and a header for an operator that it declares.
   */
  void addImplementations(List<SourceFile> files) {
    Scans.over(Languages.binder(snapshot, budget), files, Linking::declaring)
        .forEach(each -> found.accept(each.getKey(), new Use(each.getValue(), Use.Way.DECLARES)));
  }

  private static List<Map.Entry<Path, Path>> declaring(Binder binder, Unit unit) {
    Set<SourceFile> files = new LinkedHashSet<>();
    for (Decl decl : unit.topLevel()) {
      if (decl.kind() == Kind.EXTENSION) {
        Set<SourceFile> types = filesNamedIn(binder, unit, decl.typeExpr());
        files.addAll(types);
        for (int supertype : decl.supertypeExprs()) {
          // The type may be one that only wraps another, which is then an argument of the trait.
          files.addAll(types.isEmpty() ? filesNamedIn(binder, unit, supertype) : Set.of());
        }
        if (types.isEmpty()) {
          binder.snapshot().declaring(Keys.global(Keys.hash(""), Keys.hash(decl.name()))).stream()
              .filter(each -> each.language().isKin(unit.file().language()))
              .forEach(files::add);
        }
      } else if (decl.kind().isFunction() && decl.name().startsWith("operator")) {
        binder.rules(unit).uses().counterparts(decl).forEach(each -> files.add(each.file()));
      }
    }
    files.removeIf(file -> file == unit.file() || file.isLibrary());
    return files.stream().map(file -> Map.entry(unit.file().path(), file.path())).toList();
  }

  /** The files of the workspace's types in a written type. */
  private static Set<SourceFile> filesNamedIn(Binder binder, Unit unit, int type) {
    Set<SourceFile> files = new LinkedHashSet<>();
    Exprs exprs = unit.exprs();
    Deque<Integer> pending = new ArrayDeque<>(List.of(type));
    for (Integer expr; (expr = pending.poll()) != null; ) {
      Op op = expr < 0 ? Op.CONSTANT : exprs.op(expr);
      if (op.isReference()) {
        for (Decl decl : binder.resolve(unit, expr).best()) {
          if (decl.kind().isType() && !decl.isInLibrary()) {
            files.add(decl.file());
          }
        }
      }
      if (op == Op.APPLY || op == Op.INSTANCE) {
        pending.add(exprs.first(expr));
      }
      if (op == Op.APPLY || op == Op.TUPLE) {
        pending.addAll(Ints.asList(exprs.operands(expr)));
      }
    }
    return files;
  }
}
