package dev.coppice.server.engine;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.pool.WorkerPool;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs each query on a thread of its own, once the index has what it {@link Need}s. Thread-safe.
 */
final class Queries {
  /** A file that is closed again within this time was only passed through. */
  private static final long PREFETCH_AFTER_MILLIS = 300;

  private final ScheduledExecutorService prefetcher = Threads.single("coppice-prefetch");
  private final ExecutorService threads = Threads.forQueries();
  private final ExecutorService helpers = Threads.unbounded("coppice-helper");
  private final PendingFutures unanswered = new PendingFutures();
  private final Prioritizer prioritizer;
  private volatile boolean closed;
  private final IndexWriter writer;
  private final FactLoader loader;
  private final WorkerPool pool;
  private final Discovery discovery;
  private final Runnable afterEach;

  Queries(
      IndexWriter writer,
      FactLoader loader,
      WorkerPool pool,
      Discovery discovery,
      Runnable afterEach) {
    this.writer = writer;
    this.loader = loader;
    this.pool = pool;
    this.discovery = discovery;
    this.afterEach = afterEach;
    prioritizer = new Prioritizer(writer, loader, pool, helpers);
  }

  <T> CompletableFuture<T> ask(Need need, Query<T> query) {
    CompletableFuture<T> answer = newAnswer();
    runWhenMet(need, query, answer);
    return answer;
  }

  /** Completes with the status once that shows nothing under way. */
  CompletableFuture<Status> whenIdle(Supplier<Status> status) {
    CompletableFuture<Status> answer = newAnswer();
    answerWhenIdle(status, answer);
    return answer;
  }

  /** Has what the questions about a file that was just opened will need read early. */
  void prepareFor(Path path) {
    if (writer.isIndexing()) {
      Threads.after(
          CompletableFuture.allOf(discovery.whenWalked(), writer.whenEditsAreIn()),
          () -> prioritizer.prefetchImports(path));
    }
    prefetchLibraries(path);
  }

  /** Cancels all queries, also those that are yet to be asked. */
  void close() {
    closed = true;
    unanswered.cancelAll();
    prefetcher.shutdown();
    threads.shutdown();
    helpers.shutdown();
  }

  private <T> void runWhenMet(Need need, Query<T> query, CompletableFuture<T> answer) {
    Cancellation cancellation =
        () -> {
          if (answer.isDone()) {
            throw new CancellationException();
          }
        };
    whenMet(need, cancellation)
        .thenRunAsync(
            () -> {
              cancellation.check();
              Budget budget = new Budget(cancellation);
              boolean early = writer.isIndexing();
              if (early && need == Need.COMPLETE) {
                runWhenMet(need, query, answer); // More work began while it waited for a thread.
                return;
              }
              if (early) {
                budget.note("the index is not finished");
                pool.hold(); // It may need libraries, file after file, and must not queue behind
                // the index for each.
              }
              try {
                answer.complete(query.run(writer.publish(), budget));
              } finally {
                if (early) {
                  pool.release();
                }
                afterEach.run();
              }
            },
            threads)
        .exceptionally(failure -> fail(answer, failure));
  }

  private CompletableFuture<Void> whenMet(Need need, Cancellation cancellation) {
    CompletableFuture<Void> edits = writer.whenEditsAreIn();
    if (need == Need.NOW || !writer.isIndexing()) {
      return edits;
    }
    if (need == Need.COMPLETE) {
      return writer.whenIdle();
    }
    boolean isOpen = need instanceof Need.File one && loader.buffers.containsKey(one.file());
    return isOpen
        ? edits
        : CompletableFuture.allOf(edits, discovery.whenWalked())
            .thenRunAsync(() -> prioritize(need, cancellation), helpers);
  }

  private void prioritize(Need need, Cancellation cancellation) {
    if (need instanceof Need.Search search) {
      prioritizer.awaitDeclaration(search.name(), cancellation);
    } else if (need instanceof Need.File one) {
      prioritizer.awaitFile(discovery.canonical(one.file()), cancellation);
    } else if (need instanceof Need.Identifier identifier) {
      prioritizer.awaitIdentifier(discovery.canonical(identifier.file()), identifier, cancellation);
    }
  }

  private <T> CompletableFuture<T> newAnswer() {
    CompletableFuture<T> answer = new CompletableFuture<>();
    unanswered.add(answer);
    Threads.after(answer, () -> unanswered.remove(answer));
    if (closed) {
      answer.cancel(false);
    }
    return answer;
  }

  private void answerWhenIdle(Supplier<Status> current, CompletableFuture<Status> answer) {
    writer
        .whenIdle()
        .thenRunAsync(
            () -> {
              Status status = current.get();
              if (status.pending() == 0) {
                answer.complete(status);
              } else {
                answerWhenIdle(current, answer);
              }
            },
            helpers)
        .exceptionally(failure -> fail(answer, failure));
  }

  private static @Nullable Void fail(CompletableFuture<?> answer, Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    answer.completeExceptionally(Objects.requireNonNullElse(cause, failure));
    return null;
  }

  /** Reads the libraries that a file imports, once the index is done, if it is then still open. */
  @SuppressWarnings("FutureReturnValueIgnored") // The question that needs them tells of a fault.
  private void prefetchLibraries(Path path) {
    Threads.later(
        prefetcher,
        PREFETCH_AFTER_MILLIS,
        () -> {
          if (loader.buffers.containsKey(path)) {
            ask(
                Need.COMPLETE,
                (snapshot, budget) -> {
                  SourceFile file = snapshot.file(path);
                  Binder binder = Languages.binder(snapshot, budget);
                  for (Decl alias :
                      file == null
                          ? List.<Decl>of()
                          : binder.unit(file).root().children(Kind.ALIAS)) {
                    binder.target(alias, Space.ANY);
                  }
                  return path;
                });
          }
        });
  }
}
