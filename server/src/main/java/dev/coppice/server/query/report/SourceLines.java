package dev.coppice.server.query.report;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.worker.facts.Range;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the line that a place stands on. Keeps only the file read last. */
public final class SourceLines {
  /** How much of a long line is shown on either side of the name. */
  private static final int MARGIN = 120;

  /** A line in three parts. */
  public record Excerpt(String before, String name, String after) {
    /** As it follows its place, with a remark in brackets unless that is empty. */
    List<Object> parts(String remark) {
      Styled end = Style.FAINT.of(remark.isEmpty() ? "" : "  (" + remark + ")");
      return List.of("  ", before, Style.MATCH.of(name), after, end);
    }
  }

  private final Snapshot snapshot;
  private @Nullable SourceFile file;
  private List<String> lines = List.of();

  public SourceLines(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  public Excerpt excerpt(Place place) {
    if (place.file() != file) {
      file = place.file();
      String text = snapshot.sources().text(place.file().path());
      lines = Objects.requireNonNullElse(text, "").replace('\t', ' ').lines().toList();
    }
    Range range = place.range();
    String line = range.line() < lines.size() ? lines.get(range.line()) : "";
    int start = Math.min(range.column(), line.length());
    int end = range.endLine() == range.line() ? Math.min(range.endColumn(), line.length()) : start;
    String before = line.substring(Math.max(0, start - MARGIN), start).stripLeading();
    String after = line.substring(end, Math.min(line.length(), end + MARGIN)).stripTrailing();
    return new Excerpt(
        start > MARGIN ? "..." + before : before,
        line.substring(start, end),
        end + MARGIN < line.length() ? after + "..." : after);
  }
}
