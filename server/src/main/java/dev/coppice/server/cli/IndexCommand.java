package dev.coppice.server.cli;

import dev.coppice.server.engine.Status;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.report.Style;
import dev.coppice.server.query.report.Words;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "index",
    description = "Index the workspace, and list the files that were left out.")
final class IndexCommand extends WorkspaceCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    Status status = workspace.status();
    workspace.report().noteProblems();
    if (json) {
      List<Object> failed = new ArrayList<>();
      for (Status.Failure each : status.failed()) {
        failed.add(
            GraphJson.object("file", workspace.jsonName(each.file()), "reason", each.reason()));
      }
      out.json(
          GraphJson.object(
              "root", workspace.root().toString(),
              "files", status.files(),
              "symbols", status.symbols(),
              "failed", failed,
              "parser", status.parser()));
    } else {
      out.line(
          Style.STRONG.of(
              Words.count(status.files(), "file") + ", " + Words.count(status.symbols(), "symbol")),
          " in ",
          workspace.root());
      if (!status.failed().isEmpty()) {
        out.line(Words.count(status.failed().size(), "file"), " left out:");
      }
      for (Status.Failure each : status.failed()) {
        out.line("  ", Style.PLACE.of(workspace.name(each.file())), "  ", each.reason());
      }
    }
    return Cli.SUCCESS;
  }
}
