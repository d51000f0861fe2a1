package dev.coppice.server.cli;

import com.google.common.collect.Lists;
import dev.coppice.server.bind.Answer;
import dev.coppice.server.engine.Status;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.navigation.Callers;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.report.Names;
import dev.coppice.server.query.report.Report;
import dev.coppice.server.query.report.SourceLines;
import dev.coppice.server.query.report.Style;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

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

  /** A declaration, at its name. */
  Map<String, Object> jsonDecl(Decl decl) {
    Map<String, Object> entry =
        GraphJson.object("name", Names.full(snapshot, decl), "kind", decl.kind().id());
    entry.putAll(jsonPlace(decl.file(), decl.nameRange()));
    return entry;
  }

  /** Callers or callees, each with its calls. */
  Answer<Object> jsonCalls(Answer<Callers.Calls> answer) {
    SourceLines lines = new SourceLines(snapshot);
    return answer.map(
        calls -> {
          Map<String, Object> entry = jsonDecl(calls.other());
          entry.put(
              "calls", calls.sites().stream().map(site -> jsonLine(lines, site.place())).toList());
          return entry;
        });
  }

  /**
   * Answers one question, or several under their titles. A mistake in one of several costs no
   * other, and makes the exit code an error; else it is a success if any found something.
   */
  int forEach(String first, List<String> others, boolean json, ToIntFunction<String> answer) {
    if (others.isEmpty()) {
      return answer.applyAsInt(first);
    }
    IntSummaryStatistics codes = new IntSummaryStatistics();
    for (String each : Lists.asList(first, others.toArray(String[]::new))) {
      if (!json) {
        out.line(Style.STRONG.of("# " + each));
      }
      try {
        codes.accept(answer.applyAsInt(each));
      } catch (LookupFailure failure) {
        report.explain(failure);
        codes.accept(Cli.ERROR);
        if (json) {
          out.json(GraphJson.object("error", String.valueOf(failure.getMessage())));
        }
      }
    }
    return codes.getMax() == Cli.ERROR ? Cli.ERROR : codes.getMin();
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
