package dev.coppice.server.query.navigation;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Range;
import java.util.Locale;

/**
 * One place where a declaration is named.
 *
 * @param scope the id of the scope that it stands in
 */
public record Use(SourceFile file, Range range, Role role, int scope) implements Comparable<Use> {
  /** What the name does there. */
  public enum Role {
    DECLARATION,
    IMPORT,
    READ,
    WRITE,
    CALL;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Place place() {
    return new Place(file, range);
  }

  /** By path and position. */
  @Override
  public int compareTo(Use other) {
    int order = file == other.file ? 0 : file.path().compareTo(other.file.path());
    order = order != 0 ? order : range.line() - other.range.line();
    return order != 0 ? order : range.column() - other.range.column();
  }
}
