package dev.coppice.server.mcp;

import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Need;
import dev.coppice.server.engine.Settings;
import dev.coppice.server.install.Installation;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.report.Report;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Serves one agent on stdio. An agent writes a file and asks at once, sooner than a watcher would
 * report it; so each call first compares the workspace with the disk. Calls run one at a time.
 */
public final class AgentServer {
  private static final String INSTRUCTIONS =
      "Navigates the code and the import graph of the workspace %s, with no build. Places are FILE:LINE:COLUMN from that root. Answers reflect the files on disk at the time of the call. A line that ends in (possible) is a guess, as a type is unknown; all others are exact. A note says when an answer may be incomplete.";

  private final Engine engine;
  private final Path root;

  private AgentServer(Engine engine, Path root) {
    this.engine = engine;
    this.root = root;
  }

  /** Returns when the input ends. */
  public static void serve(Path root, Settings settings) {
    System.setOut(System.err); // Stdout belongs to the protocol.
    try (Engine engine = Engine.start(List.of(root), settings.withWatch(false))) {
      AgentServer agent = new AgentServer(engine, root);
      Stdio stdio = new Stdio();
      McpServer.SyncSpecification<?> server =
          McpServer.sync(stdio.transport())
              .serverInfo("coppice", Installation.version())
              .instructions(INSTRUCTIONS.formatted(root))
              .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
              .validateToolInputs(true);
      for (Tool tool : Tool.ALL) {
        server.toolCall(describe(tool), (exchange, request) -> agent.call(tool, request));
      }
      server.build();
      stdio.awaitEnd();
    }
  }

  private static McpSchema.Tool describe(Tool tool) {
    return McpSchema.Tool.builder(tool.name(), tool.schema())
        .description(tool.description())
        .annotations(new McpSchema.ToolAnnotations(null, true, false, true, false, null))
        .build();
  }

  private synchronized McpSchema.CallToolResult call(Tool tool, McpSchema.CallToolRequest request) {
    Arguments arguments = new Arguments(Objects.requireNonNullElse(request.arguments(), Map.of()));
    Page page = new Page(arguments.offset(), arguments.end());
    engine.refresh().join();
    boolean answered =
        engine
            .query(
                Need.COMPLETE,
                (snapshot, budget) ->
                    answer(
                        tool,
                        new Report(snapshot, budget, root, root, page, true),
                        arguments,
                        page))
            .join();
    return McpSchema.CallToolResult.builder()
        .addTextContent(page.text())
        .isError(!answered)
        .build();
  }

  private static boolean answer(Tool tool, Report report, Arguments arguments, Page page) {
    try {
      tool.answer().write(report, arguments, page);
      return true;
    } catch (LookupFailure failure) {
      report.explain(failure);
      return false;
    }
  }
}
