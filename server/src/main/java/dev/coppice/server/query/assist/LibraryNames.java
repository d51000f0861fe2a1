package dev.coppice.server.query.assist;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * What a project can import from its libraries. The first listing reads them all, which may take
 * seconds, so it runs on a thread of its own, and is kept until what is installed changes.
 */
final class LibraryNames {
  private static final int MOST_PROJECTS = 8;

  private record Kept(Cache<Object, LibraryNames> byKey) {}

  private final long started = System.nanoTime();
  private final int fileCount;

  /** By their first letter, in lower case. */
  private final CompletableFuture<Map<Character, List<Importable>>> names =
      new CompletableFuture<>();

  private LibraryNames(Snapshot snapshot, SourceFile from) {
    fileCount = snapshot.fileCount();
    Runnable list =
        () -> {
          try {
            Binder binder = Languages.binder(snapshot, new Budget(Cancellation.NEVER));
            names.complete(
                Languages.imports(binder, from.language()).libraryNames(from).stream()
                    .filter(each -> !each.name().isEmpty())
                    .collect(Collectors.groupingBy(each -> initial(each.name()))));
          } finally {
            names.complete(Map.of()); // A failure is logged, and must not end all completion.
          }
        };
    Thread thread = new Thread(null, list, "library-names", Budget.STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
  }

  /** The names that start as a word does. None if their listing has outlasted the patience. */
  static List<Importable> like(
      String word, Snapshot snapshot, ImportRules rules, SourceFile from, Duration patience) {
    Object key = rules.libraryKey(from);
    if (key == null) {
      return List.of();
    }
    LibraryNames listing =
        snapshot
            .environment()
            .memo()
            .get(
                Kept.class,
                () ->
                    new Kept(
                        CacheBuilder.newBuilder()
                            .concurrencyLevel(1)
                            .maximumSize(MOST_PROJECTS)
                            .build()))
            .byKey
            .asMap()
            .compute(
                key,
                (unused, known) ->
                    known == null || known.isOutgrown(snapshot)
                        ? new LibraryNames(snapshot, from)
                        : known);
    CompletableFuture<Map<Character, List<Importable>>> names = listing.names;
    if (!names.isDone()) {
      long left = listing.started + patience.toNanos() - System.nanoTime();
      names =
          left <= 0
              ? CompletableFuture.completedFuture(Map.of())
              : names.copy().completeOnTimeout(Map.of(), left, TimeUnit.NANOSECONDS);
    }
    return names.join().getOrDefault(initial(word), List.of());
  }

  /** What the workspace imports decides what is listed, and an unfinished index shows little. */
  private boolean isOutgrown(Snapshot snapshot) {
    return names.isDone() && snapshot.fileCount() > fileCount + fileCount / 4;
  }

  private static char initial(String name) {
    return Character.toLowerCase(name.charAt(0));
  }
}
