package dev.coppice.server.language.rust;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.RustFacts.RustForm;
import dev.coppice.worker.facts.RustFacts.RustMark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The modules and crates around a scope, in the workspace and in libraries alike. */
final class RustModules extends RuleSet {
  final LibraryCrates libraries;

  private final ModulePaths paths;
  private final Cache<Unit, List<Range>> disabled = binder.cache(List.of());

  RustModules(Binder binder, ModulePaths paths) {
    super(binder);
    this.paths = paths;
    libraries = new LibraryCrates(binder);
  }

  Mod moduleOf(Decl scope) {
    String within = "";
    for (Decl at = moduleAround(scope); !at.isFile(); at = moduleAround(at.scope())) {
      within = within.isEmpty() ? at.name() : at.name() + "::" + within;
    }
    return moduleAt(scope.file(), within).host();
  }

  /** The other scopes that hold a module's items, where {@code include!} joins several files. */
  List<Decl> otherParts(Decl scope) {
    if (!paths.tree.hasInclusions() || !scope.kind().isModule() || scope.isInLibrary()) {
      return List.of();
    }
    Mod module = moduleOf(scope);
    Decl own = module.included.isEmpty() ? null : declarationOf(module);
    if (own == null) {
      return List.of();
    }
    List<Decl> parts = new ArrayList<>(List.of(own));
    module.included.forEach(file -> parts.add(binder.unit(current(file)).root()));
    parts.remove(scope);
    return parts;
  }

  static Decl moduleAround(Decl scope) {
    while (!scope.kind().isModule()) {
      scope = scope.scope();
    }
    return scope;
  }

  Binding bindingOf(@Nullable Mod module) {
    Decl decl = declarationOf(module);
    return decl == null ? Binding.ABSENT : Binding.of(decl);
  }

  /** The crate that a scope's code knows by a name. */
  Binding crate(Decl scope, String name) {
    Mod from = moduleOf(scope);
    String real = name;
    if (!Character.isUpperCase(name.isEmpty() ? 'A' : name.charAt(0))) {
      for (Import each : binder.unit(current(from.root.file)).imports()) {
        if (each.is(RustForm.EXTERN_CRATE)
            && each.within().isEmpty()
            && each.member().equals(name)) {
          real = each.specifier();
        }
      }
    }
    return dependency(
        from, real, from.file.isLibrary() ? ModulePaths.End.NOWHERE : paths.crate(from, name));
  }

  /** What a {@code mod} or an {@code extern crate} leads to outside the workspace; else absent. */
  Binding inLibraries(Unit unit, Import wanted) {
    if (wanted.is(RustForm.INCLUDE)) {
      return Binding.ABSENT;
    }
    Library library = LibraryCrates.of(unit.file());
    Mod from = moduleAt(unit.file(), wanted.within());
    if (wanted.is(RustForm.EXTERN_CRATE)) {
      return dependency(
              from,
              wanted.specifier(),
              library == null ? paths.follow(from, wanted) : ModulePaths.End.NOWHERE)
          .or(() -> Binding.external(wanted.specifier(), wanted.specifier()));
    }
    if (library == null) {
      return Binding.ABSENT;
    }
    SourceFile file = libraries.fileOf(library, from, wanted);
    return file == null
        ? Binding.external(wanted.specifier(), library.name())
        : Binding.of(binder.unit(file).root());
  }

  /** The root of a scope's crate, where the paths in its {@code use} items start there. */
  @Nullable Decl rootOfUses(Decl scope) {
    Library library = LibraryCrates.of(scope.file());
    boolean rooted =
        library == null
            ? !scope.isStub() && paths.hasRootedUses(moduleOf(scope))
            : libraries.hasRootedUses(library);
    return rooted ? declarationOf(moduleOf(scope).root) : null;
  }

  /** The roots of the crates whose macros a scope's crate takes in with {@code #[macro_use]}. */
  List<Decl> macroCrates(Decl scope) {
    Unit root = binder.unit(current(moduleOf(scope).root.file));
    List<Decl> crates = new ArrayList<>();
    for (Import each : root.imports()) {
      if (each.is(RustForm.EXTERN_CRATE) && each.is(RustForm.MACRO_USE)) {
        crates.addAll(inLibraries(root, each).decls());
      }
    }
    return crates;
  }

  /** Whether an item is public, or the site is inside its module. */
  boolean isVisible(Decl decl, Site site) {
    Library library = LibraryCrates.of(decl.file());
    if (library != null && !library.equals(site.file().library())) {
      return !decl.has(Flag.PRIVATE) && !decl.has(RustMark.RESTRICTED);
    }
    if (!decl.has(Flag.PRIVATE)) {
      return true;
    }
    Decl module = moduleAround(decl.scope());
    return site.scope().isInside(module)
        || (!decl.isStub() && moduleOf(site.scope()).isInside(moduleOf(module)))
        || (module.isFile() && otherParts(moduleAround(site.scope())).contains(module));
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

  /** Whether a declaration gives way to its namesakes. */
  boolean yields(Decl decl) {
    return decl.has(RustMark.UNNAMED) || isInactive(decl);
  }

  private boolean isInactive(Decl decl) {
    Unit unit = decl.unit();
    // A library is not built for its tests.
    if (LibraryCrates.holds(decl) && decl.has(RustMark.TURNS_ON_TEST)) {
      return !decl.has(RustMark.INACTIVE);
    }
    return decl.has(RustMark.INACTIVE)
        || Conditions.isIn(
            disabled.get(unit, () -> conditionsOf(unit).disabled(unit.file(), unit.imports())),
            decl.range());
  }

  private Conditions conditionsOf(Unit unit) {
    Library library = LibraryCrates.of(unit.file());
    return library == null
        ? paths.conditions
        : new Conditions(
            () ->
                unit.imports().stream()
                    .filter(each -> each.is(RustForm.WRAPPER))
                    .map(Import::specifier)
                    .distinct()
                    .flatMap(name -> libraries.definingMacro(library, name).stream())
                    .distinct()
                    .toList());
  }

  /** Takes where the workspace's own resolver got to. */
  private Binding dependency(Mod from, String name, ModulePaths.End end) {
    if (end.module() != null || name.equals("self")) {
      return bindingOf(end.module() != null ? end.module() : from.root);
    }
    boolean unlikely =
        name.isEmpty()
            || (end.isNowhere()
                && (Character.isUpperCase(name.charAt(0)) || Prelude.isPrimitive(name)));
    SourceFile root = unlikely ? null : libraries.crate(from, name);
    if (root != null) {
      return Binding.of(binder.unit(root).root());
    }
    String outside =
        LibraryCrates.of(from.file) == null ? end.outside() : libraries.packageNamed(from, name);
    return outside.isEmpty() ? Binding.ABSENT : Binding.external(name, outside);
  }

  private Mod moduleAt(SourceFile file, String within) {
    Library library = LibraryCrates.of(file);
    return library == null
        ? paths.tree.at(file, within)
        : libraries.moduleAt(library, file, within);
  }

  /** The tree of modules holds files as the layout first saw them. */
  private SourceFile current(SourceFile file) {
    return Objects.requireNonNullElse(binder.snapshot().file(file.id()), file);
  }

  private @Nullable Decl declarationOf(@Nullable Mod module) {
    if (module == null) {
      return null;
    }
    Decl scope = binder.unit(current(module.file)).root();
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
}
