package dev.coppice.server.cli;

import picocli.CommandLine.Command;

@Command(name = "rename")
final class RenameCommand extends WorkspaceCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    throw new CommandFailure("not built yet");
  }
}
