package dev.coppice.server.cli;

import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Dependencies;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "dependents", description = "List the files that depend on a file.")
final class DependentsCommand extends NeighboursCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    SourceFile file = workspace.file(name);
    workspace.noteProblems();
    List<Dependencies.Reached> found =
        Dependencies.dependents(workspace.snapshot(), file, transitive, Cancellation.NEVER);
    if (json) {
      out.json(workspace.graphJson().dependents(found));
    } else {
      print(workspace, found);
    }
    return found.isEmpty()
        ? workspace.nothing("nothing depends on " + workspace.name(file.path()))
        : Cli.SUCCESS;
  }
}
