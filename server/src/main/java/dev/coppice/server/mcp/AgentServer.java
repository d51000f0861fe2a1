package dev.coppice.server.mcp;

import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Need;
import dev.coppice.server.engine.Settings;
import dev.coppice.server.install.Installation;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.report.Report;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/**
 * Serves one agent on stdio. An agent writes a file and asks at once, sooner than a watcher would
 * report it; so each call first compares the workspace with the disk. Calls run one at a time.
 */
public final class AgentServer {
  private static final String INSTRUCTIONS =
      "Navigates the code and the import graph of the workspace %s, with no build. Places are FILE:LINE:COLUMN from that root. Answers reflect the files on disk at the time of the call.";

  /** Stdin. The SDK does not tell when it ends. */
  private static final class Input extends FilterInputStream {
    final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    Input() {
      super(System.in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = -1;
      try {
        count = super.read(buffer, offset, length);
        return count;
      } finally {
        if (count < 0) {
          ended.complete(true);
        }
      }
    }
  }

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
      Input input = new Input();
      McpServer.SyncSpecification<?> server =
          McpServer.sync(
                  new StdioServerTransportProvider(
                      McpJsonDefaults.getMapper(), input, new FileOutputStream(FileDescriptor.out)))
              .serverInfo("coppice", Installation.version())
              .instructions(INSTRUCTIONS.formatted(root))
              .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
              .validateToolInputs(true);
      for (Tool tool : Tool.ALL) {
        server.toolCall(describe(tool), (exchange, request) -> agent.call(tool, request));
      }
      server.build();
      input.ended.join();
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
    Map<Path, String> leftOut = new TreeMap<>();
    engine
        .refresh()
        .join()
        .failed()
        .forEach(failure -> leftOut.put(failure.file(), failure.reason()));
    boolean answered =
        engine
            .query(
                Need.COMPLETE,
                (snapshot, cancellation) ->
                    answer(
                        tool,
                        new Report(snapshot, leftOut, root, root, page, true),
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
