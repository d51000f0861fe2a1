package dev.coppice.server.query.search;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.Symbols;

/**
 * A symbol that a search found.
 *
 * @param rank lower is better
 */
public record Hit(SourceFile file, int row, int rank) implements Comparable<Hit> {
  public String name() {
    return symbols().names().get(row);
  }

  public Kind kind() {
    return symbols().kind(row);
  }

  /** Where its name stands. */
  public Range range() {
    return symbols().range(row);
  }

  /** The dotted path of the package and the symbols around it; may be empty. */
  public String container() {
    StringBuilder path = new StringBuilder();
    for (int at = symbols().container(row); at >= 0; at = symbols().container(at)) {
      path.insert(0, "." + symbols().names().get(at));
    }
    path.insert(0, file.summary().packageName());
    return path.indexOf(".") == 0 ? path.substring(1) : path.toString();
  }

  /** Whether its name and every qualifier are the query's to the letter. */
  public boolean isExact() {
    return rank < Ranks.of(Matcher.EXACT, true, 0, 0);
  }

  /** Whether the query is taken for a misspelling of its name. */
  public boolean isTypo() {
    return match() == Matcher.TYPO || match() == Matcher.TYPO_IN_PREFIX;
  }

  int match() {
    return Ranks.match(rank);
  }

  @Override
  public int compareTo(Hit other) {
    if (rank != other.rank) {
      return Integer.compare(rank, other.rank);
    }
    return file == other.file ? row - other.row : file.path().compareTo(other.file.path());
  }

  private Symbols symbols() {
    return file.summary().symbols();
  }
}
