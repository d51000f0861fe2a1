package dev.coppice.server.query.report;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.lookup.FileLookup;
import dev.coppice.server.query.lookup.Filter;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.outline.Outline;
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Range;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;

/** Asks where symbols are, tells the answer or why there is none, and returns what it found. */
public final class SymbolAnswers {
  /** The kinds that a symbol may have. */
  static final List<String> KINDS =
      Arrays.stream(Kind.values()).filter(Kind::canBeSymbol).map(Kind::id).distinct().toList();

  private final Report report;

  public SymbolAnswers(Report report) {
    this.report = report;
  }

  /** Returns one hit more than it shows, if there are more. */
  public Answer<Hit> search(String query, int limit, Filter filter) {
    BiPredicate<SourceFile, String> wanted =
        filter.compile(report.snapshot(), report.workingFolder(), KINDS);
    boolean all = filter.isEmpty();
    List<Hit> hits =
        SymbolSearch.findDespiteTypo(
            report.snapshot(),
            query,
            limit + 1,
            hit -> all || wanted.test(hit.file(), hit.kind().id()));
    for (Hit hit : hits.subList(0, Math.min(limit, hits.size()))) {
      report.entry(new Place(hit.file(), hit.range()), false, () -> "", () -> parts(hit));
    }
    if (hits.isEmpty()) {
      report.nothing("no symbol matches " + query + (all ? "" : " and the filter"));
    } else if (hits.get(0).isTypo()) {
      report.nothing("no symbol is spelt " + query + ", but the first of these nearly is");
    }
    Answer<Hit> answer =
        Answer.exactly(hits)
            .lacking(
                !hits.isEmpty() && hits.get(0).isExact() ? List.of() : Gaps.all(report.snapshot()));
    report.noteIncomplete(answer.incomplete());
    return answer;
  }

  public List<Outline> outline(SourceFile file) {
    Unit unit = FileLookup.unit(report.snapshot(), file);
    List<Outline> outline = Outline.of(unit);
    int lastLine = unit.lines().count();
    int width = report.place(file.path(), new Range(lastLine, 99, lastLine, 99)).text().length();
    print(file, outline, width + 1, 0);
    if (outline.isEmpty()) {
      report.nothing(report.name(file.path()) + " declares no symbol");
    }
    if (file.summary().truncated()) {
      report.noteIncomplete(List.of("the file is nested too deeply to be read whole"));
    }
    return outline;
  }

  public Answer<Place> definitions(String target) {
    SourceLines lines = new SourceLines(report.snapshot());
    return report.print(
        report.subject(target).definitions(),
        (place, possible) ->
            report.entry(place, possible, () -> "", () -> lines.excerpt(place).parts("")),
        () -> report.undeclared(target));
  }

  private List<Object> parts(Hit hit) {
    String container =
        report.out().groups()
            ? Names.after(hit.file().summary().packageName(), hit.container())
            : hit.container();
    return List.of(
        "  " + hit.kind().id() + " ",
        Style.STRONG.of(hit.name()),
        Style.FAINT.of(container.isEmpty() ? "" : "  in " + container));
  }

  private void print(SourceFile file, List<Outline> entries, int column, int depth) {
    for (Outline entry : entries) {
      int place = report.place(file.path(), entry.nameRange()).text().length();
      int gap = 2 * depth + (report.out().groups() ? 2 : column - place);
      report.entry(
          new Place(file, entry.nameRange()),
          false,
          () -> "",
          () ->
              List.of(
                  " ".repeat(Math.max(1, gap)) + entry.kind().id() + " ",
                  Style.STRONG.of(entry.name()),
                  Style.FAINT.of(entry.detail())));
      print(file, entry.children(), column, depth + 1);
    }
  }
}
