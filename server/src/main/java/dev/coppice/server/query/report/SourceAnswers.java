package dev.coppice.server.query.report;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.assist.Excerpts;
import dev.coppice.server.query.lookup.Subject;
import dev.coppice.worker.facts.Range;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Shows declarations as they are written. */
public final class SourceAnswers {
  /** More namesakes than this are listed, and not shown. */
  private static final int MOST_SHOWN = 3;

  private static final int LONGEST_LINE = 2000;

  /**
   * A declaration's whole lines, with the comment and the annotations above it.
   *
   * @param firstLine counts from 1
   */
  public record Source(Decl decl, int firstLine, List<String> lines) {}

  private final Report report;
  private final Excerpts excerpts;

  public SourceAnswers(Report report) {
    this.report = report;
    this.excerpts = new Excerpts(report.snapshot());
  }

  public Answer<Source> source(String target) {
    Subject subject =
        Subject.around(report.snapshot(), report.budget(), report.workingFolder(), target);
    subject.requireAtMost(MOST_SHOWN);
    Answer<Source> sources =
        subject.defined().map(decl -> cut(decl.origin())).transform(SourceAnswers::distinct);
    if (sources.best().stream().anyMatch(each -> isFromClassFile(each.decl()))) {
      sources =
          sources.lacking(List.of("the library's source is not installed, so bodies are empty"));
    }
    return report.print(sources, this::print, () -> report.undeclared(target));
  }

  public Excerpts excerpts() {
    return excerpts;
  }

  /** A struct and its typedef, or a field and its accessor, have the same lines. */
  private static List<Source> distinct(List<Source> all) {
    Set<List<Object>> seen = new HashSet<>();
    return all.stream()
        .filter(each -> seen.add(List.of(each.decl.file(), each.firstLine, each.lines.size())))
        .toList();
  }

  private boolean isFromClassFile(Decl decl) {
    return decl.isInLibrary() && excerpts.text(decl.file()).startsWith("// Written by Coppice");
  }

  private Source cut(Decl decl) {
    Range range = decl.range();
    int first = excerpts.firstLine(decl);
    // A range that takes in its last line break ends at the start of the next line.
    int last = range.endLine() - (range.endColumn() == 0 && range.endLine() > range.line() ? 1 : 0);
    List<String> lines =
        excerpts.text(decl.file()).lines().skip(first).limit(last - first + 1L).toList();
    return new Source(decl, first + 1, lines);
  }

  private void print(Source source, boolean possible) {
    Decl decl = source.decl();
    int last = source.firstLine() + source.lines().size() - 1;
    report.line(
        Style.PLACE.of(report.name(decl.file().path()) + ":" + source.firstLine()),
        Style.FAINT.of(last > source.firstLine() ? "-" + last : ""),
        Style.FAINT.of(possible ? Entry.POSSIBLE : ""));
    for (String line : source.lines()) {
      boolean cut = line.length() > LONGEST_LINE;
      report.line(
          Style.CODE.of(cut ? line.substring(0, LONGEST_LINE) : line),
          Style.FAINT.of(cut ? "... (cut)" : ""));
    }
  }
}
