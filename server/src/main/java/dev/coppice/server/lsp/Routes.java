package dev.coppice.server.lsp;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/**
 * The handlers and capabilities that features register. Params become objects only when a message
 * comes, so an unused feature costs no reflection, and those of the first messages are read as they
 * are. Handlers run on the reader thread, one after the other, and must not wait.
 */
final class Routes {
  private final Gson gson;
  private final Map<String, Object> capabilities = new LinkedHashMap<>();
  private final Map<String, Object> workspace = new LinkedHashMap<>();
  private final Map<String, Function<JsonObject, CompletableFuture<?>>> requests = new HashMap<>();
  private final Map<String, List<Consumer<JsonObject>>> notifications = new HashMap<>();

  Routes(Gson gson) {
    this.gson = gson;
  }

  /** Sets a key of the server's capabilities. */
  void offer(String capability, Object value) {
    capabilities.put(capability, value);
  }

  /** Sets a key of the {@code workspace} capability, which several features share. */
  void offerInWorkspace(String capability, Object value) {
    workspace.put(capability, value);
    offer("workspace", workspace);
  }

  /**
   * The handler returns the engine's own future, as one chained onto it would not pass a
   * cancellation on; so it builds its answer inside the query.
   */
  <P> void onRequest(String method, Class<P> type, Function<P, CompletableFuture<?>> handler) {
    requests.put(method, params -> handler.apply(read(params, type)));
  }

  /** A notification may have several handlers. They run in the order of their registration. */
  <P> void onNotification(String method, Class<P> type, Consumer<P> handler) {
    notifications
        .computeIfAbsent(method, key -> new ArrayList<>())
        .add(params -> handler.accept(read(params, type)));
  }

  Map<String, Object> capabilities() {
    return capabilities;
  }

  CompletableFuture<?> request(String method, JsonObject params) {
    Function<JsonObject, CompletableFuture<?>> handler = requests.get(method);
    if (handler == null) {
      throw Params.refusal(ResponseErrorCode.MethodNotFound, "unknown method " + method);
    }
    return handler.apply(params);
  }

  void notification(String method, JsonObject params) {
    for (Consumer<JsonObject> handler : notifications.getOrDefault(method, List.of())) {
      handler.accept(params);
    }
  }

  private <P> P read(JsonObject params, Class<P> type) {
    try {
      return type.isInstance(params) ? type.cast(params) : gson.fromJson(params, type);
    } catch (JsonParseException | IllegalArgumentException | IllegalStateException e) {
      throw Params.invalid("the params do not have the shape of " + type.getSimpleName());
    }
  }
}
