package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.engine.Status;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.report.Report;
import dev.coppice.server.query.report.SourceLines;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.Map;

/** The indexed workspace as a command sees it, and its names in JSON: paths from the root. */
record Workspace(Snapshot snapshot, Status status, Path root, Report report, Terminal out) {
  FileGraph graph() {
    report.noteProblems();
    return FileGraph.of(snapshot, report.budget());
  }

  String name(Path path) {
    return report.name(path);
  }

  String jsonName(Path path) {
    String name = snapshot.relative(path);
    return name.isEmpty() ? "." : name;
  }

  static Map<String, Object> jsonRange(Range range) {
    return GraphJson.object(
        "line", range.line() + 1,
        "column", range.column() + 1,
        "endLine", range.endLine() + 1,
        "endColumn", range.endColumn() + 1);
  }

  Map<String, Object> jsonPlace(SourceFile file, Range range) {
    return GraphJson.object("file", jsonName(file.path()), "range", jsonRange(range));
  }

  Map<String, Object> jsonLine(SourceLines lines, Place place) {
    SourceLines.Excerpt excerpt = lines.excerpt(place);
    Map<String, Object> entry = jsonPlace(place.file(), place.range());
    entry.put("text", excerpt.before() + excerpt.name() + excerpt.after());
    return entry;
  }

  /** An answer as a JSON object, whose exact results stand under {@code key}. */
  static Map<String, Object> json(String key, Answer<?> answer) {
    return GraphJson.object(
        key, answer.exact(), "possible", answer.possible(), "incomplete", answer.incomplete());
  }

  GraphJson graphJson() {
    return new GraphJson("file", this::jsonName, Workspace::jsonRange, snapshot, report.budget());
  }
}
