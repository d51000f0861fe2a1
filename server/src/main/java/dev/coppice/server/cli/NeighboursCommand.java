package dev.coppice.server.cli;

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
}
