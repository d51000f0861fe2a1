package dev.coppice.server.lsp;

import com.google.gson.JsonArray;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonWriter;
import dev.coppice.server.query.edit.Changes;
import dev.coppice.server.query.edit.TextEdit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@link Changes} as the protocol's WorkspaceEdit, in the richest form that the client takes. */
final class WorkspaceEdits implements SelfWriting {
  private final Session session;
  private final Changes changes;

  private WorkspaceEdits(Session session, Changes changes) {
    this.session = session;
    this.changes = changes;
  }

  /** A result, or a part of one. Moves need {@link #canMove}, and doubts {@link #canAsk}. */
  static WorkspaceEdits of(Session session, Changes changes) {
    return new WorkspaceEdits(session, changes);
  }

  /** Whether the client can move a file as part of an edit. */
  static boolean canMove(Session session) {
    return hasDocumentChanges(session)
        && Params.at(session.capabilities(), "workspace", "workspaceEdit", "resourceOperations")
            instanceof JsonArray kinds
        && kinds.contains(new JsonPrimitive("rename"));
  }

  /** Whether the client asks its user before it applies an edit that has a doubt. */
  static boolean canAsk(Session session) {
    return hasDocumentChanges(session)
        && Params.at(
                session.capabilities(), "workspace", "workspaceEdit", "changeAnnotationSupport")
            .isJsonObject();
  }

  private static boolean hasDocumentChanges(Session session) {
    return session.supports("workspace", "workspaceEdit", "documentChanges");
  }

  private void writePlain(JsonWriter out) throws IOException {
    out.name("changes").beginObject();
    for (Map.Entry<Path, List<TextEdit>> file : changes.edits().entrySet()) {
      write(out.name(session.uris().of(file.getKey())), file.getValue(), new LinkedHashMap<>());
    }
    out.endObject();
  }

  private void writeSteps(JsonWriter out) throws IOException {
    Map<String, String> doubts = new LinkedHashMap<>();
    out.name("documentChanges").beginArray();
    for (Map.Entry<Path, List<TextEdit>> file : changes.edits().entrySet()) {
      out.beginObject().name("textDocument").beginObject();
      out.name("uri").value(session.uris().of(file.getKey()));
      out.name("version").jsonValue("null").endObject(); // Gson would leave a null out.
      write(out.name("edits"), file.getValue(), doubts);
      out.endObject();
    }
    for (Map.Entry<Path, Path> move : changes.moves().entrySet()) {
      out.beginObject().name("kind").value("rename");
      out.name("oldUri").value(session.uris().of(move.getKey()));
      out.name("newUri").value(session.uris().of(move.getValue())).endObject();
    }
    out.endArray();
    if (!doubts.isEmpty()) {
      out.name("changeAnnotations").beginObject();
      for (Map.Entry<String, String> doubt : doubts.entrySet()) {
        out.name(doubt.getValue()).beginObject().name("label").value(doubt.getKey());
        out.name("needsConfirmation").value(true).endObject();
      }
      out.endObject();
    }
  }

  /** Gives each new doubt an id in {@code doubts}. */
  private static void write(JsonWriter out, List<TextEdit> edits, Map<String, String> doubts)
      throws IOException {
    out.beginArray();
    for (TextEdit edit : edits) {
      out.beginObject().name("range").jsonValue(Shapes.json(edit.range()));
      out.name("newText").value(edit.text());
      if (edit.doubt() != null) {
        doubts.putIfAbsent(edit.doubt(), String.valueOf(doubts.size()));
        out.name("annotationId").value(doubts.get(edit.doubt()));
      }
      out.endObject();
    }
    out.endArray();
  }

  @Override
  public void write(JsonWriter out) throws IOException {
    out.beginObject();
    if (hasDocumentChanges(session)) {
      writeSteps(out);
    } else {
      writePlain(out);
    }
    out.endObject();
  }
}
