package dev.coppice.server.query.report;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.rules.Baseline;
import dev.coppice.server.query.rules.Config;
import dev.coppice.server.query.rules.Finding;
import dev.coppice.server.query.rules.Inspection;
import dev.coppice.server.query.rules.Tangle;
import dev.coppice.server.query.rules.Unchecked;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a workspace's imports, tells what is wrong with them, and returns that. */
public final class CheckAnswers {
  private static final int MOST_NAMED = 5;

  private final Report report;
  private final Snapshot snapshot;

  /**
   * What a check found.
   *
   * @param findings those that the baseline does not accept, one for each import of a cycle
   * @param failed the project's own files that were left out
   * @param skipped the other files that were not checked whole, which are only noted
   * @param stale how many entries of the baseline are not needed any more
   * @param incomplete why some imports may not have been checked
   */
  public record Verdict(
      List<Finding> findings,
      List<Unchecked> failed,
      List<Unchecked> skipped,
      int accepted,
      int stale,
      List<String> incomplete) {
    public boolean passes() {
      return findings.isEmpty() && failed.isEmpty() && incomplete.isEmpty();
    }
  }

  public CheckAnswers(Report report) {
    this.report = report;
    this.snapshot = report.snapshot();
  }

  /** Checks all files against the baseline in the root. */
  public Verdict check() {
    return check(List.of(), baseline(null));
  }

  /** Checks some files, or with none all. */
  public Verdict check(List<SourceFile> files, Baseline baseline) {
    return tell(files, find(files), baseline);
  }

  /**
   * Reads a baseline, or with null the one in the root if there is one.
   *
   * @throws LookupFailure if it cannot be read or has a fault
   */
  public Baseline baseline(@Nullable Path named) {
    Path path = named == null ? report.root().resolve(Baseline.FILE_NAME) : named;
    JsonFile file = JsonFile.read(snapshot, path);
    if (file == null && (named != null || Files.exists(path))) {
      throw new LookupFailure("cannot read the baseline " + path);
    }
    List<Problem> problems = new ArrayList<>();
    Baseline baseline = file == null ? Baseline.EMPTY : Baseline.read(file, problems);
    refuse(problems);
    return baseline;
  }

  /**
   * The findings in some distinct files, or with none in all. Tells nothing of them.
   *
   * @throws LookupFailure if a configuration has a fault, or there is nothing to check
   */
  public List<Finding> find(List<SourceFile> files) {
    refuse(Config.of(snapshot).problems());
    if (snapshot.fileCount() == 0 && snapshot.gaps().isEmpty()) {
      throw new LookupFailure("there is no source file to check in " + report.root());
    }
    report.noteProblems();
    if (!files.isEmpty()) {
      return Inspection.of(snapshot, files, report.budget());
    }
    FileGraph.of(snapshot, report.budget()); // Resolves on all cores what would take one.
    return Inspection.of(snapshot, snapshot.files(EnumSet.allOf(Language.class)), report.budget());
  }

  /** Tells of what {@link #find} gave for the same files. */
  public Verdict tell(List<SourceFile> files, List<Finding> all, Baseline baseline) {
    List<Finding> fresh = new ArrayList<>(all);
    fresh.removeIf(finding -> baseline.accepts(snapshot, finding));
    List<Unchecked> failed = new ArrayList<>();
    List<Unchecked> skipped = new ArrayList<>();
    for (Unchecked each : files.isEmpty() ? Unchecked.in(snapshot) : List.<Unchecked>of()) {
      (each.fails() ? failed : skipped).add(each);
    }
    int stale = files.isEmpty() ? baseline.stale(snapshot, all) : 0;
    int accepted = all.size() - fresh.size();
    Verdict verdict =
        new Verdict(fresh, failed, skipped, accepted, stale, report.budget().causes());
    if (report.showsLines()) {
      print(verdict, files.isEmpty() ? snapshot.fileCount() : files.size());
    }
    note(verdict);
    return verdict;
  }

  private void refuse(List<Problem> problems) {
    if (!problems.isEmpty()) {
      problems.forEach(report::note);
      throw new LookupFailure("nothing was checked");
    }
  }

