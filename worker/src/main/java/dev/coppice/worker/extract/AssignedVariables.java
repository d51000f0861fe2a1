package dev.coppice.worker.extract;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;

/**
 * The variables of a language that has no declarations. The first assignment to a name declares it
 * in the function around; each later one is a use, and narrows the name for the rest of its scope.
 */
public final class AssignedVariables extends Part {
  /** Later narrowings of one variable are dropped, as each costs every lookup of it. */
  private static final int MAX_NARROWINGS = 100;

  /** A closure sees no further out than this many others. */
  private static final int MAX_CLOSURES = 64;

  private final ScopedNames declared = new ScopedNames();
  private final ScopedNames narrowings = new ScopedNames();

  /** For each closure, the owner whose variables it shares. */
  private final ScopedNames shared = new ScopedNames();

  private int owner = Decls.FILE;

  public AssignedVariables(Part whole) {
    super(whole);
  }

  /** Gives a scope variables of its own, and returns the owner to {@link #resume} afterwards. */
  public int begin(int scope, boolean seesOuter) {
    int former = owner;
    if (seesOuter) {
      shared.put(scope, NONE, former);
    }
    owner = scope;
    return former;
  }

  public void resume(int former) {
    owner = former;
  }

  /** The variable that a name stands for here, or -1. */
  public int find(int name) {
    int scope = owner;
    for (int i = 0; i < MAX_CLOSURES && scope != NONE; i++) {
      int decl = declared.get(scope, name);
      if (decl != NONE) {
        return decl;
      }
      scope = shared.get(scope, NONE);
    }
    return NONE;
  }

  /** Makes a parameter, or a variable that is taken from further out, the owner's own. */
  public int adopt(int decl) {
    if (decl != NONE && out.get(decl, Decls.NAME) != NONE) {
      declared.put(owner, out.get(decl, Decls.NAME), decl);
    }
    return decl;
  }

  public void assign(int nameNode, int statement, int value) {
    int name = name(nameNode);
    if (name == NONE) {
      return;
    }
    int decl = find(name);
    if (decl == NONE) {
      int block = out.enter(owner);
      int flags = Space.VALUE | Flag.PRIVATE | Flag.LOCAL | Flag.AFTER_NAME;
      decl = adopt(declare(Kind.VARIABLE, name, nameNode, statement, flags));
      out.unflag(decl, Flag.SYMBOL);
      out.value(decl, value);
      out.enter(block);
    } else {
      out.written(reference(nameNode, Space.VALUE));
      if (narrow(name, tree.end(statement), value) && out.kind(decl) == Kind.VARIABLE) {
        out.orValue(decl, value);
      }
    }
  }

  /** Gives a variable a value from an offset to the end of the current scope, if there is room. */
  public boolean narrow(int name, int from, int value) {
    int count = narrowings.get(owner, name) + 1;
    if (name == NONE || count > MAX_NARROWINGS) {
      return false;
    }
    narrowings.put(owner, name, count);
    int flags = Space.VALUE | Flag.PRIVATE | Flag.AFTER_END;
    // The last one is to nothing, which leaves the variable's own type.
    out.value(
        out.declare(Kind.NARROWING, name, flags, from, from, from),
        count == MAX_NARROWINGS ? NONE : value);
    return true;
  }
}
