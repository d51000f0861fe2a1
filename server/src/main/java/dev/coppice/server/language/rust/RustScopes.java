package dev.coppice.server.language.rust;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.RustForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where Rust finds a name: up to the nearest module, then among macros, crates and the prelude. */
final class RustScopes {
  private final RustResolver resolver;

  RustScopes(RustResolver resolver) {
    this.resolver = resolver;
  }

  Binding lookup(Binder binder, Site site) {
    if (site.name().equals("Self")) {
      Decl type = site.scope().enclosingType();
      return type != null && binder.hierarchy().inside(type) instanceof Value.Instance self
          ? Binding.of(self.type())
          : Binding.UNKNOWN;
    }
    Binding found = Binding.ABSENT;
    if ((site.spaces() & RustForms.USE_HEAD) == RustForms.USE_HEAD) {
      Mod module = moduleOf(site.scope());
      found = resolver.paths().hasRootedUses(module) ? inRoot(binder, module, site) : found;
    }
    for (Decl scope = site.scope(); found.isAbsent(); scope = scope.scope()) {
      found =
          scope.kind().holdsMembers() || scope.kind() == Kind.ENUM_MEMBER
              ? binder.scopes().typeParameterOf(scope, site)
              : inScope(binder, scope, site);
      if (scope.kind().isModule()) {
        break;
      }
    }
    if (found.isAbsent() && (site.spaces() & Space.MACRO) != 0) {
      found = macro(binder, site);
    }
    return found.isAbsent() && (site.spaces() & Space.TYPE) != 0 ? crate(binder, site) : found;
  }

  /** A name after a leading {@code ::}. */
  Binding global(Binder binder, Site site) {
    Mod module = moduleOf(site.scope());
    Binding found =
        resolver.paths().hasRootedUses(module) ? inRoot(binder, module, site) : Binding.ABSENT;
    found = found.isAbsent() ? crate(binder, site) : found;
    return found.isAbsent() ? Binding.external(site.name(), site.name()) : found;
  }

  /** What a module or a block declares or imports, as far as the site may see it. */
  Binding inScope(Binder binder, Decl scope, Site site) {
    Binding found = declared(binder, scope, site);
    if (found.isAbsent() && scope.isFile()) {
      found = implied(binder, scope, site);
    }
    return found.isAbsent() ? throughGlobs(binder, scope, site) : found;
  }

  private Binding throughGlobs(Binder binder, Decl scope, Site site) {
    List<Decl> globs = new ArrayList<>(scope.declared("*"));
    globs.removeIf(glob -> glob.kind() != Kind.WILDCARD || !isVisible(glob, site));
    if (isInside(site, globs)) {
      // Globs could each wait on all others. A glob's own path sees only those that cannot wait on
      // it.
      if (!crate(binder, site).isAbsent()) {
        return Binding.ABSENT;
      }
      globs.removeIf(
          glob -> holds(glob, site) || (glob.nameAt() > site.offset() && !isAnchored(glob)));
    }
    globs.removeIf(glob -> !mayBring(binder.values().of(glob.unit(), glob.valueExpr()), site));
    return binder
        .scopes()
        .through(Conditions.ranked(binder, globs, site.scope()), site, glob -> true);
  }

  private static boolean mayBring(Value source, Site site) {
    return source instanceof Value.Module || RustMembers.variant(source, site).hasDecls();
  }

  /** Whether a glob's path starts at {@code crate} or {@code super}. */
  private static boolean isAnchored(Decl glob) {
    Unit unit = glob.unit();
    int head = glob.valueExpr();
    while (head >= 0 && unit.exprs().op(head) == Op.MEMBER) {
      head = unit.exprs().first(head);
    }
    return head >= 0
        && unit.exprs().op(head) == Op.SPECIAL
        && !unit.nameOf(head).equals(RustForms.SELF_MODULE);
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
    return resolver.paths().tree.at(scope.file(), within);
  }

  static Decl moduleAround(Decl scope) {
    while (!scope.kind().isModule()) {
      scope = scope.scope();
    }
    return scope;
  }

