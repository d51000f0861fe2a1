package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Mark;

/**
 * A name that is being looked up, and from where.
 *
 * @param reference the expression that asks, in the file of {@code scope}, or -1
 * @param offset where it stands in that file, or -1 for a hidden name
 */
public record Site(String name, int spaces, Decl scope, int reference, int offset) {
  public static Site of(Unit unit, int reference) {
    Exprs exprs = unit.exprs();
    return new Site(
        unit.nameOf(reference),
        exprs.spaces(reference),
        unit.decl(exprs.scope(reference)),
        reference,
        exprs.offset(reference));
  }

  /** A name that a rule asks for, and that stands nowhere in the text. */
  public static Site hidden(String name, int spaces, Decl scope) {
    return new Site(name, spaces, scope, Exprs.NONE, -1);
  }

  public Unit unit() {
    return scope.unit();
  }

  public SourceFile file() {
    return scope.file();
  }

  public boolean isWritten() {
    return offset >= 0;
  }

  /** Whether it asks for any of these spaces. */
  public boolean wants(int someSpaces) {
    return (spaces & someSpaces) != 0;
  }

  public boolean has(Mark mark) {
    return unit().exprs().has(reference, mark);
  }

  /** The call of which it is the callee, or -1. */
  public int call() {
    return unit().exprs().callOf(reference);
  }

  /** Another name, looked up from the same place. */
  public Site asking(String otherName, int otherSpaces) {
    return new Site(otherName, otherSpaces, scope, reference, offset);
  }
}
