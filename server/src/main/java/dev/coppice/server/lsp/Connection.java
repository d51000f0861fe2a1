package dev.coppice.server.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CharStreams;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.logging.Logger;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;

/**
 * LSP4J's JSON-RPC on two streams, without its launcher, whose reflection over the whole protocol
 * would delay the first answer. It reads each body whole before parsing it, so a malformed message
 * cannot corrupt the next. One thread listens; any may send.
 */
final class Connection {
  private static final String LENGTH_HEADER = "content-length:";
  private static final int MAX_HEADER_LENGTH = 1024;
  private static final int MAX_BODY_BYTES = 256 << 20;

  /** Stands for every request to the client, as LSP4J drops a result that has no declared type. */
  private static final String ANY_REQUEST = "";

  /** Held here, as a logger that nothing refers to is collected with its filter. */
  private static final Logger LSP4J_LOG = Logger.getLogger(RemoteEndpoint.class.getName());

  // No real method is declared to it, so params and results arrive as JSON trees.
  private final MessageJsonHandler json =
      new MessageJsonHandler(
          Map.of(ANY_REQUEST, JsonRpcMethod.request(ANY_REQUEST, JsonElement.class)),
          gson -> gson.registerTypeHierarchyAdapter(SelfWriting.class, new SelfWriting.Adapter()));
  private final InputStream input;
  private final OutputStream output;
  private final RemoteEndpoint remote;

  Connection(InputStream input, OutputStream output, Endpoint local) {
    this.input = input;
    this.output = output;
    this.remote = new RemoteEndpoint(this::send, local, Connection::errorOf);
    // A cancellation often crosses its answer, and editors log all of stderr as errors.
    LSP4J_LOG.setFilter(
        entry -> !String.valueOf(entry.getMessage()).startsWith("Unmatched cancel"));
    remote.setJsonHandler(json);
    json.setMethodProvider(id -> ANY_REQUEST);
  }

  Endpoint client() {
    return remote;
  }

  Gson gson() {
    return json.getGson();
  }

  /** Handles the next message, and returns false once the input has ended. */
  boolean receive() throws IOException {
    long length = -1;
    StringBuilder header = new StringBuilder();
    for (int next; (next = input.read()) >= 0; ) {
      if (next != '\n') {
        header.append((char) next);
        if (header.length() > MAX_HEADER_LENGTH) {
          header.delete(0, MAX_HEADER_LENGTH / 2);
        }
        continue;
      }
      String line = header.toString().strip().toLowerCase(Locale.ROOT);
      header.setLength(0);
      if (line.isEmpty() && length >= 0) {
        return receiveBody(length);
      }
      // It may follow the rest of a body whose length was wrong.
      int at = line.lastIndexOf(LENGTH_HEADER);
      length = at < 0 ? length : number(line.substring(at + LENGTH_HEADER.length()));
    }
    return false;
  }

  private boolean receiveBody(long length) throws IOException {
    if (length > MAX_BODY_BYTES) {
      refuse(ResponseErrorCode.InvalidRequest, "a message may have at most 256 MB");
      return true;
    }
    byte[] body = new byte[(int) length];
    if (input.readNBytes(body, 0, body.length) < length) {
      return false;
    }
    Message message;
    try {
      message = json.parseMessage(new String(body, UTF_8));
    } catch (MessageIssueException e) {
      if (e.getRpcMessage() instanceof RequestMessage request) {
        remote.handle(request, e.getIssues());
        return true;
      }
      message = null;
    } catch (RuntimeException | StackOverflowError e) {
      message = null;
    }
    if (message == null) {
      refuse(ResponseErrorCode.ParseError, "the body is not a JSON-RPC message");
    } else {
      remote.consume(message);
    }
    return true;
  }

  private void refuse(ResponseErrorCode code, String reason) {
    ResponseMessage response = new ResponseMessage();
    response.setError(new ResponseError(code, reason, null));
    send(response);
  }

  private void send(Message message) {
    // LSP4J's own writer takes a lock for each token.
    StringBuilder text = new StringBuilder();
    json.serialize(message, CharStreams.asWriter(text));
    byte[] body = text.toString().getBytes(UTF_8);
    byte[] header = ("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8);
    synchronized (output) {
      try {
        output.write(header);
        output.write(body);
        output.flush();
      } catch (IOException e) {
        // The client is gone, which the end of the input is about to tell.
      }
    }
  }

  private static long number(String text) {
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      return -1;
    }
  }

  private static ResponseError errorOf(Throwable thrown) {
    Throwable cause =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    if (cause instanceof ResponseErrorException refusal) {
      return refusal.getResponseError();
    }
    Log.failure("a request failed", cause);
    return new ResponseError(ResponseErrorCode.InternalError, "Internal error: " + cause, null);
  }
}
