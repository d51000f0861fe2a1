package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.ConventionRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.worker.facts.PythonFacts.PythonMark;

/** Binds the names in the dotted strings that {@link Django} imports. */
final class DjangoNames extends RuleSet implements ConventionRules {
  private final Django django;
  private final PythonModules modules;

  DjangoNames(Binder binder, Django django, PythonModules modules) {
    super(binder);
    this.django = django;
    this.modules = modules;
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
}
