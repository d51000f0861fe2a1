package dev.coppice.server.cli;

import dev.coppice.server.cli.Terminal.Style;
import dev.coppice.server.cli.Terminal.Styled;
import dev.coppice.server.engine.Status;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.lookup.FileLookup;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.lookup.Subject;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The indexed workspace as a command sees it: how the user names things in it, and how they are
 * shown. Text has paths that a terminal can open from the working folder; JSON has them from the
 * root.
 */
record Workspace(Snapshot snapshot, Status status, Path root, Path workingFolder, Terminal out) {
  private static final int MAX_CANDIDATES = 20;

  SourceFile file(String name) {
    return FileLookup.find(snapshot, workingFolder, name);
  }

  Subject subject(String text) {
    return Subject.find(snapshot, workingFolder, text);
  }

  FileGraph graph() {
    noteProblems();
    return FileGraph.of(snapshot, Cancellation.NEVER);
  }

  /** Tells of the faults in project files, which may cost an answer some edges. */
  void noteProblems() {
    for (Problem problem : Languages.problems(snapshot)) {
      out.note(name(problem.file()) + ":" + (problem.line() + 1) + ": " + problem.message());
    }
  }

  /** Says that there is no answer, and that files which were left out may be why. */
  int nothing(String message) {
    int leftOut = status.failed().size();
    String caveat = " (" + Words.count(leftOut, "file") + " left out; see coppice index)";
    out.note(leftOut == 0 ? message : message + caveat);
    return Cli.NOTHING_FOUND;
  }

  void explain(LookupFailure failure) {
    List<LookupFailure.Candidate> candidates = failure.candidates();
    out.note(failure.getMessage() + (candidates.isEmpty() ? "" : ":"));
    for (LookupFailure.Candidate each :
        candidates.subList(0, Math.min(MAX_CANDIDATES, candidates.size()))) {
      Path path = each.place().file().path();
      String place = place(path, each.place().range()).text();
      out.detail("  " + (each.name().isEmpty() ? name(path) : place + "  " + each.name()));
    }
    if (candidates.size() > MAX_CANDIDATES) {
      out.detail("  and " + Words.number(candidates.size() - MAX_CANDIDATES) + " more");
    }
  }

  String name(Path path) {
    boolean near = path.startsWith(workingFolder) || workingFolder.startsWith(root);
    String name =
        (near && path.startsWith(root) ? workingFolder.relativize(path) : path).toString();
    return name.isEmpty() ? "." : name;
  }

  Styled place(Path path, Range range) {
    return Style.PLACE.of(name(path) + ":" + (range.line() + 1) + ":" + (range.column() + 1));
  }

  /** Prints an edge: where its import stands, and the file that it leads to. */
  void print(String indent, Step step, String remark) {
    String kind = step.kind() == EdgeKind.IMPORT ? "" : "  (" + step.kind().id() + ")";
    out.line(
        indent,
        place(step.from().path(), step.range()),
        " -> ",
        name(step.to().path()),
        Style.FAINT.of(remark.isEmpty() ? kind : kind + "  " + remark));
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

  GraphJson graphJson() {
    return new GraphJson("file", this::jsonName, Workspace::jsonRange);
  }
}
