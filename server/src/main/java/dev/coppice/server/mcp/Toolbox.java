package dev.coppice.server.mcp;

import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Need;
import dev.coppice.server.engine.Settings;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.report.Report;
import dev.coppice.server.query.report.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Runs tools on the workspace, whatever the protocol. An agent writes a file and asks at once, so
 * each call first has the index catch up with the disk. Thread-safe; calls run one at a time.
 */
final class Toolbox implements AutoCloseable {
  record Result(String text, boolean failed) {}

  private static final String INSTRUCTIONS =
      "Navigates code by what its names mean, with no build, on the files as they are at each call."
          + " Paths are from %s. Results stand as LINE:COLUMN under their file and function."
          + " A line that ends in (possible) may not apply; all others are exact."
          + " An answer with no Note or Cut line is complete for code; strings, comments and reflection are not searched.";
  private static final String NO_WORKSPACE =
      "There is no workspace: Coppice was started in / or a home folder, and will not index that unasked. Start it in a project, or with --root DIR.";
  private static final Result CANCELLED = new Result("Cancelled.", true);

  private final Semaphore turn = new Semaphore(1, true);
  private final List<Path> ownFolders;
  private final boolean named;
  private final Settings settings;

  // Guarded by this.
  private @Nullable Engine engine;
  private List<Path> folders = List.of();
  private boolean closed;

  /** Completes once the client's latest roots are in use. */
  private volatile CompletableFuture<?> rootsKnown = CompletableFuture.completedFuture(null);

  Toolbox(Path folder, boolean named, Settings settings) {
    this.ownFolders = named ? List.of(folder) : Roots.ofProcess(folder);
    this.named = named;
    this.settings = settings;
    if (named) {
      useOwnFolder();
    }
  }

  boolean takesRoots() {
    return !named;
  }

  /** Starts to index the folder that the server was given, unless a workspace is in use. */
  synchronized void useOwnFolder() {
    if (folders.isEmpty()) {
      use(ownFolders);
    }
  }

  /** Later calls wait for these URIs. If none is a folder, the server's own serves. */
  void useRoots(CompletableFuture<List<String>> uris) {
    rootsKnown =
        rootsKnown.thenAcceptBoth(
            uris,
            (before, latest) -> {
              List<Path> roots = Roots.ofClient(latest);
              use(roots.isEmpty() ? ownFolders : roots);
            });
  }

  synchronized String instructions() {
    return INSTRUCTIONS.formatted(folders.isEmpty() ? "your first root" : folders.get(0));
  }

  /** An interrupt cancels the call. */
  Result call(Tool tool, @Nullable Map<String, Object> values) {
    Arguments given = new Arguments(Objects.requireNonNullElse(values, Map.of()), tool.lines());
    try {
      turn.acquire();
    } catch (InterruptedException e) {
      return CANCELLED;
    }
    CompletableFuture<Result> answer = new CompletableFuture<>();
    try {
      rootsKnown.get();
      Engine current;
      Path root;
      synchronized (this) {
        if (engine == null || folders.isEmpty()) {
          return new Result(NO_WORKSPACE, true);
        }
        current = engine;
        root = folders.get(0);
      }
      current.catchUp().get();
      answer =
          current.query(
              Need.COMPLETE, (snapshot, budget) -> run(tool, given, snapshot, budget, root));
      return answer.get();
    } catch (InterruptedException e) {
      answer.cancel(false);
      return CANCELLED;
    } catch (ExecutionException e) {
      return new Result(Words.inert("Internal error: " + e.getCause()), true);
    } finally {
      turn.release();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (engine != null) {
      engine.close();
    }
  }

  private synchronized void use(List<Path> next) {
    if (engine != null) {
      engine.changeFolders(next, folders.stream().filter(each -> !next.contains(each)).toList());
    } else if (!next.isEmpty() && !closed) {
      engine = Engine.start(next, settings.withWatch(Engine.canCatchUpByWatching(next)));
    }
    folders = next;
  }

  /**
   * Each target has a page of its own, so that neither a long answer nor a mistake costs another.
   */
  private static Result run(
      Tool tool, Arguments given, Snapshot snapshot, Budget budget, Path root) {
    List<Arguments> calls = given.split(tool.parameters().get(0));
    List<String> texts = new ArrayList<>();
    boolean failed = true;
    for (Arguments each : calls) {
      Page page = new Page(each.offset(), each.end());
      Report report = new Report(snapshot, budget, root, root, page, true);
      try {
        each.check(tool.parameters());
        tool.answer().write(report, each, page);
      } catch (LookupFailure failure) {
        report.explain(failure);
        page.fail();
      }
      failed &= page.hasFailed();
      String title = Words.inert("# " + each.text(tool.parameters().get(0).name())) + "\n";
      texts.add((calls.size() > 1 ? title : "") + page.text());
    }
    return new Result(String.join("\n\n", texts), failed);
  }
}
