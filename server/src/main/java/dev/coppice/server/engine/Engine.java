package dev.coppice.server.engine;

import dev.coppice.server.cache.CacheFolder;
import dev.coppice.server.cache.FactCache;
import dev.coppice.server.index.Host;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.install.Installation;
import dev.coppice.server.pool.Patience;
import dev.coppice.server.pool.Priority;
import dev.coppice.server.pool.WorkerPool;
import dev.coppice.server.workspace.Edits;
import dev.coppice.server.workspace.Folders;
import dev.coppice.server.workspace.Watcher;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Heap;
import dev.coppice.worker.wire.WorkerFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's live index, in an editor's terms. No method waits for indexing. Thread-safe; edits
 * and queries take effect in the order of their calls.
 */
public final class Engine implements AutoCloseable {
  /** Setting up watches costs a second walk, which should not hold up the first answers. */
  private static final long WATCH_AFTER_IDLE_MILLIS = 200;

  private static final long WATCH_AT_LATEST_MILLIS = 20_000;

  private final WorkerPool pool;
  private final FactCache cache;

  private final Notifier notifier = new Notifier();
  private final FactLoader loader;
  private final IndexWriter writer;
  private final Discovery discovery;
  private final Queries queries;

  private volatile Settings settings;
  private volatile List<LibraryStatus> libraryStatuses = List.of();

  // Guarded by this.
  private final OpenFiles openFiles;

  /** The workspace folders as the front end names them, which may be by a link that is gone. */
  private final List<Path> givenFolders = new ArrayList<>();

  private Engine(Settings settings, CacheFolder cacheFolder, List<String> workerCommand) {
    this.settings = settings;
    String fingerprint = Installation.version() + ' ' + Installation.fingerprint();
    pool = new WorkerPool(workerCommand, settings.jobs(), Patience.DEFAULT);
    cache = new FactCache(cacheFolder, fingerprint, FactCache.DEFAULT_BUDGET, Threads::warn);
    if (cache.startedEmpty()) {
      pool.prestart(2); // More are started once the walk shows that there is work for them.
    }
    loader = new FactLoader(pool, cache, fingerprint, () -> host(cacheFolder));
    loader.maxFileBytes = settings.maxFileBytes();
    writer = new IndexWriter(pool, loader, notifier);
    loader.onOutdated = writer::readAgain;
    discovery = new Discovery(writer, loader, cache);
    openFiles = new OpenFiles(writer, loader, discovery);
    queries = new Queries(writer, loader, pool, discovery, this::afterQuery);
  }

