package dev.coppice.server.query.report;

import com.google.common.collect.Iterables;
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
import dev.coppice.server.query.outline.Documents;
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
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
  private static final int MOST_SUGGESTIONS = 3;

  public SourceFile file(String name) {
    return FileLookup.find(snapshot, workingFolder, name);
  }

  /** A file of the workspace or of a library. */
  public SourceFile anyFile(String name) {
    return FileLookup.findAny(snapshot, budget, workingFolder, name);
  }

  /** As {@link #anyFile}, but the path of a document will do too. */
  public SourceFile fileOrDocument(String name) {
    for (Path folder : Iterables.concat(List.of(workingFolder), snapshot.roots())) {
      Path path = FileLookup.existing(folder, name);
      SourceFile document = path == null ? null : Documents.read(snapshot, path, Report::fail);
      if (document != null) {
        return document;
      }
    }
    return anyFile(name);
  }

  private static void fail(String reason) {
    throw new LookupFailure(reason);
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

  /** Prints a file as a result. */
  void entry(Path file) {
    if (showsLines) {
      out.entry(new Entry(name(file), null, false, () -> "", List::of));
    }
  }

  /** Says that a target means nothing, and names the symbols that come closest. */
  String undeclared(String target) {
    List<String> words = SymbolSearch.words(target);
    String name = words.get(words.size() - 1);
    boolean isName = !name.isEmpty() && !Character.isDigit(name.charAt(0));
    List<String> near =
        (isName
                ? SymbolSearch.findDespiteTypo(snapshot, name, MOST_SUGGESTIONS, any -> true)
                : List.<Hit>of())
            .stream()
                .filter(hit -> SymbolSearch.byWordStarts(name).test(hit.name()))
                .map(
                    hit ->
                        Names.after(
                            hit.file().summary().packageName(),
                            hit.container().isEmpty()
                                ? hit.name()
                                : hit.container() + "." + hit.name()))
                .distinct()
                .toList();
    return target
        + " leads to no declaration"
        + (near.isEmpty() ? "" : "; similar names are " + String.join(", ", near));
  }

  /**
   * Prints the exact results and then the possible ones, and says once what may be lacking. The
   * printer is told which results are possible.
   */
  <T> Answer<T> print(Answer<T> answer, BiConsumer<T, Boolean> printer, Supplier<String> ifEmpty) {
    answer.exact().forEach(each -> printer.accept(each, false));
    answer.possible().forEach(each -> printer.accept(each, true));
    if (answer.isEmpty()) {
      nothing(ifEmpty.get());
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
      String inPackage = " " + each.place().file().summary().packageName() + ".";
      String what = out.groups() ? each.name().replace(inPackage, " ") : each.name();
      out.detail("  " + (what.isEmpty() ? name(path) : place + "  " + what));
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
    line(
        indent,
        place(step.from().path(), step.range()),
        " -> ",
        name(step.to().path()),
        remark(step, remark));
  }

  /** What follows an edge: its kind if that is not the usual one, and then a remark. */
  static Styled remark(Step step, String remark) {
    String kind = step.kind() == EdgeKind.IMPORT ? "" : "  (" + step.kind().id() + ")";
    return Style.FAINT.of(remark.isEmpty() ? kind : kind + "  " + remark);
  }
}
