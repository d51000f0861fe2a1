package dev.coppice.server.language.script;

import com.google.common.collect.Iterables;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * What libraries put in the global scope. They are read in {@linkplain Tier tiers}, and a search
 * ends at the first that has the name, so that {@code Readonly} does not cost a parse of the DOM.
 */
final class Globals extends RuleSet {
  static final String FIRST_EDITION = "lib.es5.d.ts";

  private static final List<String> USUAL_HOST =
      List.of("dom", "dom.iterable", "dom.asynciterable");

  /** The groups of files that declare globals, in the order in which they are searched. */
  enum Tier {
    /** The oldest edition of the language, which has the utility types. */
    ES5,
    /** All later editions. */
    EDITIONS,
    /** The DOM or a worker's scope, as {@code lib} says. */
    HOST,
    /** The packages in {@code types}, else all in {@code @types}, and what directives name. */
    TYPES,
    /** The packages that the asking file imports or refers to. */
    IMPORTS
  }

  private final LibraryModules libraries;
  private final Map<Unit, Map<Tier, GlobalTable>> tables = new HashMap<>();
  private final Map<List<Object>, GlobalTable> typeTables = new HashMap<>();
  private final Map<List<Object>, Set<String>> editions = new HashMap<>();

  Globals(Binder binder, LibraryModules libraries) {
    super(binder);
    this.libraries = libraries;
  }

  /** The declarations of the site's name in the first of some tiers that has any. */
  Binding find(Site site, Tier first, Tier last) {
    for (Tier tier : EnumSet.range(first, last)) {
      List<Found> found = new ArrayList<>();
      for (Decl decl : table(tier, site.unit()).named(site.name(), libraries)) {
        boolean isModule = decl.kind() == Kind.MODULE && decl.has(Space.MODULE);
        if (decl.has(site.spaces())
            && isModule == (site.spaces() == Space.MODULE)
            && isIncluded(decl, site)) {
          found.add(new Found(decl));
        }
      }
      if (!found.isEmpty()) {
        return binder.follow(found, site.spaces());
      }
    }
    return Binding.ABSENT;
  }

  /**
   * The libraries' globals that may merge with one. For the sake of a declaration of TypeScript's
   * own, no later tier is read: see {@link #additions}.
   */
  List<Decl> namesakes(Decl global) {
    Tier last =
        !isStandard(global) ? Tier.TYPES : isOfLanguage(global.file()) ? Tier.EDITIONS : Tier.HOST;
    List<Decl> found = new ArrayList<>();
    for (Tier tier : EnumSet.range(global.has(Space.MODULE) ? Tier.TYPES : Tier.ES5, last)) {
      found.addAll(table(tier, global.unit()).named(global.name(), libraries));
    }
    return found;
  }

  /** The globals of a name that libraries add to TypeScript's own, as a file sees them. */
  List<Decl> additions(String name, Unit asker) {
    List<Decl> found = new ArrayList<>();
    for (Tier tier : EnumSet.range(Tier.HOST, Tier.IMPORTS)) {
      found.addAll(table(tier, asker).named(name, libraries));
    }
    return found;
  }

  /** The files of a tier. */
  List<Unit> units(Tier tier, Unit asker) {
    return table(tier, asker).units(libraries);
  }

  /** The names of all globals that a file sees. */
  List<String> names(Unit asker) {
    List<String> names = new ArrayList<>();
    for (Tier tier : EnumSet.range(Tier.ES5, Tier.TYPES)) {
      names.addAll(table(tier, asker).names(libraries));
    }
    return names;
  }

  /** Whether a declaration is in one of TypeScript's {@code lib.*.d.ts}. */
  static boolean isStandard(Decl decl) {
    Library library = decl.file().library();
    return library != null
        && library.name().equals(ScriptProjects.COMPILER)
        && decl.file().stem().startsWith("lib.");
  }

  /** The name of an object's type if TypeScript's library declares that; else empty. */
  static String standardName(Value object) {
    return object instanceof Value.Instance instance && isStandard(instance.type())
        ? instance.type().name()
        : "";
  }

  /** False for what comes in a later edition than the site's {@code lib} or {@code target}. */
  boolean isIncluded(Decl decl, Site site) {
    if (!site.isWritten()
        || site.file().isLibrary()
        || !isStandard(decl)
        || !isOfLanguage(decl.file())
        || decl.file().path().endsWith(FIRST_EDITION)) {
      return true;
    }
    TsConfig config = libraries.config(site.file());
    List<String> chosen = config.strings(config.isSet("lib") ? "lib" : "target");
    String edition = editionOf(decl.file());
    return chosen.isEmpty()
        || editions
            .computeIfAbsent(List.of(config), unused -> withEarlier(chosen, site.unit()))
            .contains(edition)
        || editions
            .computeIfAbsent(
                List.of(config, Tier.TYPES),
                unused -> withEarlier(askedFor(site.unit()), site.unit()))
            .contains(edition);
  }

  /** The editions that directives ask for, as those of Node.js's types do. */
  private List<String> askedFor(Unit asker) {
    List<String> names = new ArrayList<>();
    for (Unit unit : Iterables.concat(withDirectives(), units(Tier.TYPES, asker))) {
      names.addAll(LibraryModules.directives(unit, ScriptOp.REFERENCE_LIB));
    }
    return names;
  }

