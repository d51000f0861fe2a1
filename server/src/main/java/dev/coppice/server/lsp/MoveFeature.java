package dev.coppice.server.lsp;

final class MoveFeature {
  private MoveFeature() {}

  static void register(Session session, Routes routes) {}
}
