package dev.coppice.server.mcp;

import dev.coppice.server.install.Installation;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The protocol's versions from 2026-07-28 on, in which each request stands alone. */
final class StatelessProtocol implements McpSyncToolRepository {
  private final Stdio stdio;
  private final Map<String, McpSyncTool> tools = new LinkedHashMap<>();
  private final McpServer server;

  StatelessProtocol(Stdio stdio, Toolbox toolbox) {
    this.stdio = stdio;
    for (Tool tool : Tools.ALL) {
      McpSchema.Tool definition =
          McpSchema.Tool.builder(tool.name(), tool.schema())
              .description(tool.description())
              .annotations(new McpSchema.ToolAnnotations(null, true, null, null, false))
              .build();
      tools.put(
          tool.name(),
          McpSyncTool.of(
              definition,
              (context, request) -> {
                Toolbox.Result result = toolbox.call(tool, request.arguments());
                return McpSyncResponse.result(
                    McpSchema.CallToolResult.builder()
                        .addContent(McpSchema.TextContent.builder(result.text()).build())
                        .isError(result.failed())
                        .build());
              }));
    }
    server =
        McpServer.builder()
            .serverInfo(McpSchema.Implementation.builder("coppice", Installation.version()).build())
            .instructions(toolbox.instructions())
            .jsonMapper(stdio.mapper)
            .feature(ToolsFeature.ofSync(this))
            .build();
  }

  static boolean claims(JSONRPCRequest request) {
    return request.method().equals(McpSchema.METHOD_SERVER_DISCOVER)
        || (request.params() instanceof Map<?, ?> params
            && params.get("_meta") instanceof Map<?, ?> meta
            && meta.containsKey(McpSchema.MetaKeys.PROTOCOL_VERSION));
  }

  /** Completes once the request is answered. */
  Mono<Void> handle(JSONRPCRequest request) {
    return server
        .handle(
            McpTransportContext.EMPTY,
            new JsonRpc.JSONRPCRequest(request.method(), request.id(), request.params()))
        .doOnNext(
            reply -> {
              // No tool streams its answer.
              if (reply instanceof McpTransportResponse.Result result) {
                stdio.send(result.response());
              } else if (reply instanceof McpTransportResponse.Error error) {
                stdio.send(error.response());
              }
            })
        .then();
  }

  @Override
  public ToolsPage list(McpRequestContext context, String cursor) {
    return ToolsPage.of(tools.values().stream().map(McpSyncTool::definition).toList());
  }

  @Override
  public @Nullable McpSyncTool find(McpRequestContext context, String name) {
    return tools.get(name);
  }
}
