package dev.coppice.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Messages on stdin and stdout, one on each line. The SDK's own transports serve one generation of
 * the protocol each, and stop reading for good at a line that is no message. Any thread may send.
 */
final class Stdio {
  private static final int LONGEST_LINE = 4 << 20;

  final McpJsonMapper mapper = McpJsonDefaults.getMapper();
  private final BufferedReader stdin = new BufferedReader(new InputStreamReader(System.in, UTF_8));
  private final OutputStream stdout = new FileOutputStream(FileDescriptor.out);

  /** Null at the end of the input. It answers a line that is no message with an error. */
  McpSchema.@Nullable JSONRPCMessage receive() {
    for (String line; (line = readLine()) != null; ) {
      McpSchema.JSONRPCMessage message = line.length() > LONGEST_LINE ? null : parse(line);
      if (message != null) {
        return message;
      }
      if (!line.isBlank()) {
        sendError(null, McpSchema.ErrorCodes.PARSE_ERROR, "not a JSON-RPC message of at most 4 MB");
      }
    }
    return null;
  }

  void sendError(@Nullable Object id, int code, String message) {
    Map<String, @Nullable Object> response = new HashMap<>();
    response.put("jsonrpc", McpSchema.JSONRPC_VERSION);
    response.put("id", id);
    response.put("error", Map.of("code", code, "message", message));
    send(response);
  }

  synchronized void send(Object message) {
    try {
      stdout.write((mapper.writeValueAsString(message) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      // The client is gone, so the input ends too.
    }
  }

  private McpSchema.@Nullable JSONRPCMessage parse(String line) {
    try {
      return McpSchema.deserializeJsonRpcMessage(mapper, line);
    } catch (IOException | RuntimeException e) {
      return null;
    }
  }

  /** Of a longer line than is allowed, it keeps one character too many. */
  private @Nullable String readLine() {
    StringBuilder line = new StringBuilder();
    try {
      for (int next; (next = stdin.read()) != '\n'; ) {
        if (next < 0) {
          return line.isEmpty() ? null : line.toString();
        }
        if (line.length() <= LONGEST_LINE) {
          line.append((char) next);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return line.toString();
  }
}
