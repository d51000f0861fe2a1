package dev.coppice.server.bench;

import com.google.common.base.Stopwatch;
import com.google.gson.JsonElement;
import dev.coppice.server.bench.Probe.Spot;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Times each request of the language server, and each MCP tool, once for every probe. */
final class Requests {
  private final Stopwatch watch = Stopwatch.createStarted();
  private final Peer server;
  private final Samples samples = new Samples();

  private Requests(Peer server) {
    this.server = server;
  }

  static Samples overLsp(Peer server, List<Probe> probes) throws IOException {
    Requests requests = new Requests(server);
    for (int i = 0; i < probes.size() && requests.hasTime(); i++) {
      requests.inEditor(probes.get(i), probes.get((i + 1) % probes.size()));
    }
    for (int round = 0; round < 3; round++) {
      for (String whole : List.of("status", "libraries", "cycles", "stats", "graph")) {
        requests.time("coppice/" + whole, Map.of());
      }
    }
    return requests.samples;
  }

  static Samples overMcp(Peer server, List<Probe> probes) throws IOException {
    Requests requests = new Requests(server);
    for (int i = 0; i < probes.size() && requests.hasTime(); i++) {
      Probe probe = probes.get(i);
      String file = probe.file().toString();
      requests.tool("search", Map.of("query", probe.name()));
      requests.tool("definition", Map.of("target", probe.place(probe.call())));
      for (String tool : List.of("source", "references", "callers", "callees", "implementations")) {
        requests.tool(tool, Map.of("target", probe.place(probe.declaration())));
      }
      for (String tool : List.of("outline", "dependencies", "dependents")) {
        requests.tool(tool, Map.of("file", file));
      }
      String other = probes.get((i + 1) % probes.size()).file().toString();
      requests.tool("path", Map.of("from", file, "to", other));
      requests.tool("rename", Map.of("target", probe.place(probe.declaration()), "name", "zq"));
      requests.tool("check", Map.of("files", List.of(file)));
      requests.tool("cycles", Map.of());
      requests.tool("affected", Map.of("files", List.of(file)));
    }
    return requests.samples;
  }

  /** On a huge workspace, fewer places are asked about. */
  private boolean hasTime() {
    return watch.elapsed().toMinutes() < 1;
  }

  private void inEditor(Probe probe, Probe other) throws IOException {
    String name = probe.name();
    for (int length : new int[] {1, 3, 6, name.length()}) {
      time("workspace/symbol", Map.of("query", name.substring(0, Math.min(length, name.length()))));
    }
    server.ask("workspace/symbol", Map.of("query", withTypo(name)));
    samples.add("workspace/symbol, with a typo", server.lastMillis());
    server.tell(
        "textDocument/didOpen",
        Map.of("textDocument", Map.of("uri", probe.uri(), "version", 1, "text", probe.text())));
    for (String method : List.of("documentSymbol", "documentLink", "foldingRange")) {
      time("textDocument/" + method, Probe.document(probe.file()));
    }
    time(
        "textDocument/selectionRange",
        Map.of("textDocument", Map.of("uri", probe.uri()), "positions", List.of(probe.call())));
    for (String method :
        List.of(
            "definition",
            "declaration",
            "typeDefinition",
            "hover",
            "documentHighlight",
            "completion")) {
      time("textDocument/" + method, probe.at(probe.call()));
    }
    time(
        "textDocument/signatureHelp",
        probe.at(new Spot(probe.call().line(), probe.call().character() + 2)));
    for (String method : List.of("references", "implementation")) {
      time("textDocument/" + method, probe.at(probe.declaration()));
    }
    time("coppice/references", probe.at(probe.declaration()));
    hierarchy(probe, "Call", "callHierarchy/incomingCalls", "callHierarchy/outgoingCalls");
    hierarchy(probe, "Type", "typeHierarchy/supertypes", "typeHierarchy/subtypes");
    time("coppice/dependencies", Map.of("uri", probe.uri()));
    time("coppice/dependents", Map.of("uri", probe.uri()));
    time("coppice/path", Map.of("from", probe.uri(), "to", other.uri()));
    edits(probe);
    server.tell("textDocument/didClose", Probe.document(probe.file()));
  }

  /** Asks for edits and applies none. Only the open buffer changes. */
  private void edits(Probe probe) throws IOException {
    Map<String, Object> document = Map.of("uri", probe.uri(), "version", 2);
    timeRefusable("textDocument/prepareRename", probe.at(probe.declaration()));
    timeRefusable(
        "textDocument/rename",
        Map.of("textDocument", document, "position", probe.declaration(), "newName", "zq"));
    String moved = probe.file().resolveSibling("zq").toUri() + "/" + probe.file().getFileName();
    timeRefusable(
        "workspace/willRenameFiles",
        Map.of("files", List.of(Map.of("oldUri", probe.uri(), "newUri", moved))));
    Spot call = probe.call();
    time(
        "textDocument/codeAction",
        Map.of(
            "textDocument", document,
            "range", Map.of("start", call, "end", call),
            "context", Map.of("diagnostics", List.of())));
    Map<String, Object> typed = Map.of("range", Map.of("start", call, "end", call), "text", "z");
    server.tell(
        "textDocument/didChange",
        Map.of("textDocument", document, "contentChanges", List.of(typed)));
    server.ask("textDocument/completion", probe.at(call));
    samples.add("textDocument/completion, after a key", server.lastMillis());
  }

  private static String withTypo(String name) {
    return new StringBuilder(name).insert(name.length() / 2, 'q').toString();
  }

  private void timeRefusable(String method, Object params) throws IOException {
    boolean isRefused = server.exchange(method, params).has("error");
    samples.add(isRefused ? method + ", refused" : method, server.lastMillis());
  }

  private void hierarchy(Probe probe, String kind, String... directions) throws IOException {
    JsonElement items =
        time("textDocument/prepare" + kind + "Hierarchy", probe.at(probe.declaration()));
    if (items.isJsonArray() && !items.getAsJsonArray().isEmpty()) {
      for (String method : directions) {
        time(method, Map.of("item", items.getAsJsonArray().get(0)));
      }
    }
  }

  private JsonElement time(String method, Object params) throws IOException {
    JsonElement result = server.ask(method, params);
    samples.add(method, server.lastMillis());
    return result;
  }

  private void tool(String name, Map<String, Object> arguments) throws IOException {
    server.ask("tools/call", Map.of("name", name, "arguments", arguments));
    samples.add(name, server.lastMillis());
  }
}
