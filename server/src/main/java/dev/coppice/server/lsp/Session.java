package dev.coppice.server.lsp;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.bind.Answer;
import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Need;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.outline.Documents;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.jspecify.annotations.Nullable;

/** One client's engine, and what features need to translate for it. Thread-safe. */
final class Session {
  /** A query about one indexed file. */
  interface FileQuery {
    @Nullable Object run(Snapshot snapshot, SourceFile file, Budget budget);
  }

  /** {@code Need::position} or {@code Need::uses}. */
  interface PositionNeed {
    Need at(Path file, int line, int column);
  }

  private final Engine engine;
  private final Endpoint client;
  private final JsonObject initializeParams;
  private final Uris uris = new Uris();
  private final Set<String> toldCauses = ConcurrentHashMap.newKeySet();

  Session(Engine engine, Endpoint client, JsonObject initializeParams) {
    this.engine = engine;
    this.client = client;
    this.initializeParams = initializeParams;
  }

  Engine engine() {
    return engine;
  }

  Endpoint client() {
    return client;
  }

  Uris uris() {
    return uris;
  }

  JsonElement capabilities() {
    return Params.at(initializeParams, "capabilities");
  }

  /** Whether the client's capability at the end of these keys is true. */
  boolean supports(String... keys) {
    return Params.isTrue(capabilities(), keys);
  }

  JsonElement options() {
    return Params.at(initializeParams, "initializationOptions");
  }

  void warn(String message) {
    show(MessageType.Warning, message);
  }

  /** Shows text that may hold a workspace's names. Some editors would make a link of brackets. */
  void show(MessageType type, String message) {
    client.notify("window/showMessage", new MessageParams(type, message.replace("](", "] (")));
  }

  /** Tells the user why an answer may lack something, since LSP's lists cannot: each cause once. */
  <T> Answer<T> qualified(Answer<T> answer) {
    for (String cause : answer.incomplete()) {
      if (toldCauses.add(cause)) {
        warn("Results may be incomplete: " + cause + ".");
      }
    }
    return answer;
  }

  String uri(SourceFile file) {
    return uris.of(file.path());
  }

  Locations locations(List<Place> places) {
    Locations locations = new Locations();
    SourceFile file = null;
    String uri = "";
    for (Place place : places) {
      uri = place.file() == file ? uri : uri(place.file());
      file = place.file();
      locations.add(uri, place.range());
    }
    return locations;
  }

  /** The path under which the engine knows a URI; null for anything but a local file. */
  @Nullable Path path(String uri) {
    Path path = Uris.path(uri);
    return path == null ? null : engine.canonical(path);
  }

  static String uriOf(@Nullable TextDocumentIdentifier document) {
    return Params.required(Params.required(document, "textDocument").getUri(), "uri");
  }

  /** Answers about a file of the workspace; with {@code absent} about any other. */
  CompletableFuture<?> onFile(
      String uri, Function<Path, Need> need, @Nullable Object absent, FileQuery query) {
    return onAnyFile(
        uri,
        need,
        absent,
        (snapshot, file, budget) -> file.isLibrary() ? absent : query.run(snapshot, file, budget));
  }

  /** Answers about a file of the workspace or of a library; with {@code absent} about any other. */
  CompletableFuture<?> onAnyFile(
      String uri, Function<Path, Need> need, @Nullable Object absent, FileQuery query) {
    return on(uri, need, false, absent, query);
  }

  /** As {@link #onAnyFile}, about a document too. */
  CompletableFuture<?> onFileOrDocument(String uri, @Nullable Object absent, FileQuery query) {
    return on(uri, Need::file, true, absent, query);
  }

  @SuppressWarnings("NullAway") // Null is an answer in the protocol, and a future may hold it.
  private CompletableFuture<?> on(
      String uri,
      Function<Path, Need> need,
      boolean readsDocuments,
      @Nullable Object absent,
      FileQuery query) {
    Path path = path(uri);
    if (path == null) {
      return CompletableFuture.completedFuture(absent);
    }
    return engine.query(
        need.apply(path),
        (snapshot, budget) -> {
          SourceFile file = snapshot.file(path);
          file =
              file == null && readsDocuments ? Documents.read(snapshot, path, budget::note) : file;
          file = file == null ? ProjectModels.libraryFile(snapshot, path, budget) : file;
          return file == null ? absent : query.run(snapshot, file, budget);
        });
  }

  /** Answers about the name at a position; with null where its file is not indexed. */
  CompletableFuture<?> onCursor(
      JsonObject params, PositionNeed need, Function<Cursor, @Nullable Object> query) {
    String uri = Params.required(Params.text(params, "textDocument", "uri"), "uri");
    Position position =
        Params.at(params, "position") instanceof JsonObject at
            ? new Position(Params.number(at, "line"), Params.number(at, "character"))
            : null;
    return onCursor(uri, position, need, query);
  }

  CompletableFuture<?> onCursor(
      String uri,
      @Nullable Position position,
      PositionNeed need,
      Function<Cursor, @Nullable Object> query) {
    Position at = Params.required(position, "position");
    return onAnyFile(
        uri,
        path -> need.at(path, at.getLine(), at.getCharacter()),
        null,
        (snapshot, file, budget) ->
            query.apply(Cursor.at(snapshot, budget, file, at.getLine(), at.getCharacter())));
  }
}