  private static Host host(CacheFolder cache) {
    Path home =
        Path.of(Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")))
            .toAbsolutePath();
    return new Host(
        System.getenv(),
        Objects.requireNonNull(home.getRoot()),
        home,
        WorkerFiles.isBundle() ? null : Path.of(System.getProperty("java.home")),
        WorkerFiles.bundledLibraries(),
        cache.libraries());
  }

  /** Returns at once, with indexing under way. */
  public static Engine start(List<Path> folders, Settings settings) {
    return start(folders, settings, CacheFolder.ofUser());
  }

  public static Engine start(List<Path> folders, Settings settings, CacheFolder cache) {
    return start(folders, settings, cache, Installation.workerCommand());
  }

  static Engine start(
      List<Path> folders, Settings settings, CacheFolder cache, List<String> workerCommand) {
    Engine engine = new Engine(settings, cache, workerCommand);
    engine.changeFolders(folders, List.of());
    if (settings.watch()) {
      engine.startWatching();
    }
    return engine;
  }

  public Settings settings() {
    return settings;
  }

  public synchronized void configure(Settings next) {
    Settings before = settings;
    settings = next;
    pool.resize(next.jobs());
    loader.maxFileBytes = next.maxFileBytes();
    if (next.maxFileBytes() != before.maxFileBytes()) {
      long lower = Math.min(next.maxFileBytes(), before.maxFileBytes());
      for (TrackedFile file :
          writer.files(each -> each.size > lower || loader.buffers.containsKey(each.path))) {
        writer.schedule(file, Priority.BACKGROUND);
      }
    }
    if (next.watch() && !before.watch()) {
      startWatching();
    } else if (!next.watch() && before.watch()) {
      discovery.watch(() -> settings.watch(), 0);
    }
  }

  public synchronized void changeFolders(List<Path> added, List<Path> removed) {
    for (Path folder : removed) {
      if (!givenFolders.remove(folder)) {
        givenFolders.removeIf(each -> canonical(each).equals(canonical(folder)));
      }
    }
    added.stream().filter(each -> !givenFolders.contains(each)).forEach(givenFolders::add);
    discovery.setWorkspace(new Folders(givenFolders));
  }

  /** Reads every file again, whatever its stamp says. */
  public synchronized void reindex() {
    writer.beginScan(null);
    writer.files(file -> true).forEach(file -> writer.schedule(file, Priority.BACKGROUND));
    writer.edit(Snapshot.Editor::renewLayout);
    changed(discovery.workspace().roots());
    writer.endScan();
  }

  /** The real path under which a file is, or would be, indexed. All methods apply it themselves. */
  public Path canonical(Path path) {
    return discovery.canonical(path);
  }

  /** From now on this text counts, not the disk; also for a file that the walk passes over. */
  public synchronized void open(Path file, String text) {
    open(file, text, null, null);
  }

  /**
   * Opens a file whose text has an editor's version.
   *
   * @param language what the editor takes it for, which counts if its name tells nothing
   */
  public synchronized void open(
      Path file, String text, @Nullable Integer version, @Nullable Language language) {
    Path path = openFiles.open(file, text, version, language);
    if (path != null) {
      pool.prestart(1);
      queries.prepareFor(path);
    }
  }

  /** Null if the file is not open. */
  public @Nullable String openText(Path file) {
    return loader.buffers.get(canonical(file));
  }

  /**
   * Changes an open file. No query sees only some of the changes.
   *
   * @param version the editor's number for the resulting text, or null if that is not known
   */
  public synchronized void change(
      Path file, List<Edits.Change> changes, @Nullable Integer version) {
    openFiles.change(file, changes, version);
  }

  /**
   * The editor's version of an open file's text; null if it is not open, or that is not known. A
   * query that is asked after this call sees that version or a later one.
   */
  public synchronized @Nullable Integer version(Path file) {
    return openFiles.version(file);
  }

  public synchronized void save(Path file) {
    openFiles.save(file);
  }

  public synchronized void close(Path file) {
    openFiles.close(file);
  }

  /** Says that files or folders were created, changed or deleted on disk. */
  public void changed(Collection<Path> paths) {
    discovery.changed(paths);
  }

  /** Compares the whole workspace with the disk, and completes when the index is up to date. */
  public CompletableFuture<Status> refresh() {
    changed(discovery.workspace().roots());
    return whenIdle();
  }

  /**
   * Completes when every later query sees all that was written before this call. Where the engine
   * {@linkplain #canCatchUpByWatching watches}, that costs only what has changed.
   */
  public CompletableFuture<Void> catchUp() {
    return discovery.catchUp(settings.watch());
  }

  /** Waits for what its own watchers have yet to report, as an edit must not rest on old text. */
  public void awaitWatchers() {
    if (settings.watch()) {
      catchUp().join();
    }
  }

  /** Whether watching these folders would spare {@link #catchUp} its walk. */
  public static boolean canCatchUpByWatching(List<Path> folders) {
    return folders.stream().allMatch(Watcher::isInOrder);
  }

  public Status status() {
    CompletableFuture<String> greeting = pool.greeting();
    boolean greeted = greeting.isDone() && !greeting.isCompletedExceptionally();
    return writer.status(greeted ? greeting.join() : Installation.expectedParser());
  }

  /** Completes once discovery is done, nothing is under way, and every result can be queried. */
  public CompletableFuture<Status> whenIdle() {
    return queries.whenIdle(this::status);
  }

  /** What queries have so far found and missed of the workspace's libraries. */
  public List<LibraryStatus> libraryStatuses() {
    return libraryStatuses;
  }

  /**
   * Watches what was seen outside the walk, such as installed packages, whoever watches the rest.
   */
  public void watchLibraries() {
    discovery.alwaysWatchLooks();
  }

  /** Calls a listener after each new snapshot or change of status. It must not block. */
  public void onChange(Runnable listener) {
    notifier.add(listener);
  }

  /** The latest snapshot. Unlike a query's, it may lack the last edits and any unfinished batch. */
  public Snapshot snapshot() {
    return writer.published();
  }

  /** Runs a query on another thread. Cancelling the very future that is returned cancels it. */
  public <T> CompletableFuture<T> query(Need need, Query<T> query) {
    return queries.ask(need, query);
  }

  /** Cancels all queries, ends the workers and stores what the cache has queued. */
  @Override
  public void close() {
    queries.close();
    notifier.close();
    discovery.close();
    pool.close();
    cache.close();
  }

  void flushCache() throws InterruptedException {
    cache.flush();
  }

  List<Long> workerPids() {
    return pool.workerPids();
  }

  private void afterQuery() {
    discovery.watchLooks();
    List<LibraryStatus> now = writer.published().environment().statuses();
    if (!now.equals(libraryStatuses)) {
      libraryStatuses = now;
      notifier.soon();
    }
    Heap.trim();
  }

  private void startWatching() {
    discovery.watch(() -> settings.watch(), WATCH_AT_LATEST_MILLIS);
    Threads.after(
        writer.whenIdle(), () -> discovery.watch(() -> settings.watch(), WATCH_AFTER_IDLE_MILLIS));
  }
}
