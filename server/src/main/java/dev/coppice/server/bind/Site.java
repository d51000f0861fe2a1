package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;

/**
 * A name that is being looked up, and from where.
 *
 * @param offset where it stands in the file of {@code scope}, or -1 for a hidden name
 */
public record Site(String name, int spaces, Decl scope, int offset) {
  public static Site of(Unit unit, int reference) {
    return new Site(
        unit.nameOf(reference),
        unit.exprs().spaces(reference),
        unit.decl(unit.exprs().scope(reference)),
        unit.exprs().offset(reference));
  }

  public Unit unit() {
    return scope.unit();
  }

  public SourceFile file() {
    return scope.file();
  }

  /** Another name, looked up from the same place. */
  public Site asking(String otherName, int otherSpaces) {
    return new Site(otherName, otherSpaces, scope, offset);
  }
}
