package dev.coppice.server;

import dev.coppice.server.cli.Cli;
import dev.coppice.server.engine.Settings;
import dev.coppice.server.lsp.LanguageServer;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Starts the language server or a command. Only here do the front ends meet. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    List<String> words = List.of(arguments);
    // An editor's start does not wait for the argument parser to load.
    boolean editor = words.equals(List.of("lsp")) || words.equals(List.of("lsp", "--stdio"));
    System.exit(editor ? LanguageServer.serve(Settings.defaults()) : Cli.run(servers(), arguments));
  }

  /** The whole command line, as for generating shell completion. */
  public static CommandLine commandLine() {
    return Cli.commandLine(servers());
  }

  /** The commands that start another front end. */
  private static Map<String, Class<?>> servers() {
    return Map.of("lsp", LspCommand.class);
  }
}
