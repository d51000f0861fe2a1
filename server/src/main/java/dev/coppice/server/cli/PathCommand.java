package dev.coppice.server.cli;

import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.report.GraphAnswers;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "path", description = "Show a shortest chain of imports from one file to another.")
final class PathCommand extends WorkspaceCommand {
  @Parameters(index = "0", paramLabel = "FROM", description = "A path, or part of a file's name.")
  String fromName = "";

  @Parameters(index = "1", paramLabel = "TO", description = "The same.")
  String toName = "";

  @Override
  int run(Workspace workspace, Terminal out) {
    SourceFile from = workspace.report().file(fromName);
    SourceFile to = workspace.report().file(toName);
    List<Step> steps = new GraphAnswers(workspace.report()).path(from, to);
    if (json) {
      out.json(workspace.graphJson().path(from, to, steps));
    }
    return from == to ? Cli.SUCCESS : exitCode(steps);
  }
}
