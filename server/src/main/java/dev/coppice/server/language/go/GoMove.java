package dev.coppice.server.language.go;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Value;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.PathImports;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.go.GoStatements.Spec;
import dev.coppice.server.language.go.MovedPackages.Home;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Edits one Go file for a move: its package clause, its imports, and the qualifiers of its names.
 */
final class GoMove {
  /**
   * A use of something that a package of the workspace declares at its top.
   *
   * @param start where its qualifier starts, or its name if it has none
   * @param through the import that the qualifier names, if any
   */
  private record Use(int start, int nameAt, Decl decl, @Nullable Spec through) {}

  private final Binder binder;
  private final MovedPackages packages;
  private final Move move;
  private final Rewrite file;
  private final SourceFile from;
  private final GoStatements statements;
  private final Map<Spec, GoResolver.GoPackage> imported = new LinkedHashMap<>();

  /** What the file will put before the names of each package; empty for no qualifier. */
  private final Map<Home, String> qualifiers = new HashMap<>();

  private final SortedMap<String, String> added = new TreeMap<>();

  GoMove(Binder binder, GoResolver resolver, MovedPackages packages, Move move, Rewrite file) {
    this.binder = binder;
    this.packages = packages;
    this.move = move;
    this.file = file;
    this.from = file.file();
    this.statements = new GoStatements(file);
    for (Spec each : statements.all()) {
      GoResolver.GoPackage found = resolver.find(from, each.source().specifier());
      if (found != null) {
        imported.put(each, found);
      }
    }
  }

  void follow() {
    Home own = packages.of(from);
    statements.setPackage(own.name());
    qualifiers.put(own, "");
    List<Use> uses = uses();
    Map<Spec, Home> redirected = new LinkedHashMap<>();
    imported.forEach(
        (spec, old) -> {
          Home home = successor(spec, old, uses);
          if (home.folder().equals(old.folder()) && !home.equals(own)) {
            qualifiers.put(home, nameOf(spec, old));
            checkReach(home);
          } else {
            redirected.put(spec, home);
          }
        });
    redirected.forEach(this::redirect);
    for (Use use : uses) {
      Home home = packages.of(use.decl.file());
      boolean same =
          use.through != null
              && !redirected.containsKey(use.through)
              && !move.moves(use.decl.file().path());
      String qualifier = qualifiers.containsKey(home) ? qualifiers.get(home) : add(home);
      if (!same) {
        file.replace(
            use.start,
            use.nameAt,
            qualifier.isEmpty() || qualifier.equals(".") ? "" : qualifier + ".");
      }
      if (!home.equals(own) && packages.closesCycle(own, home)) {
        move.warn(from, "and the package " + home.name() + " will import each other");
      }
    }
    statements.add(added);
  }

  /**
   * The package that an import is to name: its own if that stays in use, else one that took over.
   */
  private Home successor(Spec spec, GoResolver.GoPackage old, List<Use> uses) {
    List<Home> homes = new ArrayList<>();
    uses.stream()
        .filter(use -> spec.equals(use.through))
        .forEach(use -> homes.add(packages.of(use.decl.file())));
    for (int id : homes.isEmpty() ? old.files() : new int[0]) {
      Stream.ofNullable(binder.snapshot().file(id))
          .filter(each -> each.summary().packageName().equals(old.name()))
          .forEach(each -> homes.add(packages.of(each)));
    }
    Home staying = new Home(old.folder(), old.name());
    return homes.isEmpty() || homes.contains(staying) ? staying : homes.get(0);
  }

  private void redirect(Spec spec, Home home) {
    if (qualifiers.containsKey(home) && !qualifiers.get(home).equals("_")) {
      file.remove(spec.start(), spec.end());
      return;
    }
    GoResolver.GoPackage old = Objects.requireNonNull(imported.get(spec));
    String name =
        spec.name().isEmpty() && isFree(home.name(), old.name()) ? home.name() : nameOf(spec, old);
    qualifiers.put(home, name);
    String path = pathOf(home, spec.source().specifier(), old.folder());
    if (path != null) {
      statements.replace(spec, spec.name().isEmpty() && name.equals(home.name()) ? "" : name, path);
    }
  }

