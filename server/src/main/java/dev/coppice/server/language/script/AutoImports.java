package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.ConventionRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a build imports by itself: the components of Vue's {@code GlobalComponents}, the globals
 * that unplugin-auto-import declares, and what a {@link NuxtApp} scans.
 */
final class AutoImports extends RuleSet implements ConventionRules {
  private static final String REGISTRY = "GlobalComponents";
  private static final String LAZY = "Lazy";
  private static final Set<String> VUE = Set.of("vue", "@vue/runtime-core", "@vue/runtime-dom");

  /** What a name means, and the files that the build imports for it. */
  record Provided(Binding binding, List<SourceFile> files, boolean lazy) {
    static final Provided NOTHING = new Provided(Binding.ABSENT, List.of(), false);
  }

  private final ScriptNames names;
  private final Snapshot layout;
  private final Cache<Unit, Boolean> applies = binder.cache(false);

  AutoImports(Binder binder, ScriptNames names, ScriptResolver resolver) {
    super(binder);
    this.names = names;
    this.layout = resolver.layout();
  }

  /** Whether any name in a file can be imported so. */
  static boolean appliesTo(SourceFile file, Snapshot layout, Snapshot current) {
    return !file.isLibrary()
        && !file.isStub()
        && file.language() != Language.HTML
        && (NuxtApp.of(layout, file.folder()) != null
            || declaresGlobals(file, layout)
            || (file.language() == Language.VUE && !registries(current).isEmpty()));
  }

  @Override
  public Binding lookup(Site site, Binding found) {
    if (!applies.get(site.unit(), () -> appliesTo(site.file(), layout, binder.snapshot()))) {
      return found;
    }
    Binding provided = provided(site).binding;
    return provided.hasDecls() ? provided : ofFramework(site, found);
  }

  Provided provided(Site site) {
    Binding own = scopes.outwards(site);
    if (own.hasDecls() || own.isExact()) {
      return Provided.NOTHING;
    }
    NuxtApp app = NuxtApp.of(layout, site.file().folder());
    boolean isTag = site.has(ScriptMark.TAG);
    Provided scanned =
        app == null ? Provided.NOTHING : isTag ? component(app, site) : exported(app, site);
    if (scanned.binding.hasDecls()) {
      return scanned;
    }
    if (isTag) {
      return registered(site);
    }
    Binding global = declaresGlobals(site.file(), layout) ? names.lookup(site) : Binding.ABSENT;
    return global.hasDecls()
            && !global.first().isInLibrary()
            && global.first().kind() == Kind.CONSTANT
            && ScriptResolver.isDeclarationFile(global.first().file())
        ? behind(global.first())
        : Provided.NOTHING;
  }

  /** Nuxt also imports Vue's functions, and Pinia's. */
  private Binding ofFramework(Site site, Binding found) {
    NuxtApp app = NuxtApp.of(layout, site.file().folder());
    if (app == null
        || found.hasDecls()
        || !found.origin().isEmpty()
        || app.isOnServer(site.file())) {
      return found;
    }
    for (String module : app.dependsOn("@pinia/nuxt") ? List.of("vue", "pinia") : List.of("vue")) {
      Binding known =
          names
              .exportedBy(module, site)
              .or(() -> names.memberOfExternal(new Value.External("", module), site));
      if (known.hasDecls()) {
        return known;
      }
    }
    return found;
  }

  private Provided component(NuxtApp app, Site site) {
    boolean lazy = app.component(site.name()).isEmpty() && site.name().startsWith(LAZY);
    List<SourceFile> files =
        current(app.component(site.name().substring(lazy ? LAZY.length() : 0)));
    List<Decl> found = new ArrayList<>();
    files.forEach(each -> found.addAll(export(each, ScriptFacts.DEFAULT_EXPORT, site).decls()));
    return found.isEmpty() ? Provided.NOTHING : new Provided(Binding.ofDecls(found), files, lazy);
  }

  private Provided exported(NuxtApp app, Site site) {
    for (SourceFile file : current(app.providers(site.file()))) {
      Binding found = export(file, site.name(), site);
      if (!found.hasDecls() && NuxtApp.defaultName(file).equals(site.name())) {
        found = export(file, ScriptFacts.DEFAULT_EXPORT, site);
      }
      if (found.hasDecls()) {
        return new Provided(found, List.of(file), false);
      }
    }
    return Provided.NOTHING;
  }

  private Provided registered(Site site) {
    Packages packages = Packages.of(layout);
    for (SourceFile file : registries(binder.snapshot())) {
      if (site.file().language() != Language.VUE
          || !packages.home(file.folder()).equals(packages.home(site.file().folder()))) {
        continue;
      }
      for (Decl registry : binder.unit(file).named(REGISTRY)) {
        List<Decl> entries = registry.declared(site.name());
        if (VUE.contains(registry.scope().name()) && !entries.isEmpty()) {
          return behind(entries.get(0));
        }
      }
    }
    return Provided.NOTHING;
  }

  /** What stands behind {@code typeof import("./x")["name"]} or {@code typeof Name}. */
  private Provided behind(Decl entry) {
    Unit unit = entry.unit();
    int last = -1;
    for (int expr = 0; expr < unit.exprs().count(); expr++) {
      int offset = unit.exprs().op(expr).isReference() ? unit.exprs().offset(expr) : -1;
      last = offset > entry.nameAt() && offset < unit.decls().end(entry.id()) ? expr : last;
    }
    if (last < 0) {
      return Provided.NOTHING;
    }
    Binding found = binder.candidates(unit, last, Space.VALUE | Space.STATIC);
    if (!found.hasDecls() || found.first().file() == unit.file()) {
      return Provided.NOTHING;
    }
    Decl target = found.first();
    return new Provided(
        found, target.isInLibrary() || target.isStub() ? List.of() : List.of(target.file()), false);
  }

  private Binding export(SourceFile file, String name, Site site) {
    return names.memberOfModule(binder.unit(file).root(), site.asking(name, site.spaces()));
  }

  /** The layout's files as they are now. */
  private List<SourceFile> current(Iterable<SourceFile> known) {
    List<SourceFile> files = new ArrayList<>();
    for (SourceFile each : known) {
      SourceFile file = binder.snapshot().file(each.id());
      if (file != null) {
        files.add(file);
      }
    }
    return files;
  }

  private static boolean declaresGlobals(SourceFile file, Snapshot layout) {
    return Packages.of(layout).dependsOn(file.folder(), "unplugin-auto-import");
  }

  private static List<SourceFile> registries(Snapshot snapshot) {
    return snapshot.declaring(Keys.extension(Keys.hash(REGISTRY)));
  }
}
