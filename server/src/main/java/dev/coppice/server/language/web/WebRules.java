package dev.coppice.server.language.web;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.worker.facts.Language;
import java.util.Set;

/** A stylesheet's only names are custom properties, which any other stylesheet may set. */
public final class WebRules extends RuleSet implements NameRules {
  public static Rules of(Binder binder) {
    return new Rules(binder, Language.CSS, "", Set.of(), new WebRules(binder));
  }

  private WebRules(Binder binder) {
    super(binder);
  }

  @Override
  public Binding lookup(Site site) {
    Binding own = binder.scopes().outwards(site);
    return own.isAbsent() ? memberOfNamespace(new Value.Namespace(""), site) : own;
  }
}
