package dev.coppice.server;

import dev.coppice.server.lsp.LanguageServer;

/** Starts the language server or a command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(LanguageServer.serve(dev.coppice.server.engine.Settings.defaults()));
  }
}
