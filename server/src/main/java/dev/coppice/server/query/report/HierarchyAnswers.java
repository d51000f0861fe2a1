package dev.coppice.server.query.report;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.lookup.Subject;
import dev.coppice.server.query.navigation.Callers;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.navigation.Types;
import dev.coppice.worker.facts.Flag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks what lies below one target, in the hierarchy of types or of calls, and tells the answer. */
public final class HierarchyAnswers {
  /**
   * Where a declaration stands among types.
   *
   * @param below its subtypes at any depth, or its overrides
   * @param above its supertypes at any depth, or the members that it overrides
   */
  public record Relatives(Answer<Decl> below, Answer<Decl> above) {}

  private final Report report;
  private final String target;
  private final Subject subject;
  private final Binder binder;
  private final SourceLines lines;

  public HierarchyAnswers(Report report, String target) {
    this.report = report;
    this.target = target;
    this.subject = report.subject(target);
    this.binder = subject.binder();
    this.lines = new SourceLines(report.snapshot());
  }

  public Relatives implementations() {
    Answer<Decl> subjects = subject.declarations();
    Answer<Decl> below =
        Types.implementations(binder, subjects)
            .transform(
                found ->
                    found.stream()
                        .sorted(Comparator.comparing(each -> each.file().path()))
                        .toList());
    Answer<Decl> above =
        subjects
            .then(decls -> Answer.exactly(above(decls)))
            .filter(each -> !subjects.best().contains(each));
    boolean ofType = subjects.best().stream().anyMatch(decl -> decl.kind().isType());
    if (report.out().groups()) {
      printNames(ofType ? "Supertypes" : "Overrides", above.best(), above.exact().isEmpty());
    } else {
      boolean possible = above.exact().isEmpty();
      above.best().forEach(each -> print(each, possible, ofType ? "supertype" : "overridden"));
    }
    report.print(
        below,
        (each, possible) -> print(each, possible, ""),
        () ->
            subjects.isEmpty()
                ? report.undeclared(target)
                : target + " has no " + (ofType ? "subtypes" : "implementations"));
    if (subjects.best().stream().anyMatch(each -> Types.mayBeFitted(binder, each))) {
      report.out().note("values that only fit it, such as lambdas and literals, are not listed");
    }
    return new Relatives(below, above);
  }

  /** What the target calls, each at its definition. */
  public Answer<Callers.Calls> callees() {
    subject.declarations(); // Refuses an ambiguous name.
    Answer<Decl> bodies = subject.defined();
    Set<String> unknown = new LinkedHashSet<>();
    Answer<Callers.Calls> callees =
        bodies.then(
            decls ->
                Answer.concat(
                    decls.stream()
                        .map(decl -> Callers.madeWithin(binder, decl, unknown::add))
                        .toList()));
    if (!unknown.isEmpty()) {
      String names = Names.some(List.copyOf(unknown));
      callees = callees.lacking(List.of("no declaration was found for the calls of " + names));
    }
    Answer<Decl> foreign = callees.map(Callers.Calls::other).filter(this::isOnlyNamed);
    printNames("In libraries", foreign.exact(), false);
    report.print(callees, this::print, () -> whyNoCallees(bodies));
    printNames("In libraries", foreign.possible(), true);
    return callees;
  }

  private String whyNoCallees(Answer<Decl> bodies) {
    if (bodies.isEmpty()) {
      return report.undeclared(target);
    }
    return bodies.best().stream().allMatch(decl -> decl.has(Flag.BODILESS))
        ? target + " has no body; ask for its implementations"
        : target + " has no callees";
  }

  private List<Decl> above(List<Decl> decls) {
    Set<Decl> above = new LinkedHashSet<>();
    for (Decl decl : decls) {
      above.addAll(
          decl.kind().isClassLike()
              ? Types.writtenAncestors(binder, decl)
              : Types.overridden(binder, decl));
    }
    return new ArrayList<>(above);
  }

  private void print(Decl decl, boolean possible, String remark) {
    Place place = Place.of(decl);
    report.entry(
        place,
        possible,
        () -> decl.kind().isType() ? "" : Names.belowPath(decl.owner()),
        () -> lines.excerpt(place).parts(remark));
  }

  private void print(Callers.Calls calls, boolean possible) {
    Decl callee = calls.other();
    if (isOnlyNamed(callee)) {
      return;
    }
    String name =
        report.out().groups() ? Names.belowPath(callee) : Names.full(report.snapshot(), callee);
    String sites =
        calls.sites().stream()
            .map(site -> String.valueOf(site.range().line() + 1))
            .distinct()
            .collect(Collectors.joining(", "));
    report.entry(
        Place.of(callee),
        possible,
        () -> "",
        () ->
            List.of(
                report.out().groups() ? "  " : "  " + callee.kind().id() + " ",
                Style.STRONG.of(name),
                Style.FAINT.of("  called at " + sites)));
  }

  /** A library's path is long and says little, and its names are targets too. */
  private boolean isOnlyNamed(Decl decl) {
    return decl.isInLibrary() && report.out().groups();
  }

  private void printNames(String title, List<Decl> decls, boolean possible) {
    if (!decls.isEmpty()) {
      String names = decls.stream().map(Names::inFile).distinct().collect(Collectors.joining(", "));
      report.line(title + ": " + names + (possible ? Entry.POSSIBLE : ""));
    }
  }
}
