package dev.coppice.server;

import dev.coppice.server.cli.Cli;
import java.util.Map;
import picocli.CommandLine;

/**
 * The command line, with the commands that start another front end. It is apart from {@link Main},
 * as the JVM loads every type in that class's public signatures.
 */
public final class Commands {
  private Commands() {}

  /** The whole command line, as for generating shell completion. */
  public static CommandLine commandLine() {
    return Cli.commandLine(servers());
  }

  static int run(String[] arguments) {
    return Cli.run(servers(), arguments);
  }

  private static Map<String, Class<?>> servers() {
    return Map.of("lsp", LspCommand.class, "mcp", McpCommand.class);
  }
}