  private void print(Verdict verdict, int fileCount) {
    Map<Tangle, List<Finding>> cycles = new HashMap<>();
    for (Finding finding : verdict.findings) {
      if (finding.tangle() != null) {
        cycles.computeIfAbsent(finding.tangle(), unused -> new ArrayList<>()).add(finding);
      }
    }
    int count = cycles.size() + verdict.failed.size();
    for (Finding finding : verdict.findings) {
      Tangle tangle = finding.tangle();
      if (tangle == null) {
        print(finding);
        count++;
      } else if (cycles.containsKey(tangle)) {
        print(tangle, cycles.remove(tangle));
      }
    }
    for (Unchecked each : verdict.failed) {
      report.line(
          Style.PLACE.of(report.name(each.path())), "  " + each.message(), tag(Finding.UNCHECKED));
    }
    report.line(
        Style.STRONG.of(count == 0 ? "No findings" : Words.count(count, "finding")),
        " in " + Words.count(fileCount, "file"),
        ", with " + Words.count(Config.of(snapshot).ruleCount(), "rule"),
        verdict.accepted == 0 ? "" : "; the baseline accepts " + Words.number(verdict.accepted));
  }

  private void print(Finding finding) {
    report.entry(
        new Place(finding.file(), finding.range()),
        false,
        () -> "",
        () -> List.of("  " + finding.explanation().get().message(), tag(finding.rule())));
  }

  /** Prints a cycle once. If only some of its imports are reported, those are the ones to cut. */
  private void print(Tangle tangle, List<Finding> findings) {
    String members = Words.count(tangle.size(), tangle.noun());
    if (findings.size() < tangle.edgeCount()) {
      printPart(findings, members);
      return;
    }
    Step start = tangle.shortestLoopStart(report.budget());
    print(findings.stream().filter(each -> isAt(each, start)).findFirst().orElse(findings.get(0)));
    List<Tangle.Cut> cuts = tangle.cuts(report.budget());
    report.line(
        "  ",
        tangle.edgeCount() == tangle.size() ? "" : "The shortest loop among " + members + ". ",
        cuts.size() == 1 ? "Worth cutting:" : "Worth cutting, in this order:");
    for (Tangle.Cut cut : cuts) {
      String others = cut.imports() == 1 ? "" : "and " + (cut.imports() - 1) + " more like it; ";
      String left = cut.remaining() == 0 ? "no cycle" : Words.count(cut.remaining(), tangle.noun());
      report.print("    ", cut.step(), others + "leaves " + left);
    }
  }

  /** The finding on a package names its folder. */
  private boolean isAt(Finding finding, Step step) {
    return finding.file() == step.from()
        && finding.range().line() == step.range().line()
        && snapshot.relative(step.to().path()).startsWith(finding.target());
  }

  private void printPart(List<Finding> findings, String members) {
    List<Finding> named = findings.subList(0, Math.min(MOST_NAMED, findings.size()));
    print(
        Collections.min(
            named, Comparator.comparingInt(each -> each.explanation().get().loop().size())));
    report.line("  In a cycle of " + members + ", of whose imports these are to cut:");
    for (Finding each : named) {
      report.line("    ", report.place(each.file().path(), each.range()), " -> " + each.target());
    }
    if (findings.size() > named.size()) {
      report.line("    and " + Words.number(findings.size() - named.size()) + " more");
    }
  }

  private void note(Verdict verdict) {
    if (!verdict.skipped.isEmpty()) {
      Unchecked first = verdict.skipped.get(0);
      int more = verdict.skipped.size() - 1;
      report
          .out()
          .note(
              "not checked: "
                  + report.name(first.path())
                  + " ("
                  + first.reason()
                  + (more == 0 ? ")" : ") and " + Words.number(more) + " more; see coppice index"));
    }
    if (verdict.stale > 0) {
      String mended = Words.count(verdict.stale, "mended finding");
      report.out().note("the baseline holds " + mended + "; --write-baseline renews it");
    }
    verdict.incomplete.forEach(
        cause -> report.out().note("not all imports were checked: " + cause));
  }

  private static Styled tag(String rule) {
    return Style.FAINT.of("  [" + rule + "]");
  }
}
