package dev.coppice.server.language.rust;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.RustFacts.RustMark;
import dev.coppice.worker.facts.RustFacts.RustOp;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where Rust finds a name: up to the nearest module, then among macros, crates and the prelude. */
final class RustScopes extends RuleSet implements NameRules {
  /** Crates whose types have the names and shapes of those in the stubs. */
  private static final Set<String> LIKE_STANDARD =
      Set.of(
          "std",
          "core",
          "alloc",
          "anyhow",
          "eyre",
          "arrayvec",
          "futures",
          "futures-core",
          "futures-util",
          "hashbrown",
          "indexmap",
          "once_cell",
          "parking_lot",
          "rustc-hash",
          "smallvec");

  private final ModulePaths paths;
  private final Cache<Unit, List<Range>> disabled = binder.cache(List.of());

  RustScopes(Binder binder, ModulePaths paths) {
    super(binder);
    this.paths = paths;
  }

  @Override
  public Binding builtin(Site site) {
    Unit stubs = binder.rules(site.unit()).stubs();
    return stubs == null
        ? Binding.ABSENT
        : scopes.declaredIn(stubs.root(), site, decl -> decl.kind() != Kind.MODULE);
  }

  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    Unit stubs = binder.rules(site.unit()).stubs();
    Binding found = Binding.ABSENT;
    if (stubs != null
        && isModule(outside)
        && isPathInto(outside, site)
        && LIKE_STANDARD.contains(outside.origin())) {
      // The stubs have a module for each crate or module that differs from their top level.
      for (String name : List.of(outside.origin(), outside.name())) {
        for (Decl module : stubs.root().declared(name)) {
          found =
              found.or(() -> scopes.declaredIn(module, site, decl -> module.kind() == Kind.MODULE));
        }
      }
      found = found.or(() -> builtin(site));
    }
    return found.hasDecls()
        ? found.from(outside.origin())
        : Binding.external(site.name(), outside.origin());
  }

  static boolean isPathInto(Value.External outside, Site site) {
    return site.isWritten()
        && (site.wants(Space.TYPE | Space.MACRO) || (site.wants(Space.VALUE) && isModule(outside)));
  }

  /** Whether a macro from outside is the standard one of its name. */
  static boolean isStandard(Value.External macro) {
    return macro.origin().isEmpty() || LIKE_STANDARD.contains(macro.origin());
  }

  private static boolean isModule(Value.External outside) {
    return !outside.origin().isEmpty()
        && !outside.name().isEmpty()
        && Character.isLowerCase(outside.name().charAt(0));
  }

  @Override
  public Binding lookup(Site site) {
    if (site.name().equals("Self")) {
      Decl type = site.scope().enclosingType();
      return type != null && hierarchy.inside(type) instanceof Value.Instance self
          ? Binding.of(self.type())
          : Binding.UNKNOWN;
    }
    Binding found = site.has(RustMark.USE_HEAD) ? inRootBefore2018(site) : Binding.ABSENT;
    for (Decl scope = site.scope(); found.isAbsent(); scope = scope.scope()) {
      found =
          scope.kind().holdsMembers() || scope.kind() == Kind.ENUM_MEMBER
              ? scopes.typeParameterOf(scope, site)
              : memberOfModule(scope, site);
      if (scope.kind().isModule()) {
        break;
      }
    }
    return found
        .or(() -> site.wants(Space.MACRO) ? macro(site) : Binding.ABSENT)
        .or(() -> site.wants(Space.TYPE) ? crate(site) : Binding.ABSENT)
        .or(() -> builtin(site))
        .or(() -> Binding.external(site.name(), ""));
  }

  /** A name after a leading {@code ::}. */
  @Override
  public Binding memberOfNamespace(Value.Namespace global, Site site) {
    return inRootBefore2018(site)
        .or(() -> crate(site))
        .or(() -> Binding.external(site.name(), site.name()));
  }

  /** What a module or a block declares or imports, as far as the site may see it. */
  @Override
  public Binding memberOfModule(Decl scope, Site site) {
    return declared(scope, site)
        .or(() -> scope.isFile() ? implied(scope, site) : Binding.ABSENT)
        .or(() -> throughGlobs(scope, site));
  }

  /** The same declarations, with those first that are compiled together with the asker. */
  List<Decl> ranked(List<Decl> namesakes, Decl asker) {
    if (namesakes.size() < 2) {
      return namesakes;
    }
    Decl item = asker;
    while (!item.isFile() && item.name().isEmpty()) {
      item = item.scope();
    }
    boolean fromInactive = isInactive(item);
    List<Decl> ranked = new ArrayList<>(namesakes);
    ranked.sort(
        Comparator.comparing(
            decl -> yields(decl) != (fromInactive && decl.unit().equals(asker.unit()))));
    return ranked;
  }

  private boolean yields(Decl decl) {
    return decl.has(RustMark.UNNAMED) || isInactive(decl);
  }

  private boolean isInactive(Decl decl) {
    Unit unit = decl.unit();
    return decl.has(RustMark.INACTIVE)
        || Conditions.isIn(
            disabled.get(unit, () -> paths.conditions.disabled(unit.file(), unit.imports())),
            decl.range());
  }

  private Binding throughGlobs(Decl scope, Site site) {
    List<Decl> globs = new ArrayList<>(scope.declared("*"));
    globs.removeIf(glob -> glob.kind() != Kind.WILDCARD || !isVisible(glob, site));
    if (globs.stream().anyMatch(glob -> holds(glob, site))) {
      // To rule out cycles, a glob's own path sees only the globs that cannot depend on it.
      if (!crate(site).isAbsent()) {
        return Binding.ABSENT;
      }
      globs.removeIf(
          glob -> holds(glob, site) || (glob.nameAt() > site.offset() && !isAnchored(glob)));
    }
    globs.removeIf(glob -> !mayBring(values.of(glob.unit(), glob.valueExpr()), site));
    return scopes.through(ranked(globs, site.scope()), site, glob -> true);
  }

  private static boolean mayBring(Value source, Site site) {
    return source instanceof Value.Module || RustMembers.variant(source, site).hasDecls();
  }

  /** Whether a glob's path starts at {@code crate} or {@code super}. */
  private static boolean isAnchored(Decl glob) {
    Unit unit = glob.unit();
    int head = glob.valueExpr();
    while (unit.exprs().is(head, Op.MEMBER)) {
      head = unit.exprs().first(head);
    }
    return unit.exprs().is(head, RustOp.CRATE) || unit.exprs().is(head, RustOp.SUPER);
  }

  /** Whether an item is public, or the site is inside its module. */
  boolean isVisible(Decl decl, Site site) {
    if (!decl.has(Flag.PRIVATE)) {
      return true;
    }
    Decl module = moduleAround(decl.scope());
    return site.scope().isInside(module)
        || (!decl.isInLibrary() && moduleOf(site.scope()).isInside(moduleOf(module)));
  }

  Mod moduleOf(Decl scope) {
    String within = "";
    for (Decl at = moduleAround(scope); !at.isFile(); at = moduleAround(at.scope())) {
      within = within.isEmpty() ? at.name() : at.name() + "::" + within;
    }
    return paths.tree.at(scope.file(), within);
  }

  static Decl moduleAround(Decl scope) {
    while (!scope.kind().isModule()) {
      scope = scope.scope();
    }
    return scope;
  }

  private @Nullable Decl declarationOf(@Nullable Mod module) {
    SourceFile file = module == null ? null : binder.snapshot().file(module.file.id());
    if (module == null || file == null) {
      return null;
    }
    Decl scope = binder.unit(file).root();
    for (String name : Splitter.on("::").omitEmptyStrings().split(module.within)) {
      List<Decl> inner = new ArrayList<>(scope.declared(name));
      inner.removeIf(decl -> decl.kind() != Kind.MODULE || decl.has(Flag.BODILESS));
      if (inner.isEmpty()) {
        return null;
      }
      scope = ranked(inner, scope).get(0);
    }
    return scope;
  }

  private Binding declared(Decl scope, Site site) {
    List<Decl> items = new ArrayList<>();
    Decl local = null;
    for (Decl decl : scope.declared(site.name())) {
      if (!decl.has(site.spaces()) || decl.kind() == Kind.EXTENSION) {
        continue;
      }
      if (decl.has(Flag.AFTER_END)) {
        boolean inScope = !site.isWritten() || site.offset() >= decl.unit().decls().end(decl.id());
        local = inScope && (local == null || !decl.has(RustMark.INACTIVE)) ? decl : local;
      } else if (isVisible(decl, site) && !(decl.kind() == Kind.ALIAS && holds(decl, site))) {
        items.add(decl);
      }
    }
    if (local != null) {
      return Binding.of(local);
    }
    // Twins under different conditions are all shown; of imports, the likeliest one decides.
    List<Found> found = new ArrayList<>();
    Binding outside = Binding.ABSENT;
    List<Decl> ranked = ranked(items, site.scope());
    for (Decl item : ranked) {
      if (item.kind() != Kind.ALIAS) {
        found.add(new Found(item));
      } else if (found.isEmpty()) {
        Binding target = binder.follow(List.of(new Found(item)), site.spaces());
        if (target.hasDecls()) {
          return target;
        }
        outside = outside.isAbsent() ? target : outside;
        // Something external may be in another space than its namesake, unless they are twins.
        if (!target.isAbsent() && yields(ranked.get(ranked.size() - 1))) {
          return target;
        }
      }
    }
    return found.isEmpty() ? outside : Binding.of(found);
  }

  /** What a file has without declaring it: modules that macros declare, and exported macros. */
  private Binding implied(Decl file, Site site) {
    if (file.isInLibrary()) {
      return Binding.ABSENT;
    }
    Mod module = moduleOf(file);
    Mod.Child child = module.children.get(site.name());
    if (child != null && site.wants(Space.TYPE) && file.declared(site.name()).isEmpty()) {
      return bindingOf(child.module());
    }
    if (module.parent != null || !site.wants(Space.MACRO)) {
      return Binding.ABSENT;
    }
    List<Decl> macros = macrosNamed(site);
    macros.removeIf(macro -> !macro.has(Flag.EXPORTED) || moduleOf(macro).root != module);
    return Binding.ofDecls(ranked(macros, file));
  }

  /**
   * A macro by its textual scope, which reaches into modules and out of {@code #[macro_use]} ones.
   */
  private Binding macro(Site site) {
    Site asMacro = site.asking(site.name(), Space.MACRO);
    for (Decl scope = moduleAround(site.scope()); !scope.isFile(); ) {
      scope = scope.scope();
      Binding found = scopes.declaredIn(scope, asMacro, decl -> decl.kind() == Kind.MACRO);
      if (found.hasDecls()) {
        return found;
      }
    }
    List<Decl> macros = macrosNamed(site);
    if (macros.isEmpty()) {
      return Binding.ABSENT;
    }
    Mod asker = moduleOf(site.scope());
    List<Decl> reached = new ArrayList<>(macros);
    reached.removeIf(macro -> !asker.isInside(moduleOf(macro).macroScope()));
    if (reached.isEmpty()) {
      List<Mod> crates = paths.macroCrates(asker.root);
      macros.removeIf(macro -> !macro.has(Flag.EXPORTED) || !crates.contains(moduleOf(macro).root));
      reached = macros;
    }
    return Binding.ofDecls(ranked(reached, site.unit().root()));
  }

  private List<Decl> macrosNamed(Site site) {
    List<Decl> macros =
        scopes.globals(new Value.Namespace(""), site.asking(site.name(), Space.MACRO));
    macros.removeIf(decl -> decl.kind() != Kind.MACRO);
    return macros;
  }

  private Binding crate(Site site) {
    if (site.scope().isInLibrary()) {
      return Binding.ABSENT;
    }
    ModulePaths.End end = paths.crate(moduleOf(site.scope()), site.name());
    return end.outside().isEmpty()
        ? bindingOf(end.module())
        : Binding.external(site.name(), end.outside());
  }

  private Binding inRootBefore2018(Site site) {
    Mod module = moduleOf(site.scope());
    Decl root = paths.hasRootedUses(module) ? declarationOf(module.root) : null;
    return root == null ? Binding.ABSENT : memberOfModule(root, site);
  }

  Binding bindingOf(@Nullable Mod module) {
    Decl decl = declarationOf(module);
    return decl == null ? Binding.ABSENT : Binding.of(decl);
  }

  /** Whether the site is in an import's own statement, and so cannot mean what that brings. */
  private static boolean holds(Decl decl, Site site) {
    Decls decls = decl.unit().decls();
    return decl.unit().equals(site.unit())
        && site.offset() >= decls.start(decl.id())
        && site.offset() < decls.end(decl.id());
  }
}
