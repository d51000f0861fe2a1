package dev.coppice.server.lsp;

import static dev.coppice.server.lsp.Params.required;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.engine.Engine;
import dev.coppice.server.workspace.Contents;
import dev.coppice.server.workspace.Edits;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.jspecify.annotations.Nullable;

/**
 * Passes the editor's buffers to the engine. Documents that are not files are ignored.
 *
 * <p>The protocol promises that versions rise, but not by one, so a lost change cannot be seen. A
 * change with a lower version than the last came late, and is dropped. One with the same version or
 * none is applied, as some clients do not count. A server cannot ask for a document's text, so
 * after a dropped change it has no version until its whole text arrives or it is saved.
 */
final class TextSync {
  /** What is known of the order of one open document's changes. */
  private static final class Document {
    int version = Integer.MIN_VALUE;

    /** The version of its last whole text, which makes all earlier changes needless. */
    int wholeVersion = Integer.MIN_VALUE;

    boolean droppedAny;
    boolean lacksAChange;

    /** What the editor takes it for. */
    @Nullable Language language;

    /** Whether its text is, or was until that was deleted, that of its file. */
    boolean isSaved;

    /** Its text, while the engine is kept from it because its file is deleted. */
    @Nullable String withheld;
  }

  private final Session session;
  private final Engine engine;

  /** Only the reader thread uses it. */
  private final Map<Path, Document> documents = new HashMap<>();

  private TextSync(Session session) {
    this.session = session;
    this.engine = session.engine();
  }

  static void register(Session session, Routes routes) {
    TextSync sync = new TextSync(session);
    routes.offer(
        "textDocumentSync",
        Map.of(
            "openClose", true,
            "change", TextDocumentSyncKind.Incremental.ordinal(),
            "save", Map.of("includeText", false)));
    routes.onNotification(
        "textDocument/didOpen",
        JsonObject.class,
        params -> {
          JsonElement document = Params.at(params, "textDocument");
          String text = required(Params.text(document, "text"), "text");
          int version = Params.number(document, "version");
          Language language = LanguageIds.languageOf(Params.text(document, "languageId"));
          ifFile(Params.text(document, "uri"), path -> sync.open(path, text, version, language));
        });
    routes.onNotification(
        "textDocument/didChange",
        DidChangeTextDocumentParams.class,
        params ->
            ifFile(Session.uriOf(params.getTextDocument()), path -> sync.change(path, params)));
    routes.onNotification(
        "textDocument/didSave",
        DidSaveTextDocumentParams.class,
        params -> ifFile(Session.uriOf(params.getTextDocument()), sync::save));
    routes.onNotification(
        "textDocument/didClose",
        DidCloseTextDocumentParams.class,
        params -> ifFile(Session.uriOf(params.getTextDocument()), sync::close));
    routes.onNotification(
        WorkspaceSync.WATCHED_FILES,
        JsonObject.class,
        params -> sync.documents.forEach(sync::followDisk));
  }

  private static void ifFile(@Nullable String uri, Consumer<Path> action) {
    Path path = Uris.path(uri);
    if (path != null) {
      action.accept(path);
    }
  }

  private void open(Path path, String text, int version, @Nullable Language language) {
    Document document = new Document();
    document.version = version;
    document.wholeVersion = version;
    document.language = language;
    document.isSaved = isOnDisk(path, text);
    documents.put(path, document);
    engine.open(path, text, version, language);
  }

  /**
   * Editors keep a document open long after a preview has shown it, even once its file is deleted.
   * Unless it has unsaved changes, it then counts as closed until it is edited or the file is back.
   */
  private void followDisk(Path path, Document document) {
    if (!Files.notExists(path)) {
      reopen(path, document);
    } else if (document.isSaved && document.withheld == null) {
      document.withheld = engine.openText(path);
      engine.close(path);
    }
  }

  private void reopen(Path path, Document document) {
    if (document.withheld != null) {
      engine.open(path, document.withheld, document.version, document.language);
      document.withheld = null;
    }
  }

  private static boolean isOnDisk(Path path, @Nullable String text) {
    try {
      return text != null && Files.isRegularFile(path) && Contents.isSavedAs(text, path);
    } catch (IOException e) {
      return false;
    }
  }

  private void change(Path path, DidChangeTextDocumentParams params) {
    List<Edits.Change> changes = new ArrayList<>();
    required(params.getContentChanges(), "contentChanges").forEach(each -> changes.add(read(each)));
    Document document = documents.computeIfAbsent(path, unused -> new Document());
    reopen(path, document);
    Integer version = params.getTextDocument().getVersion();
    if (version != null && version < document.version) {
      drop(path, document, version);
      return;
    }
    document.version = version == null ? document.version : version;
    if (changes.stream().anyMatch(change -> change.range() == null)) {
      document.wholeVersion = document.version;
      document.lacksAChange = false;
    }
    engine.change(path, changes, document.lacksAChange ? null : version);
    document.isSaved = isOnDisk(path, engine.openText(path));
  }

  private void drop(Path path, Document document, int version) {
    document.droppedAny = true;
    if (version > document.wholeVersion && !document.lacksAChange) {
      document.lacksAChange = true;
      engine.change(path, List.of(), null);
      session.warn(
          "The editor sent changes to "
              + path.getFileName()
              + " out of order, so answers about it may be wrong until it is saved.");
    }
  }

  /** Just after a save, the disk has the editor's text. */
  private void save(Path path) {
    Document document = documents.get(path);
    if (document != null) {
      reopen(path, document);
      document.isSaved = true;
      if (document.droppedAny && Files.isRegularFile(path)) {
        recover(path, document);
      }
    }
    engine.save(path);
  }

  private void recover(Path path, Document document) {
    try {
      engine.open(path, Contents.text(Contents.read(path)));
      document.version = Integer.MIN_VALUE;
      document.wholeVersion = Integer.MIN_VALUE;
      document.droppedAny = false;
      document.lacksAChange = false;
    } catch (IOException e) {
      Log.line(path + " " + Contents.reason(e));
    }
  }

  private void close(Path path) {
    documents.remove(path);
    engine.close(path);
  }

  private static Edits.Change read(TextDocumentContentChangeEvent change) {
    Range range = null;
    if (change.getRange() != null) {
      Position start = required(change.getRange().getStart(), "start");
      Position end = required(change.getRange().getEnd(), "end");
      range = new Range(start.getLine(), start.getCharacter(), end.getLine(), end.getCharacter());
    }
    return new Edits.Change(range, required(change.getText(), "text"));
  }
}
