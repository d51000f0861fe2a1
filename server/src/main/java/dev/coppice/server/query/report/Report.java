package dev.coppice.server.query.report;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.lookup.FileLookup;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.lookup.Subject;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * What all answers in text share: how the user names things, and how places, edges and failures are
 * told. Its paths open from the working folder. For one query, on one thread.
 *
 * @param showsLines false where the caller prints the answer itself, and wants only the notes
 */
public record Report(
    Snapshot snapshot,
    Budget budget,
    Path root,
    Path workingFolder,
    Output out,
    boolean showsLines) {
  private static final int MAX_CANDIDATES = 20;

  public SourceFile file(String name) {
    return FileLookup.find(snapshot, workingFolder, name);
  }

  /** A file of the workspace or of a library. */
  public SourceFile anyFile(String name) {
    return FileLookup.findAny(snapshot, budget, workingFolder, name);
  }

  Subject subject(String text) {
    return Subject.find(snapshot, budget, workingFolder, text);
  }

  void line(Object... parts) {
    if (showsLines) {
      out.line(parts);
    }
  }

  /** Tells of the faults in project files, which may cost an answer some edges. */
  public void noteProblems() {
    for (Problem problem : Languages.problems(snapshot)) {
      note(problem);
    }
  }

  public void note(Problem problem) {
    out.note(name(problem.file()) + ":" + (problem.line() + 1) + ": " + problem.message());
  }

  /** Says that there is no answer. */
  public void nothing(String message) {
    out.note(message);
  }

  /** Prints a result at a place, which its parts follow at once. */
  void entry(
      Place place, boolean possible, Supplier<String> heading, Supplier<List<Object>> parts) {
    if (showsLines) {
      out.entry(new Entry(name(place.file().path()), place.range(), possible, heading, parts));
    }
  }

  /**
   * Prints the exact results and then the possible ones, and says once what may be lacking. The
   * printer is told which results are possible.
   */
  <T> Answer<T> print(Answer<T> answer, BiConsumer<T, Boolean> printer, String ifEmpty) {
    answer.exact().forEach(each -> printer.accept(each, false));
    answer.possible().forEach(each -> printer.accept(each, true));
    if (answer.isEmpty()) {
      nothing(ifEmpty);
    }
    noteIncomplete(answer.incomplete());
    return answer;
  }

  void noteIncomplete(List<String> known) {
    List<String> causes = Answer.none().lacking(known).lacking(budget.causes()).incomplete();
    if (!causes.isEmpty()) {
      out.note("this answer may be incomplete: " + String.join("; ", causes));
    }
  }

  public void explain(LookupFailure failure) {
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

  public String name(Path path) {
    boolean near = path.startsWith(workingFolder) || workingFolder.startsWith(root);
    String name =
        (near && path.startsWith(root) ? workingFolder.relativize(path) : path).toString();
    return name.isEmpty() ? "." : name;
  }

  public Styled place(Path path, Range range) {
    return Style.PLACE.of(name(path) + ":" + (range.line() + 1) + ":" + (range.column() + 1));
  }

  /** Prints an edge: where its import stands, and the file that it leads to. */
  public void print(String indent, Step step, String remark) {
    String kind = step.kind() == EdgeKind.IMPORT ? "" : "  (" + step.kind().id() + ")";
    line(
        indent,
        place(step.from().path(), step.range()),
        " -> ",
        name(step.to().path()),
        Style.FAINT.of(remark.isEmpty() ? kind : kind + "  " + remark));
  }
}
