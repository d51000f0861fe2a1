package dev.coppice.server.cli;

import dev.coppice.server.engine.Status;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.report.Style;
import dev.coppice.server.query.report.Words;
import dev.coppice.server.query.rules.Baseline;
import dev.coppice.server.query.rules.Config;
import dev.coppice.server.query.rules.Finding;
import dev.coppice.server.query.rules.Inspection;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.EnumSet;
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
    Snapshot snapshot = workspace.snapshot();
    Path path =
        baselineFile == null
            ? workspace.root().resolve(Baseline.FILE_NAME)
            : cli.workingFolder.resolve(baselineFile);
    List<Problem> problems = new ArrayList<>(Config.of(snapshot).problems());
    Baseline baseline =
        noBaseline || writeBaseline ? Baseline.EMPTY : read(snapshot, path, problems);
    if (!problems.isEmpty()) {
      problems.forEach(workspace.report()::note);
      return Cli.ERROR;
    }
    if (snapshot.fileCount() == 0 && workspace.status().failed().isEmpty()) {
      throw new CommandFailure("there is no source file to check in " + workspace.root());
    }
    workspace.graph(); // Resolves on all cores what the inspection would on one.
    List<Finding> all =
        Inspection.of(
            snapshot, snapshot.files(EnumSet.allOf(Language.class)), workspace.report().budget());
    if (writeBaseline) {
      baseline = Baseline.of(snapshot, all);
      write(path, baseline);
      out.note("wrote " + Words.count(baseline.size(), "finding") + " to " + workspace.name(path));
    }
    List<Finding> fresh = new ArrayList<>();
    for (Finding finding : all) {
      if (!baseline.accepts(snapshot, finding)) {
        fresh.add(finding);
      }
    }
    int accepted = all.size() - fresh.size();
    int stale = baseline.stale(snapshot, all);
    switch (Objects.requireNonNullElse(format, json ? Format.JSON : Format.TEXT)) {
      case TEXT -> print(workspace, fresh, accepted);
      case JSON -> out.json(json(workspace, fresh, accepted, stale));
      case SARIF -> out.json(Sarif.of(workspace, fresh));
    }
    if (stale > 0) {
      out.note(
          "the baseline holds "
              + Words.count(stale, "mended finding")
              + "; --write-baseline renews it");
    }
    List<String> causes = workspace.report().budget().causes();
    causes.forEach(cause -> out.note("not all imports were checked: " + cause));
    return fresh.isEmpty() && causes.isEmpty() && workspace.status().failed().isEmpty()
        ? Cli.SUCCESS
        : Cli.FINDINGS;
  }

  static String unchecked(Status.Failure failure) {
    return "Not checked: " + failure.reason() + ". Mend it, or list it in .coppiceignore";
  }

  private Baseline read(Snapshot snapshot, Path path, List<Problem> problems) {
    JsonFile file = JsonFile.read(snapshot, path);
    if (file == null && (baselineFile != null || Files.exists(path))) {
      throw new CommandFailure("cannot read the baseline " + path);
    }
    return file == null ? Baseline.EMPTY : Baseline.read(file, problems);
  }

  /** By a move, so that no half is left behind, and no link from a checkout is written through. */
  private static void write(Path path, Baseline baseline) {
    Path draft = path.resolveSibling(path.getFileName() + "." + ProcessHandle.current().pid());
    try {
      Files.writeString(draft, baseline.text(), StandardOpenOption.CREATE_NEW);
      try {
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new CommandFailure("cannot write the baseline " + path, e);
    }
  }

  private static void print(Workspace workspace, List<Finding> findings, int accepted) {
    Terminal out = workspace.out();
    for (Finding finding : findings) {
      out.line(
          workspace.report().place(finding.file().path(), finding.range()),
          "  " + finding.explanation().get().message(),
          Style.FAINT.of("  [" + finding.rule() + "]"));
    }
    List<Status.Failure> failed = workspace.status().failed();
    for (Status.Failure failure : failed) {
      out.line(
          Style.PLACE.of(workspace.name(failure.file())),
          "  " + unchecked(failure),
          Style.FAINT.of("  [" + Finding.UNCHECKED + "]"));
    }
    int count = findings.size() + failed.size();
    out.line(
        Style.STRONG.of(count == 0 ? "No findings" : Words.count(count, "finding")),
        " in " + Words.count(workspace.snapshot().fileCount(), "file"),
        ", with " + Words.count(Config.of(workspace.snapshot()).ruleCount(), "rule"),
        accepted == 0 ? "" : "; the baseline accepts " + Words.number(accepted));
  }

  private static Object json(Workspace workspace, List<Finding> findings, int accepted, int stale) {
    List<Object> entries = new ArrayList<>();
    for (Finding finding : findings) {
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
    List<Object> failed = new ArrayList<>();
    for (Status.Failure failure : workspace.status().failed()) {
      failed.add(
          GraphJson.object("file", workspace.jsonName(failure.file()), "reason", failure.reason()));
    }
    return GraphJson.object(
        "findings",
        entries,
        "failed",
        failed,
        "files",
        workspace.snapshot().fileCount(),
        "accepted",
        accepted,
        "stale",
        stale);
  }
}
