package dev.coppice.server.bind;

/**
 * A class of one language's rules, with the binder's steps at hand. It lives as long as its binder,
 * on one thread, so it may keep {@link Cache}s. What should outlast a query belongs in a resolver.
 */
public abstract class RuleSet implements Hooks {
  protected final Binder binder;
  protected final Scopes scopes;
  protected final Members members;
  protected final Hierarchy hierarchy;
  protected final Values values;
  protected final Calls calls;
  protected final Overloads overloads;

  protected RuleSet(Binder binder) {
    this.binder = binder;
    this.scopes = binder.scopes();
    this.members = binder.members();
    this.hierarchy = binder.hierarchy();
    this.values = binder.values();
    this.calls = binder.calls();
    this.overloads = binder.overloads();
  }

  @Override
  public final Binder binder() {
    return binder;
  }
}