  static @Nullable Decl declarationOf(Binder binder, @Nullable Mod module) {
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
      scope = Conditions.ranked(binder, inner, scope).get(0);
    }
    return scope;
  }

  private Binding declared(Binder binder, Decl scope, Site site) {
    List<Decl> items = new ArrayList<>();
    Decl local = null;
    for (Decl decl : scope.declared(site.name())) {
      if (!decl.has(site.spaces()) || decl.kind() == Kind.EXTENSION) {
        continue;
      }
      if (decl.has(Flag.AFTER_END)) {
        boolean inScope = site.offset() < 0 || site.offset() >= decl.unit().decls().end(decl.id());
        local = inScope && (local == null || !decl.has(RustForms.INACTIVE)) ? decl : local;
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
    List<Decl> ranked = Conditions.ranked(binder, items, site.scope());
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
        if (!target.isAbsent() && Conditions.isInactive(binder, ranked.get(ranked.size() - 1))) {
          return target;
        }
      }
    }
    return found.isEmpty() ? outside : Binding.of(found);
  }

  /** What a file has without declaring it: modules that macros declare, and exported macros. */
  private Binding implied(Binder binder, Decl file, Site site) {
    if (file.isInLibrary()) {
      return Binding.ABSENT;
    }
    Mod module = moduleOf(file);
    Mod.Child child = module.children.get(site.name());
    if (child != null
        && (site.spaces() & Space.TYPE) != 0
        && file.declared(site.name()).isEmpty()) {
      return bindingOf(binder, child.module());
    }
    if (module.parent != null || (site.spaces() & Space.MACRO) == 0) {
      return Binding.ABSENT;
    }
    List<Decl> macros = macrosNamed(binder, site);
    macros.removeIf(macro -> !macro.has(Flag.EXPORTED) || moduleOf(macro).root != module);
    return Binding.ofDecls(Conditions.ranked(binder, macros, file));
  }

  /**
   * A macro by its textual scope, which reaches into modules and out of {@code #[macro_use]} ones.
   */
  private Binding macro(Binder binder, Site site) {
    Site asMacro = site.asking(site.name(), Space.MACRO);
    for (Decl scope = moduleAround(site.scope()); !scope.isFile(); ) {
      scope = scope.scope();
      Binding found = binder.scopes().declaredIn(scope, asMacro, decl -> decl.kind() == Kind.MACRO);
      if (found.hasDecls()) {
        return found;
      }
    }
    List<Decl> macros = macrosNamed(binder, site);
    if (macros.isEmpty()) {
      return Binding.ABSENT;
    }
    Mod asker = moduleOf(site.scope());
    List<Decl> reached = new ArrayList<>(macros);
    reached.removeIf(macro -> !asker.isInside(moduleOf(macro).macroScope()));
    if (reached.isEmpty()) {
      List<Mod> crates = resolver.paths().macroCrates(asker.root);
      macros.removeIf(macro -> !macro.has(Flag.EXPORTED) || !crates.contains(moduleOf(macro).root));
      reached = macros;
    }
    return Binding.ofDecls(Conditions.ranked(binder, reached, site.unit().root()));
  }

  private static List<Decl> macrosNamed(Binder binder, Site site) {
    List<Decl> macros =
        binder.scopes().globals(new Value.Namespace(""), site.asking(site.name(), Space.MACRO));
    macros.removeIf(decl -> decl.kind() != Kind.MACRO);
    return macros;
  }

  private Binding crate(Binder binder, Site site) {
    if (site.scope().isInLibrary()) {
      return Binding.ABSENT;
    }
    ModulePaths.End end = resolver.paths().crate(moduleOf(site.scope()), site.name());
    return end.outside().isEmpty()
        ? bindingOf(binder, end.module())
        : Binding.external(site.name(), end.outside());
  }

  private Binding inRoot(Binder binder, Mod module, Site site) {
    Decl root = declarationOf(binder, module.root);
    return root == null ? Binding.ABSENT : inScope(binder, root, site);
  }

  private static Binding bindingOf(Binder binder, @Nullable Mod module) {
    Decl decl = declarationOf(binder, module);
    return decl == null ? Binding.ABSENT : Binding.of(decl);
  }

  private static boolean isInside(Site site, List<Decl> decls) {
    for (Decl decl : decls) {
      if (holds(decl, site)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the site is in an import's own statement, and so cannot mean what that brings. */
  private static boolean holds(Decl decl, Site site) {
    Decls decls = decl.unit().decls();
    return decl.unit().equals(site.unit())
        && site.offset() >= decls.start(decl.id())
        && site.offset() < decls.end(decl.id());
  }
}
