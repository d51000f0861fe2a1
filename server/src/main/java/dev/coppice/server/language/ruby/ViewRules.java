package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.ConventionRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.language.ruby.Constants.Side;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What Rails gives the code of a view: helpers, and the instance variables of its controller. */
final class ViewRules extends RuleSet implements ConventionRules {
  private final RailsViews views;
  private final Constants constants;
  private final RubyMembers methods;

  ViewRules(Binder binder, RubyResolver resolver, RubyMembers methods) {
    super(binder);
    this.views = resolver.views();
    this.constants = resolver.constants();
    this.methods = methods;
  }

  @Override
  public Binding lookup(Site site, Binding found) {
    boolean inModule = site.scope().enclosingType() != null;
    boolean settled = found.hasDecls() && (inModule || found.first().unit().equals(site.unit()));
    if (settled || RubyMembers.isConstant(site) || !views.runsOnView(site.file())) {
      return found;
    }
    if (site.name().startsWith("@")) {
      return variable(site).or(() -> found);
    }
    Binding method = site.wants(Space.CALLABLE) ? method(site) : Binding.ABSENT;
    // A helper may be included in other classes than views.
    return (inModule ? method.asPossible() : method).or(() -> found);
  }

  /** A class's own assignment comes before that of a mixin, which is often a helper's. */
  private Binding variable(Site site) {
    Side owner = views.ownerOf(site.file());
    Side side = owner != null ? owner : RailsViews.BASE_CONTROLLER;
    Binding found =
        methods
            .firstIn(
                constants.chain(side),
                Value.UNKNOWN,
                site,
                decl -> decl.scope().kind() == Kind.CLASS)
            .or(() -> methods.inherited(Value.UNKNOWN, side, site));
    return owner == null || views.isShared(site.file()) ? found.asPossible() : found;
  }

  /** Among several helpers that have a method, the order in which they are loaded decides. */
  private Binding method(Site site) {
    Set<Decl> found = new LinkedHashSet<>();
    for (Side helper : views.helpers(site.file(), site.name())) {
      found.addAll(methods.inherited(Value.UNKNOWN, helper, site).decls());
    }
    Binding helpers = Binding.ofDecls(List.copyOf(found));
    return (found.size() > 1 ? helpers.asPossible() : helpers)
        .or(() -> methods.gems().inherited(Value.UNKNOWN, new Side(Core.VIEW, false), site));
  }
}
