package dev.coppice.server.lsp;

final class RenameFeature {
  private RenameFeature() {}

  static void register(Session session, Routes routes) {}
}
