package dev.coppice.server.mcp;

import dev.coppice.server.engine.Settings;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Serves one agent on stdio. Each request goes to the generation of the protocol that it is in: one
 * that names its version needs no session, and any other needs one.
 */
public final class AgentServer {
  private static final long PATIENCE_SECONDS = 10;

  private final Stdio stdio = new Stdio();
  private final Toolbox toolbox;

  /** The requests under way, by id. */
  private final Map<Object, CompletableFuture<?>> running = new ConcurrentHashMap<>();

  private @Nullable SessionProtocol session;
  private @Nullable StatelessProtocol stateless;

  private AgentServer(Toolbox toolbox) {
    this.toolbox = toolbox;
  }

  /**
   * Returns when the input ends.
   *
   * @param named whether the user chose the folder; if not, it yields to the client's roots
   */
  public static void serve(Path folder, boolean named, Settings settings) {
    System.setOut(System.err); // Stdout belongs to the protocol.
    try (Toolbox toolbox = new Toolbox(folder, named, settings)) {
      new AgentServer(toolbox).run();
    }
  }

  private void run() {
    for (McpSchema.JSONRPCMessage message; (message = stdio.receive()) != null; ) {
      if (message instanceof McpSchema.JSONRPCRequest request) {
        CompletableFuture<?> answer = answer(request).toFuture();
        running.put(request.id(), answer);
        forgetWhenDone(request.id(), answer);
      } else if (message instanceof McpSchema.JSONRPCNotification notification
          && notification.method().equals("notifications/cancelled")) {
        cancel(notification);
      } else if (session != null) {
        session.handle(message).subscribe();
      }
    }
    CompletableFuture.allOf(running.values().toArray(CompletableFuture<?>[]::new))
        .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .handle((done, failure) -> true)
        .join();
  }

  private Mono<Void> answer(McpSchema.JSONRPCRequest request) {
    boolean initializes = request.method().equals(McpSchema.METHOD_INITIALIZE);
    if (!initializes && StatelessProtocol.claims(request)) {
      if (stateless == null) {
        toolbox.useOwnFolder();
        stateless = new StatelessProtocol(stdio, toolbox);
      }
      return stateless.handle(request);
    }
    if (initializes && session == null) {
      session = new SessionProtocol(stdio, toolbox, request);
    }
    if (session != null) {
      return session.handle(request);
    }
    if (request.method().equals(McpSchema.METHOD_PING)) {
      stdio.send(McpSchema.JSONRPCResponse.result(request.id(), Map.of()));
    } else {
      stdio.sendError(
          request.id(),
          McpSchema.ErrorCodes.INVALID_REQUEST,
          "send initialize first, or name a protocol version in _meta");
    }
    return Mono.empty();
  }

  private void cancel(McpSchema.JSONRPCNotification notification) {
    Object id = notification.params() instanceof Map<?, ?> params ? params.get("requestId") : null;
    CompletableFuture<?> answer = id == null ? null : running.get(id);
    if (answer != null) {
      answer.cancel(true);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The SDK has answered a fault with an error.
  private void forgetWhenDone(Object id, CompletableFuture<?> answer) {
    answer.whenComplete((done, failure) -> running.remove(id, answer));
  }
}
