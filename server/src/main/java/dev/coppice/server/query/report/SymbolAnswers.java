package dev.coppice.server.query.report;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.lookup.FileLookup;
import dev.coppice.server.query.lookup.Subject;
import dev.coppice.server.query.navigation.Callers;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.navigation.Use;
import dev.coppice.server.query.outline.Outline;
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
import dev.coppice.worker.facts.Range;
import java.util.List;

/** Asks about symbols, tells the answer or why there is none, and returns what it found. */
public final class SymbolAnswers {
  private final Report report;
  private final SourceLines lines;

  public SymbolAnswers(Report report) {
    this.report = report;
    this.lines = new SourceLines(report.snapshot());
  }

  /** Returns one hit more than it shows, if there are more. */
  public Answer<Hit> search(String query, int limit) {
    List<Hit> hits = SymbolSearch.find(report.snapshot(), query, limit + 1);
    for (Hit hit : hits.subList(0, Math.min(limit, hits.size()))) {
      report.line(
          report.place(hit.file().path(), hit.range()),
          "  " + hit.kind().id() + " ",
          Style.STRONG.of(hit.name()),
          Style.FAINT.of(hit.container().isEmpty() ? "" : "  in " + hit.container()));
    }
    if (hits.isEmpty()) {
      report.nothing("no symbol matches " + query);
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
    print(file, outline, width + 1);
    if (outline.isEmpty()) {
      report.nothing(report.name(file.path()) + " declares no symbol");
    }
    if (file.summary().truncated()) {
      report.noteIncomplete(List.of("the file is nested too deeply to be read whole"));
    }
    return outline;
  }

  public Answer<Place> definitions(String target) {
    return report.print(
        report.subject(target).definitions(),
        (place, remark) -> print("", place, remark),
        undeclared(target));
  }

  public Answer<Use> references(String target, boolean withDeclarations) {
    Subject subject = report.subject(target);
    Answer<Decl> decls = subject.declarations();
    return report.print(
        References.of(subject.binder(), decls)
            .filter(use -> withDeclarations || use.role() != Use.Role.DECLARATION),
        (use, remark) -> print("", use.place(), remark),
        decls.isEmpty() ? undeclared(target) : target + " has no references");
  }

  public Answer<Callers.Calls> callers(String target) {
    Subject subject = report.subject(target);
    Answer<Decl> decls = subject.declarations();
    return report.print(
        Callers.of(subject.binder(), decls),
        (calls, remark) -> {
          report.line(
              calls.other().kind().id() + " ", Style.STRONG.of(nameOf(calls.other())), remark);
          calls.sites().forEach(site -> print("  ", site.place(), remark));
        },
        decls.isEmpty() ? undeclared(target) : target + " has no callers");
  }

  public String nameOf(Decl caller) {
    return caller.isFile()
        ? report.snapshot().relative(caller.file().path())
        : caller.qualifiedName();
  }

  private static String undeclared(String target) {
    return target + " leads to no declaration";
  }

  private void print(SourceFile file, List<Outline> entries, int column) {
    for (Outline entry : entries) {
      Styled place = report.place(file.path(), entry.nameRange());
      String gap = " ".repeat(Math.max(1, column - place.text().length()));
      report.line(
          place,
          gap,
          entry.kind().id() + " ",
          Style.STRONG.of(entry.name()),
          Style.FAINT.of(entry.detail()));
      print(file, entry.children(), column + 2);
    }
  }

  private void print(String indent, Place place, Styled remark) {
    if (report.showsLines()) {
      SourceLines.Excerpt excerpt = lines.excerpt(place);
      report.line(
          indent,
          report.place(place.file().path(), place.range()),
          "  ",
          excerpt.before(),
          Style.MATCH.of(excerpt.name()),
          excerpt.after(),
          remark);
    }
  }
}
