package dev.coppice.server.query.navigation;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;

/**
 * Binds across many files on all cores. Each batch has a binder of its own, so that the facts of
 * files already scanned can be dropped.
 */
public final class Scans {
  private static final int SMALLEST_BATCH = 8;
  private static final int LARGEST_BATCH = 96;

  private static final int THREAD_COUNT = Runtime.getRuntime().availableProcessors();
  private static final Executor THREADS =
      Executors.newFixedThreadPool(
          THREAD_COUNT,
          task -> {
            Thread thread = new Thread(null, task, "scan", Budget.STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });

  private Scans() {}

  /** What {@code scan} finds in each file, in the files' order. */
  public static <T> List<T> over(
      Binder asker, List<SourceFile> files, BiFunction<Binder, Unit, List<T>> scan) {
    if (files.size() <= SMALLEST_BATCH) {
      return batch(asker, files, scan);
    }
    int size = Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, files.size() / THREAD_COUNT + 1));
    List<CompletableFuture<List<T>>> batches = new ArrayList<>();
    for (List<SourceFile> some : Lists.partition(files, size)) {
      batches.add(CompletableFuture.supplyAsync(() -> batch(asker, some, scan), THREADS));
    }
    List<T> found = new ArrayList<>();
    try {
      batches.forEach(each -> found.addAll(each.join()));
    } catch (CompletionException e) {
      batches.forEach(each -> each.cancel(false));
      Throwables.throwIfUnchecked(e.getCause() == null ? e : e.getCause());
      throw e;
    }
    return found;
  }

  private static <T> List<T> batch(
      Binder asker, List<SourceFile> files, BiFunction<Binder, Unit, List<T>> scan) {
    Binder binder = Languages.binder(asker.snapshot(), asker.budget().fork());
    List<T> found = new ArrayList<>();
    for (SourceFile file : files) {
      binder.budget().check();
      found.addAll(scan.apply(binder, binder.unit(file)));
    }
    return found;
  }
}
