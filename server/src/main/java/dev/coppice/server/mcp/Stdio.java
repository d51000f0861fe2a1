package dev.coppice.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Stdin and stdout for the SDK's transport. On its own, that stops reading for good at a line that
 * is no message, drops the answers under way when the input ends, and does not tell of that end.
 */
final class Stdio {
  private static final int LONGEST_LINE = 4 << 20;
  private static final long PATIENCE_SECONDS = 10;
  private static final String PARSE_ERROR =
      "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32700,\"message\":\"not a JSON-RPC message of at most 4 MB\"}}\n";

  private final McpJsonMapper mapper = McpJsonDefaults.getMapper();
  private final OutputStream stdout = new FileOutputStream(FileDescriptor.out);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** One permit for each message sent. The server sends nothing but answers. */
  private final Semaphore answers = new Semaphore(0);

  StdioServerTransportProvider transport() {
    return new StdioServerTransportProvider(
        mapper, new Incoming(), new Outgoing(), 2 * LONGEST_LINE);
  }

  void awaitEnd() {
    ended.join();
  }

  private synchronized void send(byte[] message) throws IOException {
    stdout.write(message);
  }

  /** The lines that are messages. For the SDK's reading thread. */
  private final class Incoming extends InputStream {
    private final BufferedReader stdin =
        new BufferedReader(new InputStreamReader(System.in, UTF_8));
    private ByteArrayInputStream rest = new ByteArrayInputStream(new byte[0]);
    private int requests;

    @Override
    public int read() throws IOException {
      fill();
      return rest.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      fill();
      return rest.read(buffer, offset, length);
    }

    private void fill() throws IOException {
      try {
        for (String line; rest.available() == 0 && (line = stdin.readLine()) != null; ) {
          if (isMessage(line)) {
            rest = new ByteArrayInputStream((line + "\n").getBytes(UTF_8));
          } else if (!line.isBlank()) {
            send(PARSE_ERROR.getBytes(UTF_8));
          }
        }
      } finally {
        if (rest.available() == 0) {
          ended.complete(
              Uninterruptibles.tryAcquireUninterruptibly(
                  answers, requests, PATIENCE_SECONDS, TimeUnit.SECONDS));
        }
      }
    }

    private boolean isMessage(String line) {
      if (line.length() > LONGEST_LINE) {
        return false;
      }
      try {
        requests +=
            McpSchema.deserializeJsonRpcMessage(mapper, line) instanceof McpSchema.JSONRPCRequest
                ? 1
                : 0;
        return true;
      } catch (IOException | RuntimeException e) {
        return false;
      }
    }
  }

  /** The SDK flushes after each message. */
  private final class Outgoing extends ByteArrayOutputStream {
    @Override
    public synchronized void flush() throws IOException {
      if (size() > 0) {
        send(toByteArray());
        reset();
        answers.release();
      }
    }
  }
}
