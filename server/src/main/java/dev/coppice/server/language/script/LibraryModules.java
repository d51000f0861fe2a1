package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.script.NodeModules.Mode;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Leads one binder from imports and triple-slash directives to library files, and reads them. */
final class LibraryModules extends RuleSet {
  final ScriptProjects projects;
  private final ScriptResolver resolver;
  private final Map<SourceFile, Path> homes = new HashMap<>();
  private final Map<Path, Binding> opened = new HashMap<>();
  private final Set<Path> reported = new HashSet<>();

  LibraryModules(Binder binder, ScriptResolver resolver) {
    super(binder);
    this.resolver = resolver;
    this.projects = ScriptProjects.of(binder.snapshot().environment());
  }

  /** The config of a file. A library's file has that of the folder in which it is installed. */
  TsConfig config(SourceFile file) {
    return file.isLibrary() ? resolver.configs().nearest(home(file)) : resolver.configs().of(file);
  }

  /** The folder of the workspace for whose sake a file is compiled. */
  Path home(SourceFile file) {
    return homes.computeIfAbsent(file, this::findHome);
  }

  private Path findHome(SourceFile file) {
    Path home = file.folder();
    for (Path at = home; file.isLibrary() && at != null; at = at.getParent()) {
      home = at.endsWith(NodeModules.FOLDER) ? Objects.requireNonNull(at.getParent()) : home;
    }
    List<Path> roots = binder.snapshot().roots();
    return binder.snapshot().rootOf(home) != null || roots.isEmpty() ? home : roots.get(0);
  }

  /** The file with the types of a module that the workspace's resolver does not find. */
  Binding typed(SourceFile from, Import wanted) {
    return open(from, wanted.specifier(), mode(from, wanted.is(ScriptForm.REQUIRE)));
  }

  /** The JavaScript of such a module. If there is none either, what is missing is reported. */
  Binding untyped(SourceFile from, Import wanted) {
    Binding found =
        open(from, wanted.specifier(), mode(from, wanted.is(ScriptForm.REQUIRE)).untyped());
    if (found.isAbsent() && !from.isLibrary()) {
      Packages packages = Packages.of(binder.snapshot());
      String name = Specifiers.packageOf(wanted.specifier());
      for (PackageJson owner : packages.around(from.folder())) {
        if (!owner.dependency(name).isEmpty() && reported.add(owner.folder())) {
          projects.report(owner, packages);
        }
      }
    }
    return found;
  }

  /** The file of a package's types, as {@code types} or a directive names them. */
  @Nullable Path types(String name, Path folder) {
    Mode mode = new Mode(Set.of("import", "require", "default"), false, true);
    Path declared =
        Specifiers.isRelative(name)
            ? null
            : projects.modules.resolve("@types/" + name, folder, mode);
    return declared != null ? declared : projects.modules.resolve(name, folder, mode);
  }

  /** The files with the types of the packages that a file imports. */
  List<Path> importedBy(Unit unit) {
    return importedBy(unit, false);
  }

  private List<Path> importedBy(Unit unit, boolean relative) {
    Set<Path> found = new LinkedHashSet<>();
    SourceFile from = unit.file();
    for (Import each : unit.imports()) {
      Mode mode = mode(from, each.is(ScriptForm.REQUIRE));
      if (!each.implicit() && Specifiers.isRelative(each.specifier()) == relative) {
        Optional.ofNullable(projects.modules.resolve(each.specifier(), from.folder(), mode))
            .ifPresent(found::add);
      }
    }
    return List.copyOf(found);
  }

  /**
   * The files in which a file's packages may add to another package: the entries of those that
   * depend on it, and what the entries import.
   */
  List<Unit> pluginsOf(Library extended, Unit asker) {
    List<Path> entries = new ArrayList<>(importedBy(asker));
    entries.removeIf(
        entry -> {
          Library library = projects.libraryOf(entry);
          PackageJson manifest = library == null ? null : projects.modules.manifest(library.root());
          return manifest == null || manifest.dependency(extended.name()).isEmpty();
        });
    List<Path> all = new ArrayList<>(entries);
    for (SourceFile entry : read(entries, binder.budget())) {
      all.addAll(importedBy(binder.unit(entry), true));
    }
    return read(all, binder.budget()).stream().map(binder::unit).toList();
  }

  /** What a file's directives of one kind name, as it is written. */
  static List<String> directives(Unit unit, ScriptOp kind) {
    List<String> names = new ArrayList<>();
    for (Decl each : unit.root().declared(ScriptFacts.DIRECTIVE)) {
      if (unit.exprs().is(each.valueExpr(), kind)) {
        names.add(unit.nameOf(each.valueExpr()));
      }
    }
    return names;
  }

  /** The files that a file's directives bring in, other than TypeScript's own. */
  List<Path> referredToBy(Unit unit) {
    List<Path> found = new ArrayList<>();
    Path folder = unit.file().folder();
    for (String path : directives(unit, ScriptOp.REFERENCE_PATH)) {
      found.add(Specifiers.resolve(folder, path));
    }
    for (String name : directives(unit, ScriptOp.REFERENCE_TYPES)) {
      Optional.ofNullable(types(name, folder)).ifPresent(found::add);
    }
    return found;
  }

  /** Reads those of some files that lie in libraries, side by side. */
  List<SourceFile> read(List<Path> paths, Budget budget) {
    Environment environment = binder.snapshot().environment();
    List<Path> real =
        paths.stream().map(environment.disk()::real).filter(Objects::nonNull).toList();
    return environment.files(real, projects::libraryOf, budget);
  }

  private Binding open(SourceFile from, String specifier, Mode mode) {
    Path path = null;
    if (!from.isLibrary() && !Specifiers.isRelative(specifier)) {
      path =
          ModuleFiles.first(
              config(from).aliased(specifier), place -> projects.modules.at(place, mode));
    }
    path =
        path == null
            ? projects.modules.resolve(specifier, from.folder(), mode)
            : binder.snapshot().environment().disk().real(path);
    if (path == null) {
      return Binding.ABSENT;
    }
    Binding known = opened.get(path);
    if (known != null) {
      return known;
    }
    SourceFile file = binder.snapshot().file(path);
    Library library = file == null ? projects.libraryOf(path) : null;
    if (file == null && library == null) {
      library =
          Specifiers.isRelative(specifier)
              ? from.library()
              : projects.linked(Specifiers.packageOf(specifier), from.folder());
    }
    if (library != null) {
      file = binder.snapshot().environment().file(library, path, binder.budget());
    }
    if (file == null) {
      return Binding.ABSENT;
    }
    Binding root = Binding.of(binder.unit(file).root());
    opened.put(path, root);
    return root;
  }

  private Mode mode(SourceFile from, boolean required) {
    TsConfig config = config(from);
    String name = from.path().toString();
    boolean requires = required || name.endsWith(".cts") || name.endsWith(".cjs");
    if (!requires && config.followsNode() && !name.endsWith(".mts") && !name.endsWith(".mjs")) {
      PackageJson owner = projects.modules.around(from.folder());
      requires = owner == null || !owner.field("type").equals("module");
    }
    Set<String> conditions = new HashSet<>(config.strings("customConditions"));
    conditions.addAll(List.of("default", requires ? "require" : "import"));
    if (!config.has("moduleResolution", "bundler")) {
      conditions.add("node");
    }
    return new Mode(conditions, config.ignoresExports(), true);
  }
}
