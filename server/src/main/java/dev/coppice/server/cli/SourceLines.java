package dev.coppice.server.cli;

import dev.coppice.server.cli.Terminal.Style;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.worker.facts.Range;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows places with the line that each stands on. Keeps only the file read last. */
final class SourceLines {
  /** How much of a long line is shown on either side of the name. */
  private static final int MARGIN = 120;

  private record Excerpt(String before, String name, String after) {}

  private final Workspace workspace;
  private @Nullable SourceFile file;
  private List<String> lines = List.of();

  SourceLines(Workspace workspace) {
    this.workspace = workspace;
  }

  void print(String indent, Place place) {
    Excerpt excerpt = excerpt(place);
    workspace
        .out()
        .line(
            indent,
            workspace.place(place.file().path(), place.range()),
            "  ",
            excerpt.before,
            Style.MATCH.of(excerpt.name),
            excerpt.after);
  }

  Map<String, Object> json(Place place) {
    Excerpt excerpt = excerpt(place);
    Map<String, Object> entry = workspace.jsonPlace(place.file(), place.range());
    entry.put("text", excerpt.before + excerpt.name + excerpt.after);
    return entry;
  }

  private Excerpt excerpt(Place place) {
    if (place.file() != file) {
      file = place.file();
      String text = workspace.snapshot().sources().text(place.file().path());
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
