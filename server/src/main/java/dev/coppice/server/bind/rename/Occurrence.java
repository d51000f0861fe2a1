package dev.coppice.server.bind.rename;

import dev.coppice.server.bind.Binding;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Range;
import java.util.List;

/**
 * What a file's facts say of a name at one place. All of it is renamed together. A shorthand such
 * as {@code {limit}} is two occurrences, since its key and its value may part.
 */
public record Occurrence(
    Unit unit,
    int offset,
    String name,
    Part part,
    List<Decl> declared,
    List<Reference> references) {
  /** Which side of a shorthand it is. */
  public enum Part {
    WHOLE,
    KEY,
    VALUE
  }

  /** An expression of the unit, and what it refers to. */
  public record Reference(int expr, Binding binding) {}

  public int end() {
    return offset + name.length();
  }

  public Range range() {
    return unit.lines().range(offset, end());
  }

  /** Whether it uses a declaration, and neither declares nor imports one. */
  public boolean isUse() {
    return !references.isEmpty() && declared.stream().noneMatch(decl -> decl.kind() == Kind.ALIAS);
  }
}
