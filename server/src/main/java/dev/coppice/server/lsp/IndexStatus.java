package dev.coppice.server.lsp;

import com.google.gson.JsonObject;
import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Need;
import dev.coppice.server.engine.Status;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.language.ProjectModels;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Tells the client how the index is doing, when asked and as it changes. */
final class IndexStatus {
  private static final long UPDATE_MILLIS = 200;

  private record Report(
      int files,
      int symbols,
      int pending,
      List<LeftOut> failed,
      String parser,
      List<Libraries> libraries) {}

  private record Libraries(
      String language, String uri, String found, List<String> missing, String remedy) {}

  private record LeftOut(String uri, String reason) {}

  private final Session session;
  private final Engine engine;

  private IndexStatus(Session session) {
    this.session = session;
    this.engine = session.engine();
  }

  static void register(Session session, Routes routes) {
    IndexStatus index = new IndexStatus(session);
    routes.onRequest(
        "coppice/status",
        JsonObject.class,
        none -> CompletableFuture.completedFuture(index.report(index.engine.status())));
    routes.onRequest("coppice/whenIdle", JsonObject.class, none -> index.whenIdle());
    routes.onRequest(
        "coppice/reindex",
        JsonObject.class,
        none -> {
          index.engine.reindex();
          return index.whenIdle();
        });
    routes.onRequest(
        "coppice/libraries",
        JsonObject.class,
        none ->
            index.engine.query(
                Need.COMPLETE,
                (snapshot, budget) -> index.libraries(ProjectModels.survey(snapshot, budget))));
    routes.onNotification("initialized", JsonObject.class, none -> index.followChanges());
  }

  private CompletableFuture<Report> whenIdle() {
    return engine.whenIdle().thenApply(this::report);
  }

  private void followChanges() {
    boolean notifies = Params.isTrue(session.options(), "statusNotifications");
    Progress progress = new Progress(session);
    ProjectProblems problems = new ProjectProblems(session);
    Throttle update =
        new Throttle(
            UPDATE_MILLIS,
            () -> {
              Status status = engine.status();
              progress.show(status);
              if (notifies) {
                session.client().notify("coppice/didChangeStatus", report(status));
              }
              if (status.pending() == 0) {
                problems.showNew();
              }
            });
    engine.onChange(update);
    update.run();
  }

  private Report report(Status status) {
    List<LeftOut> failed = new ArrayList<>();
    for (Status.Failure failure : status.failed()) {
      failed.add(new LeftOut(session.uris().of(failure.file()), failure.reason()));
    }
    return new Report(
        status.files(),
        status.symbols(),
        status.pending(),
        failed,
        status.parser(),
        libraries(engine.libraryStatuses()));
  }

  private List<Libraries> libraries(List<LibraryStatus> statuses) {
    return statuses.stream()
        .map(
            each ->
                new Libraries(
                    each.language().id(),
                    session.uris().of(each.subject()),
                    each.found(),
                    each.missing(),
                    each.remedy()))
        .toList();
  }
}
