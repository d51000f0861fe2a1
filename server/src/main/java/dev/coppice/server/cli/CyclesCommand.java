package dev.coppice.server.cli;

import dev.coppice.server.query.graph.Cycle;
import dev.coppice.server.query.report.GraphAnswers;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "cycles", description = "Show the import cycles, and where to cut them.")
final class CyclesCommand extends WorkspaceCommand {
  @Mixin LevelOptions level = new LevelOptions();

  @Option(names = "--members", description = "List all members of each cycle too.")
  boolean members;

  @Override
  void validate() {
    level.validate();
  }

  @Override
  int run(Workspace workspace, Terminal out) {
    List<Cycle> cycles =
        new GraphAnswers(workspace.report()).cycles(level.ofFolders(), level.depth(), members);
    if (json) {
      out.json(workspace.graphJson().cycles(cycles, level.ofFolders()));
    }
    return exitCode(cycles);
  }
}
