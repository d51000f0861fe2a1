package dev.coppice.server.lsp;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.engine.Engine;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Keeps the engine in step with the client's folders, and with the files that change in them. */
final class WorkspaceSync {
  static final String WATCHED_FILES = "workspace/didChangeWatchedFiles";

  private WorkspaceSync() {}

  static void register(Session session, Routes routes) {
    routes.offerInWorkspace(
        "workspaceFolders", Map.of("supported", true, "changeNotifications", true));
    routes.onNotification(
        "workspace/didChangeWorkspaceFolders",
        JsonObject.class,
        params -> {
          List<Path> added = paths(Params.at(params, "event", "added"));
          session.engine().changeFolders(added, paths(Params.at(params, "event", "removed")));
          noteSpellings(session, added);
        });
    routes.onNotification(
        WATCHED_FILES,
        JsonObject.class,
        params -> session.engine().changed(paths(Params.at(params, "changes"))));
    if (clientWatches(session.capabilities())) {
      session.engine().watchLibraries();
      routes.onNotification("initialized", JsonObject.class, none -> askClientToWatch(session));
    }
  }

  /**
   * Whether the server can do without watches of its own. An offer to watch is not enough: some
   * editors make it, and then report only the files that they have written themselves.
   */
  static boolean clientReportsAll(JsonObject params) {
    return clientWatches(Params.at(params, "capabilities"))
        && Params.isTrue(params, "initializationOptions", "reportsAllFileChanges");
  }

  private static boolean clientWatches(JsonElement capabilities) {
    return Params.isTrue(capabilities, "workspace", "didChangeWatchedFiles", "dynamicRegistration");
  }

  /** None where the client has only a loose file open. */
  static List<Path> initialFolders(JsonObject params) {
    List<Path> folders = paths(Params.at(params, "workspaceFolders"));
    Path root = Uris.path(Params.text(params, "rootUri"));
    String rootPath = Params.text(params, "rootPath");
    if (root == null && rootPath != null && !rootPath.isEmpty()) {
      root = Uris.path(new File(rootPath).toURI().toString());
    }
    return folders.isEmpty() && root != null ? List.of(root) : folders;
  }

  static void noteSpellings(Session session, List<Path> folders) {
    for (Path folder : folders) {
      session.uris().spell(session.engine().canonical(folder), folder);
    }
  }

  /** The local files among a list of objects with a URI each. */
  private static List<Path> paths(JsonElement list) {
    List<Path> paths = new ArrayList<>();
    for (JsonElement each : list instanceof JsonArray array ? array : new JsonArray()) {
      Path path = Uris.path(Params.text(each, "uri"));
      if (path != null) {
        paths.add(path);
      }
    }
    return paths;
  }

  /** Asks for everything: folders, ignore files and assets all change answers. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static void askClientToWatch(Session session) {
    FileSystemWatcher everything = new FileSystemWatcher(Either.forLeft("**/*"));
    Registration registration =
        new Registration(
            "coppice-files",
            WATCHED_FILES,
            new DidChangeWatchedFilesRegistrationOptions(List.of(everything)));
    Engine engine = session.engine();
    session
        .client()
        .request("client/registerCapability", new RegistrationParams(List.of(registration)))
        .whenComplete(
            (result, refusal) -> {
              if (refusal != null) {
                engine.configure(engine.settings().withWatch(true));
              }
            });
  }
}