  private String add(Home home) {
    String name = home.name();
    for (int number = 2; !isFree(name, ""); number++) {
      name = home.name() + number;
    }
    qualifiers.put(home, name);
    String path = pathOf(home, "", home.folder());
    if (path != null) {
      added.put(path, name.equals(home.name()) ? "" : name);
    }
    return name;
  }

  /** Whether a name can be given to an import that has another now. */
  private boolean isFree(String name, String present) {
    int key = Keys.global(Keys.hash(from.summary().packageName()), Keys.hash(name));
    return !qualifiers.containsValue(name)
        && (name.equals(present)
            || (!file.mentions(name)
                && binder.snapshot().declaring(key).stream()
                    .noneMatch(each -> each.folder().equals(from.folder()))));
  }

  private @Nullable String pathOf(Home home, String model, Path modelFolder) {
    List<String> paths = new ArrayList<>();
    if (model.startsWith(".")) {
      paths.add(
          ("./" + PathImports.relative(move.folderAfter(from), home.folder()))
              .replace("./../", "../"));
    }
    Stream.ofNullable(GoImports.pathOf(GoModules.of(move.after()), home.folder()))
        .forEach(paths::add);
    paths.addAll(PathImports.byAnalogy(model, modelFolder, move::to, home.folder()));
    checkReach(home);
    for (String path : paths) {
      Path target =
          move.targetAfter(
              from, new Import(path, "", "", Form.bits(), EdgeKind.IMPORT, false, Range.START));
      if (target != null && home.folder().equals(target.getParent())) {
        return path;
      }
    }
    move.warn(
        from,
        "uses the package " + home.name() + ", which no import there can reach after the move");
    return null;
  }

  private void checkReach(Home home) {
    if (!GoImports.mayImport(move.folderAfter(from), home.folder()) || home.name().equals("main")) {
      move.warn(from, "will not be allowed to import the package " + home.name());
    }
  }

  private static String nameOf(Spec spec, GoResolver.GoPackage target) {
    return spec.name().isEmpty() ? target.name() : spec.name();
  }

  /** All qualified uses, and the bare ones too if the file's package may be split. */
  private List<Use> uses() {
    Unit unit = file.unit();
    Exprs exprs = unit.exprs();
    boolean split = packages.isTouched(from.folder());
    List<Use> uses = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    for (int expr = 0; expr < exprs.count(); expr++) {
      int at = exprs.offset(expr);
      int first = exprs.is(expr, Op.MEMBER) ? exprs.first(expr) : Exprs.NONE;
      Spec through = at >= 0 && exprs.is(first, Op.NAME) ? importNamed(first) : null;
      if (at < 0 || (through == null && !split) || !seen.add(at)) {
        continue;
      }
      Binding binding = binder.bind(unit, expr);
      Decl decl =
          binding.hasDecls() && binding.state() != Binding.State.POSSIBLE ? binding.first() : null;
      if (through != null) {
        // A name that is not found still needs its import, and goes where the package's first file
        // does.
        SourceFile any =
            binder.snapshot().file(Objects.requireNonNull(imported.get(through)).files()[0]);
        uses.add(
            new Use(
                exprs.offset(first),
                at,
                decl != null ? decl : binder.unit(Objects.requireNonNull(any)).root(),
                through));
      } else if (decl != null
          && !decl.isInLibrary()
          && decl.file().folder().equals(from.folder())
          && !packages.of(decl.file()).equals(packages.of(from))) {
        if (!GoMembers.isExported(decl.name())) {
          move.warn(from, "uses " + decl.name() + ", which is not exported");
        }
        if (exprs.is(expr, Op.NAME) && decl.scope().isFile()) {
          uses.add(new Use(at, at, decl, null));
        }
        if (unit.named(decl.name()).stream().anyMatch(each -> each.kind() == Kind.EXTENSION)) {
          move.warn(
              from, "declares methods of " + decl.name() + ", which will be in another package");
        }
      }
    }
    return uses;
  }

  private @Nullable Spec importNamed(int qualifier) {
    String name = file.unit().nameOf(qualifier);
    for (Map.Entry<Spec, GoResolver.GoPackage> each : imported.entrySet()) {
      if (nameOf(each.getKey(), each.getValue()).equals(name)
          && binder.values().of(file.unit(), qualifier) instanceof Value.Namespace) {
        return each.getKey();
      }
    }
    return null;
  }
}
