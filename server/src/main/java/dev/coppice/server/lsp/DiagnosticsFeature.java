package dev.coppice.server.lsp;

import com.google.gson.JsonObject;
import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Need;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Step;
import dev.coppice.server.query.rules.Config;
import dev.coppice.server.query.rules.Finding;
import dev.coppice.server.query.rules.Inspection;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the findings in open files, and the faults in {@code .coppice.json}. Any change to the
 * index has all open files looked at again, since the cause of a finding may lie in any file. One
 * round runs at a time, and a burst of keystrokes shares it. Findings carry the version of the text
 * in which they were found, and are held back if a later one has come meanwhile.
 */
final class DiagnosticsFeature {
  private static final long DELAY_MILLIS = 150;

  private final Session session;
  private final Engine engine;
  private final Throttle update = new Throttle(DELAY_MILLIS, this::startRound);

  /** What the client was last sent. */
  private volatile Map<String, List<Diagnostic>> shown = Map.of();

  // The monitor guards these, and is not held while findings are worked out.
  /** The open files, by the URI that the client gave. */
  private final Map<String, Path> open = new HashMap<>();

  /** An editor moves its marks with the text, so after an edit even equal ones are sent again. */
  private final Set<String> edited = new HashSet<>();

  private boolean running;
  private boolean outdated;

  private DiagnosticsFeature(Session session) {
    this.session = session;
    this.engine = session.engine();
  }

  static void register(Session session, Routes routes) {
    DiagnosticsFeature feature = new DiagnosticsFeature(session);
    routes.onNotification("initialized", JsonObject.class, none -> feature.follow());
    routes.onNotification(
        "textDocument/didOpen", JsonObject.class, params -> feature.opened(uri(params)));
    routes.onNotification(
        "textDocument/didChange", JsonObject.class, params -> feature.changed(uri(params)));
    routes.onNotification(
        "textDocument/didClose", JsonObject.class, params -> feature.closed(uri(params)));
  }

  private static String uri(JsonObject params) {
    return String.valueOf(Params.text(Params.at(params, "textDocument"), "uri"));
  }

  private void follow() {
    engine.onChange(update);
    update.run();
  }

  private synchronized void opened(String uri) {
    Path path = session.path(uri);
    if (path != null) {
      open.put(uri, path);
      update.run();
    }
  }

  private synchronized void changed(String uri) {
    edited.add(uri);
    update.run();
  }

  private synchronized void closed(String uri) {
    open.remove(uri);
    edited.remove(uri);
    update.run();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The round's end logs its failure.
  private synchronized void startRound() {
    outdated = running;
    if (!running) {
      running = true;
      Map<String, Integer> versions = versions();
      engine
          .query(Need.COMPLETE, (snapshot, budget) -> inspect(snapshot, budget, versions))
          .whenComplete((unused, failure) -> endRound(failure));
    }
  }

  /** Of the open files that have one, by URI. */
  private synchronized Map<String, Integer> versions() {
    Map<String, Integer> versions = new HashMap<>();
    open.forEach((uri, path) -> versions.compute(uri, (key, none) -> engine.version(path)));
    return versions;
  }

  private synchronized void endRound(@Nullable Throwable failure) {
    running = false;
    if (failure != null && !(failure instanceof CancellationException)) {
      Log.failure("diagnostics failed", failure);
    }
    if (outdated) {
      update.run();
    }
  }

  /** Tells whether anything was looked at. If not, the change that is under way brings a round. */
  private boolean inspect(Snapshot snapshot, Budget budget, Map<String, Integer> versions) {
    if (engine.status().pending() > 0 || engine.snapshot() != snapshot) {
      return false;
    }
    Map<String, Path> documents;
    synchronized (this) {
      documents = Map.copyOf(open);
    }
    Map<Path, List<Diagnostic>> found = new HashMap<>();
    List<SourceFile> files = new ArrayList<>();
    for (Path path : Set.copyOf(documents.values())) {
      SourceFile file = snapshot.file(path);
      if (file != null && snapshot.rootOf(path) != null) {
        files.add(file);
        found.put(path, new ArrayList<>());
      }
    }
    for (Finding finding : Inspection.of(snapshot, files, budget)) {
      found
          .computeIfAbsent(finding.file().path(), unused -> new ArrayList<>())
          .add(diagnostic(snapshot, finding));
    }
    Map<String, List<Diagnostic>> next = new HashMap<>();
    documents.forEach(
        (uri, path) -> {
          if (found.containsKey(path)) {
            next.put(uri, found.get(path));
          }
        });
    for (Problem problem : Config.of(snapshot).problems()) {
      Range line = new Range(problem.line(), 0, problem.line() + 1, 0);
      next.computeIfAbsent(session.uris().of(problem.file()), unused -> new ArrayList<>())
          .add(diagnostic(line, problem.message(), DiagnosticSeverity.Error, "config"));
    }
    if (!versions.equals(versions())) {
      update.run();
      return false;
    }
    publish(next, versions);
    return true;
  }

  /** Only the running round calls it. Writing may block, so that holds no lock. */
  private void publish(Map<String, List<Diagnostic>> next, Map<String, Integer> versions) {
    Set<String> moved;
    synchronized (this) {
      moved = Set.copyOf(edited);
      edited.clear();
    }
    shown.forEach(
        (uri, old) -> {
          if (!old.isEmpty() && !next.containsKey(uri)) {
            send(uri, List.of(), versions.get(uri));
          }
        });
    next.forEach(
        (uri, list) -> {
          if (!list.equals(shown.get(uri)) || (moved.contains(uri) && !list.isEmpty())) {
            send(uri, list, versions.get(uri));
          }
        });
    shown = next;
  }

  private void send(String uri, List<Diagnostic> list, @Nullable Integer version) {
    session
        .client()
        .notify(
            "textDocument/publishDiagnostics", new PublishDiagnosticsParams(uri, list, version));
  }

  private Diagnostic diagnostic(Snapshot snapshot, Finding finding) {
    Finding.Explanation why = finding.explanation().get();
    DiagnosticSeverity severity =
        finding.isWarning() ? DiagnosticSeverity.Warning : DiagnosticSeverity.Error;
    Diagnostic diagnostic = diagnostic(finding.range(), why.message(), severity, finding.rule());
    List<DiagnosticRelatedInformation> related = new ArrayList<>();
    for (Step step : why.loop()) {
      related.add(
          new DiagnosticRelatedInformation(
              new Location(session.uri(step.from()), Shapes.range(step.range())),
              "imports " + snapshot.relative(step.to().path())));
    }
    diagnostic.setRelatedInformation(related.isEmpty() ? null : related);
    return diagnostic;
  }

  private static Diagnostic diagnostic(
      Range range, String message, DiagnosticSeverity severity, String code) {
    return new Diagnostic(Shapes.range(range), message, severity, "coppice", code);
  }
}
