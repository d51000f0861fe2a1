package dev.coppice.server.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.pool.Priority;
import dev.coppice.server.pool.WorkerPool;
import dev.coppice.server.workspace.Edits;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Names;
import dev.coppice.worker.facts.Symbols;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;

/**
 * While files are waiting, moves those that a request needs to the front: first by their names,
 * then by searching their bytes, which is far quicker than parsing them. Its methods block the
 * calling thread; any number may call.
 */
final class Prioritizer {
  /** So few files are parsed in a moment, and are worth waiting for whatever they hold. */
  private static final int FEW = 300;

  private static final long MOMENT_MILLIS = 1500;
  private static final long CANCEL_CHECK_MILLIS = 20;
  private static final int SHORTEST_SEARCHED = 3;
  private static final int LONGEST_SEARCHED = 200;
  private static final Set<String> NAMED_BY_FOLDER = Set.of("index", "__init__", "mod");

  private final IndexWriter writer;
  private final FactLoader loader;
  private final WorkerPool pool;
  private final Executor helpers;

  Prioritizer(IndexWriter writer, FactLoader loader, WorkerPool pool, Executor helpers) {
    this.writer = writer;
    this.loader = loader;
    this.pool = pool;
    this.helpers = helpers;
  }

  void awaitFile(Path file, Cancellation cancellation) {
    ReadTask task = writer.taskOf(file);
    if (task != null) {
      await(promote(List.of(task)), cancellation);
    }
  }

  /** Returns once a file that declares exactly this name is parsed, or all that hold it are. */
  void awaitDeclaration(String name, Cancellation cancellation) {
    if (awaitFew(cancellation) || !isSearchable(name, SHORTEST_SEARCHED)) {
      return;
    }
    byte[] wanted = name.getBytes(UTF_8);

    pool.hold();
    try {
      await(promote(namesakes(name)), cancellation);
      for (SourceFile file : writer.publish().files()) {
        if (declares(file.summary(), wanted)) {
          return;
        }
      }
      hunt(
          name,
          FEW,
          file ->
              writer.outcomeOf(file) instanceof Outcome.Parsed parsed
                  && declares(parsed.summary(), wanted),
          cancellation);
    } finally {
      pool.release();
    }
  }

  void awaitIdentifier(Path file, Need.Identifier need, Cancellation cancellation) {
    awaitFile(file, cancellation);
    if (awaitFew(cancellation)) {
      return;
    }
    CompletableFuture<Void> imports = promote(importedBy(file));
    String text = loader.text(file);
    String name = text == null ? "" : wordAt(text, Edits.offset(text, need.line(), need.column()));
    if (isSearchable(name, need.everyUse() ? 1 : SHORTEST_SEARCHED)) {
      CompletableFuture<Void> namesakes = promote(namesakes(name));
      int mostHits = need.everyUse() ? Integer.MAX_VALUE : FEW;
      hunt(name, mostHits, hit -> false, cancellation);
      await(namesakes, cancellation);
    }
    await(imports, cancellation);
  }

  /** Does not block. */
  void anticipateImports(Path path) {
    CompletableFuture.runAsync(
            () -> importedBy(path).forEach(each -> pool.promote(each, Priority.EDITED)), helpers)
        .exceptionally(Threads::report);
  }

  /** Goes by names alone, since a resolver knows only the files that are parsed. */
  private List<ReadTask> importedBy(Path path) {
    SourceFile file = writer.publish().file(path);
    Set<String> names = new HashSet<>();
    for (Import each : file == null ? List.<Import>of() : file.summary().imports().get()) {
      String[] parts =
          (each.specifier() + '/' + each.member()).toLowerCase(Locale.ROOT).split("[/.:\\\\]+");
      names.addAll(Arrays.asList(parts).subList(Math.max(0, parts.length - 2), parts.length));
    }
    return named(writer.unfinished(), names);
  }

  private void hunt(
      String word, int mostHits, Predicate<TrackedFile> suffices, Cancellation cancellation) {
    QueueSearch hunt = new QueueSearch(pool, word, mostHits, suffices);
    pool.hold();
    try {
      await(hunt.start(writer.unfinished(), loader.maxFileBytes, helpers), cancellation);
    } finally {
      hunt.stop();
      pool.release();
    }
  }

  private List<ReadTask> namesakes(String name) {
    return named(writer.unfinished(), Set.of(name.toLowerCase(Locale.ROOT)));
  }

  /** Tells whether nothing is left to steer. */
  private boolean awaitFew(Cancellation cancellation) {
    CompletableFuture<Void> idle = writer.whenIdle();
    if (!idle.isDone() && writer.unfinished().size() <= FEW) {
      await(
          idle.copy().completeOnTimeout(null, MOMENT_MILLIS, TimeUnit.MILLISECONDS), cancellation);
    }
    return idle.isDone();
  }

  private static List<ReadTask> named(List<ReadTask> waiting, Set<String> names) {
    List<ReadTask> found = new ArrayList<>();
    for (ReadTask task : waiting) {
      String path = task.file.path.toString();
      int start = path.lastIndexOf(File.separatorChar) + 1;
      String stem = path.substring(start, path.indexOf('.', start)).toLowerCase(Locale.ROOT);
      if (NAMED_BY_FOLDER.contains(stem) || path.endsWith(".go")) {
        int folder = path.lastIndexOf(File.separatorChar, start - 2) + 1;
        stem = path.substring(folder, Math.max(folder, start - 1)).toLowerCase(Locale.ROOT);
      }
      if (names.contains(stem) && found.size() < FEW) {
        found.add(task);
      }
    }
    return found;
  }

  private CompletableFuture<Void> promote(List<ReadTask> tasks) {
    CompletableFuture<?>[] all = new CompletableFuture<?>[tasks.size()];
    for (int i = 0; i < all.length; i++) {
      pool.promote(tasks.get(i), Priority.AWAITED);
      all[i] = tasks.get(i).done;
    }
    return CompletableFuture.allOf(all);
  }

  private static boolean isSearchable(String name, int shortest) {
    return name.length() >= shortest && name.length() <= LONGEST_SEARCHED;
  }

  private static boolean declares(FileSummary summary, byte[] name) {
    Symbols symbols = summary.symbols();
    Names names = symbols.names();
    for (int row = 0; row < symbols.count(); row++) {
      if (names.length(row) == name.length
          && Arrays.equals(names.bytes(), names.start(row), names.ends()[row], name, 0, name.length)
          && symbols.isSymbol(row)
          && !symbols.isMinor(row)) {
        return true;
      }
    }
    return false;
  }

  private static String wordAt(String text, int offset) {
    int start = offset;
    int end = offset;
    while (start > 0 && Character.isJavaIdentifierPart(text.charAt(start - 1))) {
      start--;
    }
    while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    return text.substring(start, end);
  }

  private static void await(CompletableFuture<?> future, Cancellation cancellation) {
    while (!future.isDone()) {
      cancellation.check();
      try {
        future.get(CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException | ExecutionException e) {
        // The loop's test tells which.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }
}
