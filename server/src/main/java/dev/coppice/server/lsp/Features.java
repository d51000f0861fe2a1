package dev.coppice.server.lsp;

/** The registry. A feature is a class that registers its own handlers and capabilities. */
final class Features {
  private Features() {}

  static void register(Session session, Routes routes) {
    TextSync.register(session, routes);
    WorkspaceSync.register(session, routes);
    Configuration.register(session, routes);
    IndexStatus.register(session, routes);
    SymbolFeature.register(session, routes);
    NavigationFeature.register(session, routes);
    AssistFeature.register(session, routes);
    QuickFixFeature.register(session, routes);
    RenameFeature.register(session, routes);
    MoveFeature.register(session, routes);
    HierarchyFeature.register(session, routes);
    StructureFeature.register(session, routes);
    LinkFeature.register(session, routes);
    GraphFeature.register(session, routes);
    DiagnosticsFeature.register(session, routes);
  }
}
