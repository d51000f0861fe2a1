package dev.coppice.server.cli;

import picocli.CommandLine.Command;

@Command(name = "callees")
final class CalleesCommand extends WorkspaceCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    throw new CommandFailure("not built yet");
  }
}