  private Set<String> withEarlier(List<String> chosen, Unit asker) {
    Map<String, Unit> all = new HashMap<>();
    units(Tier.EDITIONS, asker).forEach(unit -> all.put(editionOf(unit.file()), unit));
    Set<String> found = new HashSet<>();
    for (Queue<String> queue = new ArrayDeque<>(chosen); !queue.isEmpty(); ) {
      String name =
          queue.remove().toLowerCase(Locale.ROOT).replace("es6", "es2015").replace("es7", "es2016");
      if (name.matches("es20\\d\\d") && !all.containsKey(name)) {
        name = "esnext"; // It is newer than this library.
      }
      if (found.add(name) && all.containsKey(name)) {
        queue.addAll(LibraryModules.directives(all.get(name), ScriptOp.REFERENCE_LIB));
      }
    }
    return found;
  }

  /** The {@code es2015.core} of {@code lib.es2015.core.d.ts}. */
  private static String editionOf(SourceFile file) {
    return file.stem()
        .substring("lib.".length(), Math.max("lib.".length(), file.stem().lastIndexOf('.')));
  }

  private static boolean isOfLanguage(SourceFile file) {
    return isOfLanguage(editionOf(file));
  }

  /** Whether one of the names in {@code lib} is that of an edition, and not of a host. */
  static boolean isOfLanguage(String lib) {
    return lib.startsWith("es") || lib.startsWith("decorators");
  }

  private GlobalTable table(Tier tier, Unit asker) {
    return tables
        .computeIfAbsent(asker, unused -> new EnumMap<>(Tier.class))
        .computeIfAbsent(tier, unused -> locate(tier, asker));
  }

  private GlobalTable locate(Tier tier, Unit asker) {
    ScriptProjects projects = libraries.projects;
    Path home = libraries.home(asker.file());
    Path folder = isStandard(asker.root()) ? asker.file().folder() : projects.standardLibrary(home);

    return switch (tier) {
      case ES5 ->
          projects.table(folder == null ? List.of() : List.of(folder.resolve(FIRST_EDITION)));
      case EDITIONS -> folder == null ? projects.table(List.of()) : projects.editions(folder);
      case HOST -> projects.table(folder == null ? List.of() : host(folder, asker));
      case TYPES ->
          typeTables.computeIfAbsent(
              List.of(libraries.config(asker.file()), projects.modules.stores(home)),
              unused -> projects.table(types(asker)));
      case IMPORTS -> projects.table(imports(asker));
    };
  }

  private List<Path> imports(Unit asker) {
    List<Path> paths = new ArrayList<>(libraries.referredToBy(asker));
    Library own = asker.file().library();
    if (own == null) {
      paths.addAll(libraries.importedBy(asker));
    } else {
      Optional.ofNullable(libraries.types(own.name(), asker.file().folder())).ifPresent(paths::add);
    }
    return paths;
  }

  private List<Path> host(Path folder, Unit asker) {
    TsConfig config = libraries.config(asker.file());
    List<String> names = new ArrayList<>(config.isSet("lib") ? config.strings("lib") : USUAL_HOST);
    names.addAll(0, LibraryModules.directives(asker, ScriptOp.REFERENCE_LIB));
    for (Unit unit : withDirectives()) {
      if (libraries.config(unit.file()) == config) {
        names.addAll(LibraryModules.directives(unit, ScriptOp.REFERENCE_LIB));
      }
    }
    if (isStandard(asker.root())) {
      // Whichever config led here, a host's file merges with the others of that host.
      String own = editionOf(asker.file()).replaceFirst("\\..*", "");
      names = isOfLanguage(own) ? names : List.of(own, own + ".iterable", own + ".asynciterable");
    }
    return names.stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .filter(name -> !isOfLanguage(name))
        .distinct()
        .map(name -> Specifiers.resolve(folder, "lib." + name + ".d.ts"))
        .toList();
  }

  private List<Path> types(Unit asker) {
    TsConfig config = libraries.config(asker.file());
    Path home = libraries.home(asker.file());
    Set<String> names = new LinkedHashSet<>(config.strings("types"));
    List<Path> roots = new ArrayList<>(config.paths("typeRoots"));
    if (!config.isSet("typeRoots")) {
      libraries.projects.modules.stores(home).forEach(store -> roots.add(store.resolve("@types")));
    }
    for (Path root : !config.isSet("types") || names.remove("*") ? roots : List.<Path>of()) {
      for (Path each : binder.snapshot().environment().disk().list(root, "")) {
        names.add(String.valueOf(each.getFileName()));
      }
    }
    Set<Path> paths = new LinkedHashSet<>();
    for (String name : names) {
      Path from = Specifiers.isRelative(name) ? config.folder() : home;
      Optional.ofNullable(libraries.types(name, from)).ifPresent(paths::add);
    }
    for (Unit unit : withDirectives()) {
      if (libraries.config(unit.file()) == config) {
        paths.addAll(libraries.referredToBy(unit));
      }
    }
    return List.copyOf(paths);
  }

  /** The files of the workspace that have directives. */
  private List<Unit> withDirectives() {
    int key = Keys.global(Keys.hash(""), Keys.hash(ScriptFacts.DIRECTIVE));
    return binder.snapshot().declaring(key).stream().map(binder::unit).toList();
  }
}
