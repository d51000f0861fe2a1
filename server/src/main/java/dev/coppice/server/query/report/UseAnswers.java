package dev.coppice.server.query.report;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.lookup.Filter;
import dev.coppice.server.query.lookup.Subject;
import dev.coppice.server.query.navigation.Callers;
import dev.coppice.server.query.navigation.Dispatch;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.navigation.Types;
import dev.coppice.server.query.navigation.Use;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Asks who uses one target, tells the answer or why there is none, and returns what it found. */
public final class UseAnswers {
  private static final List<String> ROLES =
      Arrays.stream(Use.Role.values()).map(Use.Role::id).toList();
  private static final List<String> CALLER_KINDS =
      Stream.concat(SymbolAnswers.KINDS.stream(), Stream.of("file")).toList();

  private final Report report;
  private final String target;
  private final Filter filter;
  private final Binder binder;
  private final Answer<Decl> subjects;
  private final List<Decl> heirs;
  private final Dispatch dispatch;
  private final SourceLines lines;

  public UseAnswers(Report report, String target, Filter filter) {
    this.report = report;
    this.target = target;
    this.filter = filter;
    Subject subject = report.subject(target);
    this.binder = subject.binder();
    this.subjects = subject.declarations();
    this.heirs = subject.heirs();
    this.dispatch = new Dispatch(binder, subjects);
    this.lines = new SourceLines(report.snapshot());
  }

  /** Filters by the role of a use. */
  public Answer<Use> references(boolean withDeclarations) {
    BiPredicate<SourceFile, String> wanted = compile(ROLES);
    boolean declares = withDeclarations || filter.kinds().contains(Use.Role.DECLARATION.id());
    Answer<Use> all = uses().filter(use -> declares || use.role() != Use.Role.DECLARATION);
    Answer<Use> kept = all.filter(use -> wanted.test(use.file(), use.role().id()));
    List<Decl> overrides = overrides();
    if (report.out().groups()) {
      for (Decl each : overrides) {
        Place place = Place.of(each);
        if (wanted.test(each.file(), Use.Role.DECLARATION.id())
            && !(declares && subjects.best().contains(each))) {
          report.entry(
              place,
              subjects.exact().isEmpty(),
              () -> "",
              () -> lines.excerpt(place).parts("override"));
        }
      }
    } else if (!overrides.isEmpty()) {
      report.out().note("it is overridden by " + Names.of(overrides));
    }
    report.print(
        sourcesFirst(kept, Use::file),
        (use, possible) ->
            report.entry(
                use.place(),
                possible,
                () -> Names.belowPath(Callers.around(binder, use)),
                () -> lines.excerpt(use.place()).parts("")),
        () -> whyNone(all, "references"));
    noteStrings();
    noteConstructors(decl -> decl.kind() == Kind.CONSTRUCTOR);
    noteCaveats(all, size(all) - size(kept));
    return kept;
  }

  /** Filters by the kind of a caller. */
  public Answer<Callers.Calls> callers() {
    BiPredicate<SourceFile, String> wanted = compile(CALLER_KINDS);
    Answer<Callers.Calls> all = Callers.among(binder, subjects, uses());
    Answer<Callers.Calls> kept =
        all.filter(calls -> wanted.test(calls.other().file(), calls.other().kind().id()));
    report.print(
        sourcesFirst(kept, calls -> calls.other().file()),
        this::print,
        () -> whyNone(all, "callers"));
    noteConstructors(decl -> true);
    noteCaveats(all, size(all) - size(kept));
    return kept;
  }

  /** They are no uses, but have to change with the subjects. */
  private List<Decl> overrides() {
    return Types.implementations(binder, subjects.filter(decl -> Types.isOverridable(binder, decl)))
        .best();
  }

  private Answer<Use> uses() {
    Answer<Use> all = dispatch.uses();
    Answer<Use> uses = heirs.isEmpty() ? all : dispatch.on(heirs, all);
    if (size(uses) < size(all)) {
      String others = Words.count(size(all) - size(uses), "use");
      report
          .out()
          .note(
              "it inherits "
                  + Names.of(subjects.best())
                  + ", which has "
                  + others
                  + " on other types");
    }
    return uses;
  }

  private BiPredicate<SourceFile, String> compile(List<String> kinds) {
    return filter.compile(report.snapshot(), report.workingFolder(), kinds);
  }

  private void print(Callers.Calls calls, boolean possible) {
    Decl caller = calls.other();
    if (report.out().groups()) {
      for (Use site : calls.sites()) {
        report.entry(
            site.place(),
            possible,
            () -> Names.belowPath(caller),
            () -> lines.excerpt(site.place()).parts(""));
      }
    } else if (report.showsLines()) {
      Styled remark = Style.FAINT.of(possible ? Entry.POSSIBLE : "");
      report.line(
          caller.kind().id() + " ", Style.STRONG.of(Names.full(report.snapshot(), caller)), remark);
      for (Use site : calls.sites()) {
        List<Object> parts =
            new ArrayList<>(List.of("  ", report.place(site.file().path(), site.range())));
        parts.addAll(lines.excerpt(site.place()).parts(""));
        parts.add(remark);
        report.line(parts.toArray());
      }
    }
  }

  /** Where an answer may be cut, tests and generated code are the first to go. */
  private <T> Answer<T> sourcesFirst(Answer<T> answer, Function<T, SourceFile> fileOf) {
    Comparator<T> order = Comparator.comparing(fileOf.andThen(report.snapshot()::standing));
    return report.out().groups()
        ? answer.transform(list -> list.stream().sorted(order).toList())
        : answer;
  }

  private String whyNone(Answer<?> all, String what) {
    return subjects.isEmpty()
        ? report.undeclared(target)
        : target + " has no " + what + (all.isEmpty() ? "" : " that pass the filter");
  }

  private void noteConstructors(Predicate<Decl> isCalled) {
    subjects.best().stream()
        .limit(1)
        .filter(isCalled)
        .flatMap(decl -> HiddenUses.ofConstructors(binder, decl).stream())
        .forEach(report.out()::note);
  }

  private void noteStrings() {
    if (!subjects.isEmpty()) {
      Decl decl = subjects.best().get(0).origin();
      List<String> lines = HiddenUses.linesOfStrings(binder, decl);
      if (!lines.isEmpty()) {
        String file = report.name(decl.file().path());
        report
            .out()
            .note("its own file has its name in a string, at " + file + ":" + Names.some(lines));
      }
    }
  }

  private void noteCaveats(Answer<?> all, int leftOut) {
    if (leftOut > 0) {
      report.out().note("the filter leaves out " + Words.number(leftOut));
    }
    List<Decl> overridden = dispatch.overridden();
    List<Decl> own = overridden.stream().filter(each -> !each.isInLibrary()).toList();
    List<Decl> foreign = overridden.stream().filter(Decl::isInLibrary).toList();
    if (!own.isEmpty()) {
      report.out().note("it overrides " + Names.of(own) + ", whose uses count as possible");
    }
    if (!foreign.isEmpty()) {
      report
          .out()
          .note("it overrides a library's " + Names.of(foreign) + ", whose uses are not listed");
    }
    if (all.isEmpty() && overridden.isEmpty() && !subjects.isEmpty()) {
      HiddenUses.of(binder, subjects.best().get(0)).ifPresent(report.out()::note);
    }
  }

  private static int size(Answer<?> answer) {
    return answer.exact().size() + answer.possible().size();
  }
}
