package dev.coppice.server.cli;

import dev.coppice.server.engine.Status;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.report.Style;
import dev.coppice.server.query.report.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "index",
    description = "Index the workspace, and list the files that were left out or may be misread.")
final class IndexCommand extends WorkspaceCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    Status status = workspace.status();
    workspace.report().noteProblems();
    List<Status.Failure> warnings = warnings(workspace.snapshot());
    if (json) {
      out.json(
          GraphJson.object(
              "root",
              workspace.root().toString(),
              "files",
              status.files(),
              "symbols",
              status.symbols(),
              "failed",
              toJson(workspace, status.failed()),
              "warnings",
              toJson(workspace, warnings),
              "parser",
              status.parser()));
    } else {
      out.line(
          Style.STRONG.of(
              Words.count(status.files(), "file") + ", " + Words.count(status.symbols(), "symbol")),
          " in ",
          workspace.root());
      list(workspace, out, " left out:", status.failed());
      list(workspace, out, " indexed, but perhaps not whole:", warnings);
    }
    return Cli.SUCCESS;
  }

  /** In an encoding such as Shift-JIS, half a character can be a backslash and hide a quote. */
  private static List<Status.Failure> warnings(Snapshot snapshot) {
    List<Status.Failure> warnings = new ArrayList<>();
    for (SourceFile file : snapshot.files()) {
      String gap = snapshot.gaps().get(file.path());
      String reason = file.summary().invalidUtf8() ? "not valid UTF-8" : gap;
      if (reason != null) {
        warnings.add(new Status.Failure(file.path(), reason));
      }
    }
    warnings.sort(Comparator.comparing(Status.Failure::file));
    return warnings;
  }

  private static List<Object> toJson(Workspace workspace, List<Status.Failure> files) {
    List<Object> entries = new ArrayList<>();
    for (Status.Failure each : files) {
      entries.add(
          GraphJson.object("file", workspace.jsonName(each.file()), "reason", each.reason()));
    }
    return entries;
  }

  private static void list(
      Workspace workspace, Terminal out, String heading, List<Status.Failure> files) {
    if (!files.isEmpty()) {
      out.line(Words.count(files.size(), "file"), heading);
    }
    for (Status.Failure each : files) {
      out.line("  ", Style.PLACE.of(workspace.name(each.file())), "  ", each.reason());
    }
  }
}
