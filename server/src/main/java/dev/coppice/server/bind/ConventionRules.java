package dev.coppice.server.bind;

/**
 * The names that a framework provides, such as those it imports or injects by itself. A language's
 * {@link Rules} may have any number of these, and ask them in order.
 */
public interface ConventionRules {
  /**
   * What a bare name refers to. Every name is asked about, so rule most out cheaply.
   *
   * @param found what it refers to without this convention, which is returned to leave it so
   */
  Binding lookup(Site site, Binding found);
}
