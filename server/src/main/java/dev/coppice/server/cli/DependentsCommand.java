package dev.coppice.server.cli;

import dev.coppice.server.query.graph.Dependencies;
import dev.coppice.server.query.report.GraphAnswers;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "dependents", description = "List the files that depend on a file.")
final class DependentsCommand extends NeighboursCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    List<Dependencies.Reached> found =
        new GraphAnswers(workspace.report()).dependents(name, transitive);
    if (json) {
      out.json(workspace.graphJson().dependents(workspace.report().file(name), found));
    }
    return exitCode(found);
  }
}
