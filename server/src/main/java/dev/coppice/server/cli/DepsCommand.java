package dev.coppice.server.cli;

import dev.coppice.server.query.graph.Dependencies;
import dev.coppice.server.query.report.GraphAnswers;
import picocli.CommandLine.Command;

@Command(name = "deps", description = "List the files and packages that a file depends on.")
final class DepsCommand extends NeighboursCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    Dependencies found = new GraphAnswers(workspace.report()).dependencies(name, transitive);
    if (json) {
      out.json(workspace.graphJson().dependencies(workspace.report().file(name), found));
    }
    return found.isEmpty() ? Cli.NOTHING_FOUND : Cli.SUCCESS;
  }
}
