package dev.coppice.server.cli;

import dev.coppice.server.query.graph.Dependencies;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that follows a file's edges in one direction. */
abstract class NeighboursCommand extends WorkspaceCommand {
  @Parameters(paramLabel = "FILE", description = "A path, or part of a file's name.")
  String name = "";

  @Option(
      names = {"-t", "--transitive"},
      description = "Follow the edges all the way, the nearest files first.")
  boolean transitive;

  void print(Workspace workspace, List<Dependencies.Reached> files) {
    for (Dependencies.Reached each : files) {
      workspace.print("", each.step(), transitive ? "depth " + each.depth() : "");
    }
  }
}
