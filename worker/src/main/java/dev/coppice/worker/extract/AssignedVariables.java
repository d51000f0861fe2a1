package dev.coppice.worker.extract;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;

/**
 * The variables of a language that has no declarations. The first assignment to a name declares it
 * in its owner, which is the function around; each later one is a use, and narrows the name for the
 * rest of the current scope.
 */
public class AssignedVariables extends Part {
  /**
   * How many assignments are tried for a use whose own latest assignment tells nothing. They may
   * all read the variable, and such a cycle is walked anew from each of its members.
   */
  private static final int FEW_FALLBACKS = 64;

  private final ScopedNames fallbackCounts = new ScopedNames();
  private final ScopedNames declared = new ScopedNames();

  /** For each closure, the owner whose variables it shares. */
  private final ScopedNames shared = new ScopedNames();

  private int owner = Decls.FILE;

  public AssignedVariables(Part whole) {
    super(whole);
  }

  /** The scope in which new variables are declared. */
  public final int owner() {
    return owner;
  }

  /** Gives a scope variables of its own, and returns the owner to {@link #resume} afterwards. */
  public final int begin(int scope, boolean seesOuter) {
    int former = owner;
    if (seesOuter) {
      shared.put(scope, NONE, former);
    }
    owner = scope;
    return former;
  }

  public final void resume(int former) {
    owner = former;
  }

  /** The variable that a name stands for here, or -1. */
  public final int find(int name) {
    int decl = NONE;
    for (int scope = owner; decl == NONE && scope != NONE; scope = shared.get(scope, NONE)) {
      decl = declared.get(scope, name);
    }
    return name == NONE ? NONE : decl;
  }

  /** What the file itself has first declared under a name, or -1. */
  public final int inFile(int name) {
    return declared.get(Decls.FILE, name);
  }

  /** Makes a parameter, or a variable that is taken from further out, the owner's own. */
  public final int adopt(int decl) {
    if (decl != NONE && out.get(decl, Decls.NAME) != NONE) {
      declared.put(owner, out.get(decl, Decls.NAME), decl);
    }
    return decl;
  }

  /** Declares a name in the owner, whichever of its blocks is the current scope. */
  public int define(Kind kind, int nameNode, int wholeNode, int flags) {
    int name = name(nameNode);
    int block = out.enter(owner);
    int decl = declare(kind, name, nameNode, wholeNode, flags);
    out.enter(block);
    return declared.get(owner, name) == NONE ? adopt(decl) : decl;
  }

  /** Records an assignment to a name, and returns its variable; without a name, -1. */
  public final int assign(int nameNode, int statement, int value) {
    int name = name(nameNode);
    if (name == NONE) {
      return NONE;
    }
    int decl = find(name);
    if (decl == NONE) {
      decl = defineVariable(nameNode, statement);
    } else {
      reassign(nameNode, statement, value);
    }
    addFallback(decl, value);
    return decl;
  }

  /**
   * Gives a variable or a field a value to fall back on where nothing is known of its earlier ones.
   */
  public final void addFallback(int decl, int value) {
    int count = Math.max(0, fallbackCounts.get(decl, NONE));
    if (value != NONE && isVariable(decl) && count < FEW_FALLBACKS) {
      fallbackCounts.put(decl, NONE, count + 1);
      out.orValue(decl, value);
    }
  }

  /** Gives a variable a value from an offset to the end of the current scope. */
  public final void narrow(int name, int from, int value) {
    int flags = Space.VALUE | Flag.PRIVATE | Flag.AFTER_END;
    out.value(out.declareAt(Kind.NARROWING, name, flags, from), value);
  }

  /**
   * Declares the variable of a first assignment. Usually it is local, even at the top of a file.
   */
  protected int defineVariable(int nameNode, int statement) {
    int flags = Space.VALUE | Flag.PRIVATE | Flag.LOCAL | Flag.AFTER_NAME;
    int decl = define(Kind.VARIABLE, nameNode, statement, flags);
    out.unflag(decl, Flag.SYMBOL);
    return decl;
  }

  /** Records an assignment to a name that is declared elsewhere. */
  protected final void reassign(int nameNode, int statement, int value) {
    out.written(reference(nameNode, Space.VALUE));
    narrow(name(nameNode), tree.end(statement), value);
  }

  /**
   * Whether a declaration takes its value from assignments, as a function or a parameter does not.
   */
  protected final boolean isVariable(int decl) {
    Kind kind = out.kind(decl);
    return kind == Kind.VARIABLE || kind == Kind.FIELD || kind == Kind.CONSTANT;
  }
}
