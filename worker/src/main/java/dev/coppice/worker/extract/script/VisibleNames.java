package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Op;
import java.util.Arrays;

/**
 * Which of the declarations met so far a name stands for. That decides only what the syntax means,
 * as whether an assignment adds a member; binding proper is the server's.
 */
final class VisibleNames {
  private static final int NONE = -1;

  private final FactsBuilder out;

  /** By name, and by declaration the one that it shadows; each plus one. */
  private int[] latest = new int[256];

  private int[] shadowed = new int[256];

  VisibleNames(FactsBuilder out) {
    this.out = out;
  }

  void add(int decl) {
    int name = out.get(decl, Decls.NAME);
    if (name != NONE) {
      latest = name < latest.length ? latest : Arrays.copyOf(latest, name * 2);
      shadowed = decl < shadowed.length ? shadowed : Arrays.copyOf(shadowed, decl * 2);
      shadowed[decl] = latest[name];
      latest[name] = decl + 1;
    }
  }

  /** The declaration that an expression names, if it is a bare name; else -1. */
  int of(int expr) {
    int use = out.plain(expr);
    return out.op(use) == Op.NAME ? find(out.operand(use, Exprs.NAME)) : NONE;
  }

  /** The declaration that the name has in the current scope, or -1. */
  int find(int name) {
    if (name < 0 || name >= latest.length) {
      return NONE;
    }
    int here = out.get(out.scope(), Decls.START);
    int decl = latest[name] - 1;
    while (decl != NONE && !encloses(out.get(decl, Decls.SCOPE), here)) {
      decl = shadowed[decl] - 1;
    }
    latest[name] = decl + 1;
    return decl;
  }

  private boolean encloses(int scope, int offset) {
    return scope <= out.scope() && offset < out.get(scope, Decls.END);
  }
}
