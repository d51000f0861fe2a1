package dev.coppice.server.query.report;

import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Cycle;
import dev.coppice.server.query.graph.Dependencies;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.query.graph.FolderGraph;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.worker.facts.Range;
import java.util.List;

/** Asks about the graph, tells the answer or why there is none, and returns what it found. */
public final class GraphAnswers {

  private final Report report;
  private final Snapshot snapshot;

  public GraphAnswers(Report report) {
    this.report = report;
    this.snapshot = report.snapshot();
  }

  public Dependencies dependencies(String name, boolean transitive) {
    SourceFile file = report.file(name);
    report.noteProblems();
    Dependencies found = Dependencies.of(snapshot, file, transitive, report.budget());
    print(found.files(), transitive, true);
    for (Dependencies.External each : found.external()) {
      print(file, each.range(), " -> ", each.name(), Style.FAINT.of("  (external)"));
    }
    for (Dependencies.Unresolved each : found.unresolved()) {
      Styled reason = Style.MATCH.of("  (unresolved: " + each.reason() + ")");
      print(file, each.range(), " -> ", each.specifier(), reason);
    }
    if (found.isEmpty()) {
      report.nothing(report.name(file.path()) + " depends on nothing");
    }
    report.noteIncomplete(Gaps.around(snapshot, file));
    return found;
  }

  public List<Dependencies.Reached> dependents(String name, boolean transitive) {
    SourceFile file = report.file(name);
    report.noteProblems();
    List<Dependencies.Reached> found =
        Dependencies.dependents(snapshot, file, transitive, report.budget());
    print(found, transitive, transitive || !report.out().groups());
    if (found.isEmpty()) {
      report.nothing("nothing depends on " + report.name(file.path()));
    }
    report.noteIncomplete(Gaps.around(snapshot, file));
    return found;
  }

  public List<Step> path(SourceFile from, SourceFile to) {
    report.noteProblems();
    List<Step> steps = Dependencies.path(snapshot, from, to, report.budget());
    steps.forEach(step -> report.print("", step, ""));
    if (from == to) {
      report.line(report.name(from.path()));
    } else if (steps.isEmpty()) {
      boolean back = !Dependencies.path(snapshot, to, from, report.budget()).isEmpty();
      report.nothing(
          report.name(from.path())
              + " does not depend on "
              + report.name(to.path())
              + (back ? ", but a chain leads the other way" : ""));
    }
    report.noteIncomplete(Gaps.around(snapshot, from));
    return steps;
  }

  public List<Cycle> cycles(boolean ofFolders, int depth, boolean withMembers) {
    report.noteProblems();
    FileGraph graph = FileGraph.of(snapshot, report.budget());
    List<Cycle> cycles =
        Cycle.in(ofFolders ? new FolderGraph(graph, depth) : graph, report.budget());
    for (int i = 0; i < cycles.size(); i++) {
      if (i > 0) {
        report.line();
      }
      print("Cycle " + (i + 1) + " of " + cycles.size(), cycles.get(i), ofFolders);
      if (withMembers) {
        report.line("  Members:");
        cycles.get(i).members().forEach(member -> report.line("    ", report.name(member)));
      }
    }
    if (cycles.isEmpty()) {
      report.nothing("no cycles");
    }
    report.noteIncomplete(Gaps.all(snapshot));
    return cycles;
  }

  private void print(List<Dependencies.Reached> files, boolean transitive, boolean withTargets) {
    for (Dependencies.Reached each : files) {
      Step step = each.step();
      report.entry(
          new Place(step.from(), step.range()),
          false,
          () -> "",
          () ->
              List.of(
                  withTargets ? " -> " + report.name(step.to().path()) : "",
                  Report.remark(step, transitive ? "depth " + each.depth() : "")));
    }
  }

  private void print(SourceFile file, Range range, Object... parts) {
    report.entry(new Place(file, range), false, () -> "", () -> List.of(parts));
  }

  private void print(String title, Cycle cycle, boolean ofFolders) {
    String noun = ofFolders ? "folder" : "file";
    report.line(Style.STRONG.of(title + ": " + Words.count(cycle.members().size(), noun)));
    report.line("  Shortest loop:");
    cycle.loop().forEach(hop -> print(hop, ofFolders, ""));
    report.line(cycle.cuts().size() == 1 ? "  Worth cutting:" : "  Worth cutting, in this order:");
    for (Cycle.Cut cut : cycle.cuts()) {
      String cost = ofFolders ? Words.count(cut.imports(), "import") + "; " : "";
      String left = cut.remaining() == 0 ? "no cycle" : Words.count(cut.remaining(), noun);
      print(cut.hop(), ofFolders, cost + "leaves " + left);
    }
  }

  private void print(Cycle.Hop hop, boolean ofFolders, String remark) {
    if (!ofFolders) {
      report.print("    ", hop.step(), remark);
      return;
    }
    String edge = report.name(hop.from()) + " -> " + report.name(hop.to());
    report.line("    ", edge, Style.FAINT.of(remark.isEmpty() ? "" : "  " + remark));
    report.print("      as in ", hop.step(), "");
  }
}
