package dev.coppice.server.language.web;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;

/** A stylesheet's only names are custom properties, which any other stylesheet may set. */
public final class WebRules extends Rules {
  public WebRules() {
    super(List.of(Language.CSS, Language.HTML), "", Set.of());
  }

  @Override
  public Binding lookup(Binder binder, Site site) {
    Binding own = binder.scopes().outwards(site);
    return own.isAbsent() ? memberOfNamespace(binder, new Value.Namespace(""), site) : own;
  }
}
