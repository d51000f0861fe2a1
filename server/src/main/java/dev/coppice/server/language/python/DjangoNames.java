package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.ConventionRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.PythonFacts;
import dev.coppice.worker.facts.PythonFacts.PythonForm;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Binds the names in the dotted strings that {@link Django} imports, and those of its settings. */
final class DjangoNames extends RuleSet implements ConventionRules {
  private final Django django;
  private final PythonModules modules;
  private final Cache<SourceFile, List<Decl>> settings;

  DjangoNames(Binder binder, Django django, PythonModules modules) {
    super(binder);
    this.django = django;
    this.modules = modules;
    this.settings = binder.cache(List.of());
  }

  /** Whether a value is something of Django's with a name, or an object of it. */
  static boolean is(Value value, String name) {
    return value instanceof Value.External outside
        ? outside.name().equals(name) && outside.origin().equals(PythonFacts.DJANGO)
        : value instanceof Value.Instance object && is(object.type(), name);
  }

  static boolean is(Decl decl, String name) {
    Library library = decl.file().library();
    return library != null
        && decl.name().equals(name)
        && PythonResolver.topOf(Installation.dottedName(library, decl.file().path()))
            .equals(PythonFacts.DJANGO);
  }

  @Override
  public Binding lookup(Site site, Binding found) {
    if (!site.has(PythonMark.IMPORT_PATH)) {
      return found;
    }
    return django.isUsedBy(site.file())
        ? modules.find(site.file(), site.name())
        : Binding.external(site.name(), "");
  }

  /**
   * A member of {@code django.conf.settings}: from the module that the project's scripts name, else
   * Django's default. Absent for any other receiver.
   */
  Binding setting(Value receiver, Site site) {
    if (!(is(receiver, "settings") || is(receiver, "LazySettings"))
        || !site.name().equals(site.name().toUpperCase(Locale.ROOT))) {
      return Binding.ABSENT;
    }
    Set<Decl> found = new LinkedHashSet<>();
    int variants = 0;
    for (Decl module : settings.get(site.file(), () -> settingsOf(site.file()))) {
      variants += found.addAll(binder.member(values.of(module), site).decls()) ? 1 : 0;
    }
    if (found.isEmpty()) {
      Binding usual =
          binder.member(values.of(modules.find(site.file(), "django.conf.global_settings")), site);
      // The project's value may be another, so the default's type says nothing.
      return usual.hasDecls()
          ? new Binding(
              usual.state(),
              usual.found(),
              new Value.External("", PythonFacts.DJANGO),
              usual.origin())
          : Binding.ABSENT;
    }
    Binding all = Binding.ofDecls(List.copyOf(found));
    return variants > 1 ? all.asPossible() : all;
  }

  /**
   * The modules that the nearest scripts put in the environment, {@code manage.py} before others.
   */
  private List<Decl> settingsOf(SourceFile asker) {
    List<SourceFile> scripts = binder.snapshot().mentioning(PythonFacts.SETTINGS_MODULE);
    scripts.removeIf(each -> each.language() != Language.PYTHON);
    Preference.keep(scripts, each -> each.path().endsWith("manage.py"));
    Preference.keep(scripts, each -> asker.path().startsWith(each.folder()));
    Set<Decl> found = new LinkedHashSet<>();
    for (SourceFile script : scripts) {
      for (Import each : script.summary().imports().get()) {
        if (each.is(PythonForm.DJANGO_SETTINGS)) {
          found.addAll(modules.find(script, each.specifier()).decls());
        }
      }
    }
    return List.copyOf(found);
  }
}
