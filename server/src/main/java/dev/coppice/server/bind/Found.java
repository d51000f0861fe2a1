package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;

/**
 * A declaration as one use sees it.
 *
 * @param with what the receiver says of the variables in its type
 * @param bound whether it was reached through an object, which fills a receiver parameter
 */
public record Found(Decl decl, Substitution with, boolean bound) {
  public Found(Decl decl) {
    this(decl, Substitution.EMPTY, false);
  }

  public Found with(Substitution other) {
    return new Found(decl, other, bound);
  }
}
