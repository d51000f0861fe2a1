package dev.coppice.server.mcp;

import dev.coppice.server.query.report.Entry;
import dev.coppice.server.query.report.Styled;
import dev.coppice.server.query.report.Words;
import dev.coppice.worker.facts.Range;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Lays entries out under their files and headings, the exact ones before the possible. */
final class Grouping {
  private Grouping() {}

  static List<String> lines(List<Entry> entries) {
    List<String> lines = new ArrayList<>();
    for (boolean possible : new boolean[] {false, true}) {
      Map<String, List<Entry>> byFile = new LinkedHashMap<>();
      for (Entry entry : entries) {
        if (entry.possible() == possible) {
          byFile.computeIfAbsent(entry.file(), file -> new ArrayList<>()).add(entry);
        }
      }
      for (List<Entry> inFile : byFile.values()) {
        linesOfFile(inFile).forEach(line -> lines.add(possible ? line + Entry.POSSIBLE : line));
      }
    }
    return lines;
  }

  /** The inert text of a line's parts. */
  static String text(List<Object> parts) {
    return parts.stream().map(Styled::inert).collect(Collectors.joining());
  }

  private static List<String> linesOfFile(List<Entry> entries) {
    Map<String, List<Entry>> byHeading = new LinkedHashMap<>();
    for (Entry entry : entries) {
      byHeading.computeIfAbsent(entry.heading().get(), heading -> new ArrayList<>()).add(entry);
    }
    String file = Words.inert(entries.get(0).file());
    List<String> lines = new ArrayList<>(List.of(file));
    byHeading.forEach(
        (heading, under) -> {
          if (!heading.isEmpty()) {
            lines.add(" " + Words.inert(heading));
          }
          rows(under).forEach(row -> lines.add((heading.isEmpty() ? " " : "  ") + row));
        });
    if (lines.size() > 2) {
      return lines;
    }
    String only = lines.get(1).substring(1);
    return List.of(file + (entries.get(0).range() == null ? "" : ":") + only);
  }

  /** Entries that would show the same line of code share a row, which lists their columns. */
  private static List<String> rows(List<Entry> entries) {
    List<String> rows = new ArrayList<>();
    Range before = null;
    String shown = "";
    String place = "";
    for (Entry entry : entries) {
      Range range = entry.range();
      String text = text(entry.parts().get());
      if (range != null && before != null && range.line() == before.line() && text.equals(shown)) {
        place += "," + (range.column() + 1);
        rows.remove(rows.size() - 1);
      } else {
        place = range == null ? "" : (range.line() + 1) + ":" + (range.column() + 1);
      }
      rows.add(place + text);
      before = range;
      shown = text;
    }
    return rows;
  }
}
