package dev.coppice.worker.extract.script;

import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Space;

/**
 * What {@code this} and {@code super} are in some code, as expressions.
 *
 * @param holder the declaration that gains a field when the code assigns to one of {@code this}
 */
record Receiver(int self, int parent, int holder, boolean isStatic) {
  static final Receiver UNKNOWN = new Receiver(Exprs.NONE, Exprs.NONE, Exprs.NONE, false);

  /** The space and flags of a member of this receiver. */
  int memberFlags() {
    return isStatic ? Space.STATIC | Flag.STATIC : Space.VALUE;
  }
}
