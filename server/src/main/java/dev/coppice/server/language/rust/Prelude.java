package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The names that need no import, from the toolchain's sources if they are installed. Otherwise, and
 * for the paths into some well-known crates that are missing, the stubs stand in.
 */
final class Prelude extends RuleSet {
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

  private static final Pattern PRIMITIVE =
      Pattern.compile("[iu](?:8|16|32|64|128|size)|f(?:16|32|64|128)|bool|char|str");

  /** Each edition's prelude holds the earlier ones', and a name of a later one does no harm. */
  private static final List<String> EDITIONS = List.of("rust_2024", "rust_2021", "v1");

  private final RustModules modules;
  private final Cache<String, Binding> preludes = binder.cache(Binding.ABSENT);

  Prelude(Binder binder, RustModules modules) {
    super(binder);
    this.modules = modules;
  }

  static boolean isPrimitive(String name) {
    return name.length() <= "usize".length() && PRIMITIVE.matcher(name).matches();
  }

  /** What the language or the standard library provides under the site's name. */
  Binding find(Site site) {
    if (!modules.libraries.hasStandard()) {
      return atTop(standIns().root(), site);
    }
    if (!site.isWritten() || isPrimitive(site.name())) {
      Binding builtin =
          atTop(
              binder
                  .unit(binder.snapshot().libraries().stubs(RustRules.BUILT_IN, Language.RUST))
                  .root(),
              site);
      if (!builtin.isAbsent() || isPrimitive(site.name())) {
        return builtin;
      }
    }
    Binding found = binder.member(module(site.scope()), site);
    if (!found.hasDecls() && site.wants(Space.MACRO)) {
      found =
          binder.member(
              values.of(standardCrate(site.scope())), site.asking(site.name(), Space.MACRO));
    }
    return found.hasDecls() ? found : Binding.ABSENT;
  }

  /** The prelude of a scope's crate; unknown if the toolchain's sources are not installed. */
  Value module(Decl scope) {
    if (!modules.libraries.hasStandard()) {
      return Value.UNKNOWN;
    }
    return values.of(
        preludes.get(
            standardName(scope),
            () -> {
              Value all = values.of(child(values.of(standardCrate(scope)), "prelude", scope));
              return EDITIONS.stream()
                  .map(edition -> child(all, edition, scope))
                  .filter(Binding::hasDecls)
                  .findFirst()
                  .orElse(Binding.ABSENT);
            }));
  }

  /** A name in a crate that is not installed. */
  Binding memberOfExternal(Value.External outside, Site site) {
    Binding found = Binding.ABSENT;
    if (isModule(outside)
        && isPathInto(outside, site)
        && LIKE_STANDARD.contains(outside.origin())) {
      Decl top = standIns().root();
      // The stubs have a module for each crate or module that differs from their top level.
      for (String name : List.of(outside.origin(), outside.name())) {
        for (Decl module : top.declared(name)) {
          found =
              found.or(() -> scopes.declaredIn(module, site, decl -> module.kind() == Kind.MODULE));
        }
      }
      found = found.or(() -> atTop(top, site));
    }
    return found.hasDecls()
        ? found.from(outside.origin())
        : Binding.external(site.name(), outside.origin());
  }

  /** The stubs that stand in for what is not installed. */
  Unit standIns() {
    return binder.unit(binder.snapshot().libraries().stubs(RustRules.STAND_INS, Language.RUST));
  }

  static boolean isPathInto(Value.External outside, Site site) {
    return site.isWritten()
        && (site.wants(Space.TYPE | Space.MACRO) || (site.wants(Space.VALUE) && isModule(outside)));
  }

  /** The name of a macro that is a standard one or is like it; else empty. */
  String standardMacro(Binding macro) {
    if (macro.value() instanceof Value.External outside) {
      return outside.origin().isEmpty() || LIKE_STANDARD.contains(outside.origin())
          ? outside.name()
          : "";
    }
    return macro.hasDecls() && modules.libraries.isStandard(macro.first())
        ? macro.first().name()
        : "";
  }

  private Binding atTop(Decl stubs, Site site) {
    return scopes.declaredIn(stubs, site, decl -> decl.kind() != Kind.MODULE);
  }

  private Binding standardCrate(Decl scope) {
    return modules.crate(scope, standardName(scope));
  }

  /** The crates that {@code std} is built on have the prelude of {@code core}. */
  private String standardName(Decl scope) {
    Library library = scope.file().library();
    return library != null
            && modules.libraries.isStandard(scope)
            && Set.of("core", "alloc").contains(library.name())
        ? "core"
        : "std";
  }

  private Binding child(Value module, String name, Decl asker) {
    return binder.member(module, Site.hidden(name, Space.TYPE, asker));
  }

  private static boolean isModule(Value.External outside) {
    return !outside.origin().isEmpty()
        && !outside.name().isEmpty()
        && Character.isLowerCase(outside.name().charAt(0));
  }
}
