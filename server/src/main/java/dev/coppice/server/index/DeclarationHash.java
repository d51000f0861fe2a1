package dev.coppice.server.index;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import java.util.Arrays;

/**
 * Hashes what a file declares, as other files see it: imports, declarations, and the expressions
 * that give them their types. Positions are left out, and so is a function's body, unless the
 * function's type must be inferred from it.
 */
final class DeclarationHash {
  private static final int NONE = -1;

  private final Unit unit;
  private final Decls decls;
  private final Exprs exprs;

  // Declarations and expressions are numbered anew, as a function's body shifts the rows after it.
  private final int[] declNumbers;
  private final int[] exprNumbers;

  /** The expressions met so far, by their new numbers. */
  private final int[] met;

  private int metCount;
  private long hash;

  private DeclarationHash(Unit unit) {
    this.unit = unit;
    decls = unit.decls();
    exprs = unit.exprs();
    declNumbers = new int[decls.count()];
    exprNumbers = new int[exprs.count()];
    met = new int[exprs.count()];
    Arrays.fill(exprNumbers, NONE);
  }

  static long of(Unit unit) {
    return new DeclarationHash(unit).compute();
  }

  private long compute() {
    for (Import each : unit.imports()) {
      if (!each.implicit()) {
        addImport(each);
      }
    }
    int count = 1;
    for (int decl = 1; decl < decls.count(); decl++) {
      declNumbers[decl] = isVisible(decl) ? count++ : NONE;
    }
    for (int decl = 0; decl < decls.count(); decl++) {
      if (declNumbers[decl] != NONE) {
        addDeclaration(decl);
      }
    }
    for (int number = 0; number < metCount; number++) {
      addExpression(met[number]);
    }
    return hash;
  }

  private boolean isVisible(int decl) {
    int scope = decls.scope(decl);
    boolean inSignature =
        decls.kind(decl) == Kind.PARAMETER || decls.kind(decl) == Kind.TYPE_PARAMETER;
    return declNumbers[scope] != NONE && (inSignature || !hidesItsBody(scope));
  }

  private boolean hidesItsBody(int decl) {
    return decls.kind(decl).isFunction() && (decls.type(decl) >= 0 || decls.value(decl) < 0);
  }

  private void addImport(Import each) {
    add(each.specifier().hashCode());
    add(each.member().hashCode());
    add(each.within().hashCode());
    add(each.forms());
    add(each.kind().ordinal());
  }

  private void addDeclaration(int decl) {
    add(unit.text(decls.name(decl)).hashCode());
    add(decls.kind(decl).ordinal());
    add(decls.rows()[decl * Decls.STRIDE + Decls.FLAGS]);
    add(decls.rows()[decl * Decls.STRIDE + Decls.MARKS]);
    linkToDeclaration(decls.scope(decl));
    link(decls.type(decl));
    link(hidesItsBody(decl) ? NONE : decls.value(decl));
    link(decls.context(decl));
    linkAll(decls.supertypes(decl));
  }

  private void addExpression(int expr) {
    add(exprs.rows()[expr * Exprs.STRIDE + Exprs.HEAD]);
    add(unit.nameOf(expr).hashCode());
    linkToDeclaration(exprs.scope(expr));
    switch (exprs.op(expr)) {
      case DECLARED -> linkToDeclaration(exprs.first(expr));
      case IMPORT -> addImport(unit.imports().get(exprs.first(expr)));
      case OPERATION -> add(exprs.first(expr));
      default -> link(exprs.first(expr));
    }
    switch (exprs.op(expr)) {
      case CALL, APPLY, TUPLE, UNION, OPERATION -> linkAll(exprs.second(expr));
      case NTH, EXPECTED -> add(exprs.second(expr));
      default -> link(exprs.second(expr));
    }
  }

  private void linkToDeclaration(int decl) {
    add(decl < 0 ? NONE : declNumbers[decl]);
  }

  private void linkAll(int list) {
    int[] items = exprs.list(list);
    add(items.length);
    for (int item : items) {
      link(item);
    }
  }

  /** Adds an expression's number now, and the expression itself later. */
  private void link(int expr) {
    if (expr < 0 || expr >= exprNumbers.length) {
      add(expr);
      return;
    }
    if (exprNumbers[expr] == NONE) {
      exprNumbers[expr] = metCount;
      met[metCount++] = expr;
    }
    add(exprNumbers[expr]);
  }

  private void add(int value) {
    long mixed = (hash + value + 2) * 0x9e3779b97f4a7c15L;
    hash = mixed ^ (mixed >>> 29);
  }
}
