package dev.coppice.server.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A randomly drawn file, with one of its symbols and the name in one of its calls. */
record Probe(Path file, String text, String name, Spot declaration, Spot call) {
  private static final Pattern CALLEE = Pattern.compile("\\b\\w+(?=\\()");
  private static final Pattern COMMENT = Pattern.compile("\\s*(\\*|/[/*]|#).*");

  record Spot(int line, int character) {}

  /** Draws up to {@code count} probes; files without a symbol or a call give none. */
  static List<Probe> draw(Peer server, List<Path> files, int count) throws IOException {
    Random random = new Random(1);
    List<Probe> probes = new ArrayList<>();
    for (int tries = 0; tries < count * 10 && probes.size() < count; tries++) {
      Path file = files.get(random.nextInt(files.size()));
      String text = new String(Files.readAllBytes(file), UTF_8);
      List<Spot> calls = callsIn(text);
      List<JsonObject> symbols = new ArrayList<>();
      flatten(server.ask("textDocument/documentSymbol", document(file)).getAsJsonArray(), symbols);
      if (!symbols.isEmpty() && !calls.isEmpty()) {
        JsonObject symbol = symbols.get(random.nextInt(symbols.size()));
        JsonObject at = symbol.getAsJsonObject("selectionRange").getAsJsonObject("start");
        Spot declaration = new Spot(at.get("line").getAsInt(), at.get("character").getAsInt());
        Spot call = calls.get(random.nextInt(calls.size()));
        probes.add(new Probe(file, text, symbol.get("name").getAsString(), declaration, call));
      }
    }
    return probes;
  }

  static Map<String, Object> document(Path file) {
    return Map.of("textDocument", Map.of("uri", file.toUri().toString()));
  }

  String uri() {
    return file.toUri().toString();
  }

  /** The params of a request about a position. */
  Map<String, Object> at(Spot spot) {
    return Map.of("textDocument", Map.of("uri", uri()), "position", spot);
  }

  /** A position as the command line takes it. */
  String place(Spot spot) {
    return file + ":" + (spot.line + 1) + ":" + (spot.character + 1);
  }

  private static List<Spot> callsIn(String text) {
    List<Spot> calls = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int line = 0; line < lines.size(); line++) {
      if (!COMMENT.matcher(lines.get(line)).matches()) {
        for (MatchResult callee : CALLEE.matcher(lines.get(line)).results().toList()) {
          calls.add(new Spot(line, callee.end() - 1));
        }
      }
    }
    return calls;
  }

  private static void flatten(JsonArray outline, List<JsonObject> symbols) {
    for (JsonElement each : outline) {
      symbols.add(each.getAsJsonObject());
      if (each.getAsJsonObject().has("children")) {
        flatten(each.getAsJsonObject().getAsJsonArray("children"), symbols);
      }
    }
  }
}
