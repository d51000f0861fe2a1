package dev.coppice.server;

import dev.coppice.server.cli.EngineOptions;
import dev.coppice.server.cli.RootOption;
import dev.coppice.server.mcp.AgentServer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "mcp",
    description = "Serve a coding agent over the Model Context Protocol, on stdio.")
final class McpCommand implements Callable<Integer> {
  @Mixin RootOption root = new RootOption();
  @Mixin EngineOptions engine = new EngineOptions();

  @Override
  public Integer call() {
    AgentServer.serve(root.find(Path.of("").toAbsolutePath()), root.isNamed(), engine.settings());
    return 0;
  }
}
