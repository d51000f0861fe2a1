package dev.coppice.server;

import dev.coppice.server.cli.EngineOptions;
import dev.coppice.server.lsp.LanguageServer;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "lsp", description = "Serve an editor over the Language Server Protocol, on stdio.")
final class LspCommand implements Callable<Integer> {
  @Mixin EngineOptions engine = new EngineOptions();

  @Option(names = "--stdio", description = "Changes nothing; some editors pass it.")
  boolean stdio;

  @Override
  public Integer call() {
    return LanguageServer.serve(engine.settings());
  }
}
