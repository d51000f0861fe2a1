package dev.coppice.server.cli;

import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.report.CheckAnswers;
import dev.coppice.server.query.report.Report;
import dev.coppice.server.query.report.Words;
import dev.coppice.server.query.rules.Baseline;
import dev.coppice.server.query.rules.Finding;
import dev.coppice.server.query.rules.Unchecked;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Report import cycles, broken imports and broken rules.")
final class CheckCommand extends WorkspaceCommand {
  enum Format {
    TEXT,
    JSON,
    SARIF
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), json or sarif.")
  @Nullable Format format;

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "The accepted findings (default: " + Baseline.FILE_NAME + " in the root).")
  @Nullable Path baselineFile;

  @Option(names = "--no-baseline", description = "Report the accepted findings too.")
  boolean noBaseline;

  @Option(
      names = "--write-baseline",
      description = "Accept all present findings, by writing the baseline.")
  boolean writeBaseline;

  @Override
  void validate() {
    if (json && format != null && format != Format.JSON) {
      throw new CommandFailure("--json and --format disagree");
    }
    if (noBaseline && (writeBaseline || baselineFile != null)) {
      throw new CommandFailure("--no-baseline goes with no other baseline option");
    }
  }

  @Override
  int run(Workspace workspace, Terminal out) {
    Format wanted = Objects.requireNonNullElse(format, json ? Format.JSON : Format.TEXT);
    Report whole = workspace.report();
    CheckAnswers answers =
        new CheckAnswers(
            new Report(
                whole.snapshot(),
                whole.budget(),
                whole.root(),
                whole.workingFolder(),
                out,
                wanted == Format.TEXT));
    Path named = baselineFile == null ? null : cli.workingFolder.resolve(baselineFile);
    Baseline baseline = noBaseline || writeBaseline ? Baseline.EMPTY : answers.baseline(named);
    List<Finding> all = answers.find(List.of());
    if (writeBaseline) {
      Path path = named == null ? workspace.root().resolve(Baseline.FILE_NAME) : named;
      baseline = Baseline.of(workspace.snapshot(), all);
      write(path, baseline);
      out.note("wrote " + Words.count(baseline.size(), "finding") + " to " + workspace.name(path));
    }
    CheckAnswers.Verdict verdict = answers.tell(List.of(), all, baseline);
    if (wanted != Format.TEXT) {
      out.json(wanted == Format.JSON ? json(workspace, verdict) : Sarif.of(workspace, verdict));
    }
    return verdict.passes() ? Cli.SUCCESS : Cli.FINDINGS;
  }

  private static void write(Path path, Baseline baseline) {
    try {
      WholeFile.write(path, baseline.text());
    } catch (IOException e) {
      throw new CommandFailure("cannot write the baseline " + path, e);
    }
  }

  private static Object json(Workspace workspace, CheckAnswers.Verdict verdict) {
    List<Object> entries = new ArrayList<>();
    for (Finding finding : verdict.findings()) {
      Finding.Explanation why = finding.explanation().get();
      List<Object> loop = new ArrayList<>();
      for (Step step : why.loop()) {
        loop.add(workspace.jsonPlace(step.from(), step.range()));
      }
      Map<String, Object> entry = workspace.jsonPlace(finding.file(), finding.range());
      entry.putAll(
          GraphJson.object(
              "rule",
              finding.rule(),
              "target",
              finding.target(),
              "message",
              why.message(),
              "loop",
              loop));
      entries.add(entry);
    }
    return GraphJson.object(
        "findings", entries,
        "failed", json(workspace, verdict.failed()),
        "skipped", json(workspace, verdict.skipped()),
        "incomplete", verdict.incomplete(),
        "files", workspace.snapshot().fileCount(),
        "accepted", verdict.accepted(),
        "stale", verdict.stale());
  }

  private static List<?> json(Workspace workspace, List<Unchecked> files) {
    return files.stream()
        .map(
            each ->
                GraphJson.object("file", workspace.jsonName(each.path()), "reason", each.reason()))
        .toList();
  }
}
