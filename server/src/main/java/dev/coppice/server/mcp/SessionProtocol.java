package dev.coppice.server.mcp;

import dev.coppice.server.install.Installation;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The protocol's versions up to 2025-11-25, which begin with a handshake. For one thread. */
final class SessionProtocol {
  private static final Duration ROOTS_PATIENCE = Duration.ofSeconds(5);

  private final Toolbox toolbox;
  private final McpServerSession session;
  private final boolean followsRoots;
  private boolean initialized;

  SessionProtocol(Stdio stdio, Toolbox toolbox, McpSchema.JSONRPCRequest initialize) {
    this.toolbox = toolbox;
    followsRoots =
        toolbox.takesRoots()
            && initialize.params() instanceof Map<?, ?> params
            && params.get("capabilities") instanceof Map<?, ?> capabilities
            && capabilities.get("roots") != null;
    if (!followsRoots) {
      toolbox.useOwnFolder();
    }
    Transport transport = new Transport(stdio);
    McpServer.SyncSpecification<?> server =
        McpServer.sync(transport)
            .serverInfo("coppice", Installation.version())
            .instructions(toolbox.instructions())
            .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
            .requestTimeout(ROOTS_PATIENCE)
            .validateToolInputs(true);
    for (Tool tool : Tools.ALL) {
      server.toolCall(
          McpSchema.Tool.builder(tool.name(), tool.schema())
              .description(tool.description())
              .annotations(new McpSchema.ToolAnnotations(null, true, null, null, false, null))
              .build(),
          (exchange, request) -> {
            Toolbox.Result result = toolbox.call(tool, request.arguments());
            return McpSchema.CallToolResult.builder()
                .addTextContent(result.text())
                .isError(result.failed())
                .build();
          });
    }
    server.build();
    session = Objects.requireNonNull(transport.sessions).create(transport);
  }

  /** Completes once a request is answered. */
  Mono<Void> handle(McpSchema.JSONRPCMessage message) {
    if (message instanceof McpSchema.JSONRPCNotification notification) {
      if (notification.method().equals(McpSchema.METHOD_NOTIFICATION_INITIALIZED)) {
        finishHandshake();
      } else if (initialized
          && notification.method().equals(McpSchema.METHOD_NOTIFICATION_ROOTS_LIST_CHANGED)) {
        askForRoots();
      }
      return Mono.empty();
    }
    if (message instanceof McpSchema.JSONRPCRequest request
        && !request.method().equals(McpSchema.METHOD_INITIALIZE)) {
      finishHandshake(); // The SDK would hold the request back until the client has.
    }
    return session.handle(message);
  }

  private void finishHandshake() {
    if (!initialized) {
      initialized = true;
      session
          .handle(new McpSchema.JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED))
          .subscribe();
      askForRoots();
    }
  }

  private void askForRoots() {
    if (followsRoots) {
      toolbox.useRoots(
          session
              .sendRequest(
                  McpSchema.METHOD_ROOTS_LIST, null, new TypeRef<McpSchema.ListRootsResult>() {})
              .map(result -> result.roots().stream().map(McpSchema.Root::uri).toList())
              .onErrorReturn(List.of())
              .defaultIfEmpty(List.of())
              .toFuture());
    }
  }

  /** Gives the SDK its one session's way out. */
  private static final class Transport implements McpServerTransportProvider, McpServerTransport {
    private final Stdio stdio;
    private McpServerSession.@Nullable Factory sessions;

    Transport(Stdio stdio) {
      this.stdio = stdio;
    }

    @Override
    public void setSessionFactory(McpServerSession.Factory factory) {
      sessions = factory;
    }

    @Override
    public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
      return Mono.fromRunnable(() -> stdio.send(message));
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
      return stdio.mapper.convertValue(data, type);
    }

    @Override
    public List<String> protocolVersions() {
      return McpServerTransportProvider.super.protocolVersions();
    }

    /** The tools never change, so there is nothing to tell. */
    @Override
    public Mono<Void> notifyClients(String method, Object params) {
      return Mono.empty();
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }

    @Override
    public void close() {}
  }
}
