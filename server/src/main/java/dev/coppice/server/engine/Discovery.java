package dev.coppice.server.engine;

import dev.coppice.server.cache.FactCache;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.ProjectFiles;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.pool.Priority;
import dev.coppice.server.workspace.Checkouts;
import dev.coppice.server.workspace.FolderWatcher;
import dev.coppice.server.workspace.Folders;
import dev.coppice.server.workspace.Stamp;
import dev.coppice.server.workspace.Walk;
import dev.coppice.server.workspace.Watcher;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Heap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@link IndexWriter} in step with the disk. Every event, from whatever source, only
 * names a path to look at again, so events may be lost in an overflow, doubled or out of order. Any
 * thread may call it; the looking is done on one thread, which owns the fields.
 */
final class Discovery {
  /** Up to this many changed files are awaited like edits; more are indexed in the background. */
  private static final int FEW_FILES = 200;

  /** After indexing this many files, memory is handed back. */
  private static final int MANY_FILES = 2000;

  /** How long after the walk of a large workspace its first questions are being answered. */
  private static final long FIRST_ANSWERS_MILLIS = 700;

  /** Further folders are polled. */
  private static final int MOST_WATCHES = 100_000;

  /** A file as the cache last saw it. */
  private record CachedFile(long identity, BiFunction<Path, Language, Outcome> outcome) {}

  private final IndexWriter writer;
  private final FactLoader loader;
  private final FactCache cache;

  private final ScheduledExecutorService thread = Threads.single("coppice-discovery");
  private final Retries retries = new Retries(thread, () -> noticed(workspace().roots()));

  private final Set<Path> folders = new HashSet<>();

  /** The stamps of the files that are no source, as in {@link Listing#others}. */
  private final Map<Path, Long> others = new HashMap<>();

  private final Set<Path> unreadable = new HashSet<>();
  private volatile Folders workspace = new Folders(List.of());
  private volatile CompletableFuture<Void> walked = CompletableFuture.completedFuture(null);
  private volatile @Nullable FolderWatcher watcher;
  private volatile boolean alwaysWatchesLooks;
  private final LookWatcher lookWatcher = new LookWatcher(this::noticedInLooks);
  private final GitWatcher gitWatcher = new GitWatcher(this::noticedInGit);
  private final Checkouts checkouts =
      new Checkouts(System.getenv(), () -> workspace.roots(), Threads::warn);

  private final Map<Path, Boolean> watchedInOrder = new HashMap<>();
  private List<Long> outerRules = List.of();

  /** Whether a scan failed, so that the next one must cover the whole workspace. */
  private boolean lastScanFailed;

  Discovery(IndexWriter writer, FactLoader loader, FactCache cache) {
    this.writer = writer;
    this.loader = loader;
    this.cache = cache;
    writer.whenFragmentsChange(this::lookAtFragments);
    writer.retryWith(retries);
    loader.onReadFault = retries::scanLater;
  }

  Folders workspace() {
    return workspace;
  }

  /** The real path under which a file is, or would be, indexed. */
  Path canonical(Path path) {
    return workspace.canonical(path);
  }

  /** Whether a walk would find a source file there. It looks on the caller's thread. */
  boolean findsSource(Path path) {
    return new Listing(workspace, checkouts, writer.fragments, List.of(path))
        .sources.containsKey(path);
  }

  /**
   * Completes when every file of the workspace folders is at least queued. In a large repository,
   * those that count only because git tracks them come just after.
   */
  CompletableFuture<Void> whenWalked() {
    return walked;
  }

  void setWorkspace(Folders next) {
    List<Path> added = new ArrayList<>(next.roots());
    added.removeAll(workspace.roots());
    Set<Path> affected = new HashSet<>(workspace.roots());
    affected.removeAll(next.roots());
    CompletableFuture<Void> done = new CompletableFuture<>();
    // The next query waits until removed folders are gone; added ones are indexed in the
    // background.
    writer.beginScan(affected.isEmpty() ? null : done);
    affected.addAll(added);
    workspace = next;
    walked = done;
    writer.edit(draft -> draft.roots(next.roots()));
    scan(
        done,
        () -> {
          CompletableFuture<Map<String, CachedFile>> cachedFiles =
              CompletableFuture.supplyAsync(
                  () -> cachedFiles(added), work -> Threads.daemon("coppice-cache-reader", work));
          List<TrackedFile> stale = List.of();
          checkouts.postponeLargeIndexes();
          try {
            Listing listing = new Listing(workspace, checkouts, writer.fragments, affected);
            stale = enter(listing, cachedFiles.join());
            schedule(stale, Priority.BACKGROUND);
            added.forEach(cache::touch);
            freeMemoryAfter(listing.sources.size());
          } finally {
            catchUpWithGit(stale.size());
          }
          return List.of();
        });
  }

  /**
   * Reading a large index of git's takes as long as the walk, and should not hold up the first
   * answers. So it comes after the walk, and later still if parsing will outlast it anyway.
   */
  private void catchUpWithGit(int filesToRead) {
    if (checkouts.stopPostponing()) {
      writer.beginScan(null);
      Threads.later(
          thread,
          filesToRead >= MANY_FILES ? FIRST_ANSWERS_MILLIS : 0,
          () -> {
            run(() -> lookAt(checkouts.catchUp()));
            writer.endScan();
          });
    }
  }

  /** Looks at paths that a front end has named. Later queries wait for it. */
  void changed(Collection<Path> paths) {
    List<Path> given = List.copyOf(paths);
    CompletableFuture<Void> done = new CompletableFuture<>();
    writer.beginScan(done);
    scan(
        done,
        () -> {
          Set<Path> named = new HashSet<>();
          for (Path path : given) {
            named.add(workspace.canonical(path));
            Path parent = path.getParent();
            if (parent != null) { // It may be a link now, in the place of a file or a folder.
              named.add(workspace.canonical(parent).resolve(path.getFileName()));
            }
          }
          return lookAt(named);
        });
  }

  /**
   * Completes once every change that was made before this call has been looked at. It asks the
   * watchers where they can vouch for that, and else compares all with the disk.
   */
  CompletableFuture<Void> catchUp(boolean watches) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    thread.execute(
        () -> {
          boolean flushed = watches && flushWatchers();
          writer.beginScan(done);
          // What the watchers have reported is ahead of this in the queue.
          scan(done, () -> flushed ? lookAtRules() : lookAt(workspace.roots()));
        });
    return done;
  }

  private boolean flushWatchers() {
    Threads.runReporting(() -> setWatching(true));
    FolderWatcher current = watcher;
    if (current == null
        || !workspace.roots().stream()
            .allMatch(root -> watchedInOrder.computeIfAbsent(root, Watcher::isInOrder))) {
      return false;
    }
    updateLookWatches();
    CompletableFuture<Boolean> looks = lookWatcher.flush();
    return current.flush().join() && looks.join();
  }

  /** Looks at all again if git's files, or the ignore files above the workspace, have changed. */
  private List<CompletableFuture<Void>> lookAtRules() {
    List<Long> before = outerRules;
    outerRules = Walk.stampsOfRulesAbove(workspace.roots());
    boolean same = outerRules.equals(before) && !outerRules.contains(Stamp.UNSETTLED);
    return !same || lastScanFailed || checkouts.refresh() ? lookAt(workspace.roots()) : List.of();
  }

  /** Looks again at the files whose names includes have begun or ceased to ask for. */
  private void lookAtFragments() {
    CompletableFuture<Void> done = new CompletableFuture<>();
    writer.beginScan(done);
    scan(
        done,
        () -> {
          Set<String> names = writer.fragments.takeChangedNames();
          List<Path> paths = new ArrayList<>(others.keySet());
          writer
              .files(file -> file.language == Language.HEADER)
              .forEach(file -> paths.add(file.path));
          paths.removeIf(path -> !names.contains(String.valueOf(path.getFileName())));
          return paths.isEmpty() ? List.of() : lookAt(paths);
        });
  }

  /** Starts or stops the watcher after a delay. */
  void watch(BooleanSupplier wanted, long delayMillis) {
    Threads.later(thread, delayMillis, () -> setWatching(wanted.getAsBoolean()));
  }

  /** Extends the watches to what resolvers have looked at. To be called after a query. */
  void watchLooks() {
    if (watcher != null || alwaysWatchesLooks) {
      Threads.later(thread, 0, this::updateLookWatches);
    }
  }

  void alwaysWatchLooks() {
    alwaysWatchesLooks = true;
    Threads.after(writer.whenIdle(), () -> Threads.later(thread, 0, this::updateGitWatches));
  }

  void close() {
    alwaysWatchesLooks = false;
    thread.execute(() -> setWatching(false));
    thread.execute(lookWatcher::stop);
    thread.execute(gitWatcher::stop);
    thread.shutdown();
  }

  private interface Scan {
    /** Returns the tasks that belong to it. */
    List<CompletableFuture<Void>> run();
  }

  private void scan(CompletableFuture<Void> done, Scan scan) {
    thread.execute(
        () -> {
          List<CompletableFuture<Void>> tasks = run(scan);
          writer.endScan();
          Threads.after(
              CompletableFuture.allOf(tasks.toArray(new CompletableFuture<?>[0])),
              () -> done.complete(null));
        });
  }

  /** What a failed scan missed is unknown, so every workspace folder then counts as a gap. */
  private List<CompletableFuture<Void>> run(Scan scan) {
    try {
      return scan.run();
    } catch (RuntimeException | Error e) {
      Threads.report(e);
      lastScanFailed = true;
      retries.scanLater();
      for (Path root : workspace.roots()) {
        unreadable.add(root);
        writer.setUnreadable(root, "the search for its files failed: " + e);
      }
      return List.of();
    }
  }

  private void setWatching(boolean on) {
    if (on && watcher == null) {
      watcher = FolderWatcher.ofTrees(MOST_WATCHES, this::noticed);
      updateWatches();
    } else if (!on && watcher != null) {
      watcher.close();
      watcher = null;
      lookWatcher.stop();
      gitWatcher.stop();
      updateGitWatches();
    }
  }

  /** Most of what a watcher reports changes nothing, so the engine stays idle while it checks. */
  private void noticed(Collection<Path> paths) {
    thread.execute(
        () -> {
          run(() -> lookAt(paths));
          writer.endBatch();
        });
  }

  private void noticedInGit() {
    Threads.later(
        thread,
        0,
        () -> {
          run(() -> checkouts.refresh() ? lookAt(workspace.roots()) : List.of());
          writer.endBatch();
          updateGitWatches();
        });
  }

  private void noticedInLooks(Collection<Path> paths) {
    Threads.later(
        thread,
        0,
        () -> {
          if (writer.published().disk().changedAt(paths)) {
            writer.edit(Snapshot.Editor::renewLayout);
            writer.endBatch();
          }
          lookWatcher.invalidate(); // A folder that was replaced by its like needs a new watch.
        });
  }

  private List<CompletableFuture<Void>> lookAt(Collection<Path> paths) {
    boolean coversAll = checkouts.refresh() || lastScanFailed;
    List<Path> scope = new ArrayList<>(coversAll ? workspace.roots() : List.of());
    lastScanFailed = false;
    paths.forEach(path -> scope.add(checkouts.scopeOf(path)));
    List<TrackedFile> stale =
        enter(new Listing(workspace, checkouts, writer.fragments, scope), Map.of());
    if (stale.size() <= FEW_FILES) {
      return schedule(stale, Priority.EDITED);
    }
    schedule(stale, Priority.BACKGROUND);
    freeMemoryAfter(stale.size());
    return List.of();
  }

  /**
   * Only a full collection hands memory back. It is delayed, so that no CLI command pays for it.
   */
  private void freeMemoryAfter(int fileCount) {
    if (fileCount >= MANY_FILES) {
      Threads.after(writer.whenIdle(), () -> Threads.later(thread, 1000, Heap::collect));
    }
  }

  private List<CompletableFuture<Void>> schedule(List<TrackedFile> stale, Priority priority) {
    List<CompletableFuture<Void>> tasks = new ArrayList<>();
    if (!stale.isEmpty()) {
      writer.beginScan(null); // The writer must not fall idle between two of them.
      try {
        stale.forEach(file -> tasks.add(writer.schedule(file, priority).done));
      } finally {
        writer.endScan();
      }
    }
    return tasks;
  }

  private Map<String, CachedFile> cachedFiles(List<Path> roots) {
    Map<String, CachedFile> cachedFiles = new HashMap<>();
    for (Path root : loader.asksCache ? roots : List.<Path>of()) {
      cache.forEachFile(
          root,
          (name, identity, key, head) -> {
            BiFunction<Path, Language, Outcome> outcome = loader.unpack(key, head);
            if (outcome != null) {
              cachedFiles.put(name, new CachedFile(identity, outcome));
            }
          });
    }
    return cachedFiles;
  }

  /** Replaces all that is known within the listing's scope, and returns the files to be read. */
  private List<TrackedFile> enter(Listing listing, Map<String, CachedFile> cachedFiles) {
    if (listing.metPassingFault) {
      retries.scanLater();
    }
    boolean foldersWent = dropMissing(listing);
    folders.addAll(listing.folders);
    List<TrackedFile> stale = new ArrayList<>();
    listing.sources.forEach(
        (path, source) -> {
          Stamp stamp = source.stamp();
          CachedFile known = cachedFiles.isEmpty() ? null : cachedFiles.remove(path.toString());
          Outcome cached =
              known != null
                      && stamp.vouchesFor(known.identity())
                      && stamp.size() <= loader.maxFileBytes
                  ? known.outcome().apply(path, source.language())
                  : null;
          TrackedFile file = writer.found(path, source.language(), stamp, cached);
          if (file != null) {
            stale.add(file);
          }
        });
    cachedFiles.keySet().forEach(cache::removeFile);
    listing.others.forEach(this::enterOther);
    unreadable.addAll(listing.unreadable.keySet());
    listing.unreadable.forEach(writer::setUnreadable);
    Disk disk = writer.published().disk();
    if (workspace.roots().stream().anyMatch(listing::covers)
        ? disk.changedAnywhere()
        : disk.changedAt(listing.scope)) {
      writer.edit(Snapshot.Editor::renewLayout);
    }
    if (foldersWent || !listing.unreadable.isEmpty() || !listing.folders.isEmpty()) {
      updateWatches();
    }
    return stale;
  }

  private void enterOther(Path path, long identity) {
    Long before = others.put(path, identity);
    if (before == null) {
      writer.edit(draft -> draft.otherFile(path, true));
    }
    if (ProjectFiles.isProjectFile(path.getFileName().toString())
        && (before == null || before != identity || identity == Stamp.UNSETTLED)) {
      writer.edit(draft -> draft.putProjectFile(path));
    }
  }

  /** Only a change to a folder costs a pass over all that is known. */
  private boolean dropMissing(Listing listing) {
    Set<Path> suspects = new HashSet<>(listing.scope);
    List<Path> goneFolders = new ArrayList<>();
    if (listing.scope.stream().anyMatch(folders::contains)
        || workspace.roots().stream().anyMatch(listing::covers)) {
      suspects.addAll(others.keySet());
      suspects.addAll(unreadable);
      writer.files(file -> file.listed).forEach(file -> suspects.add(file.path));
      for (Path folder : folders) {
        if (!listing.folders.contains(folder) && listing.covers(folder)) {
          goneFolders.add(folder);
        }
      }
    }
    for (Path path : suspects) {
      boolean isSource = listing.sources.containsKey(path);
      boolean isOther = listing.others.containsKey(path);
      if (!isSource && !isOther && !listing.covers(path)) {
        continue;
      }
      if (!isOther && others.remove(path) != null) {
        // One that has become source may be indexed already, from its buffer.
        writer.edit(draft -> (isSource ? draft : draft.remove(path)).otherFile(path, false));
      }
      if (!isSource) {
        writer.notFound(path);
      }
      if (unreadable.remove(path)) {
        writer.setUnreadable(path, null);
      }
    }
    goneFolders.forEach(folders::remove);
    return !goneFolders.isEmpty();
  }

  private void updateWatches() {
    if (watcher != null) {
      Set<Path> watched = new HashSet<>(folders);
      // One that is gone gets polled, and so is noticed when it is back.
      watched.addAll(workspace.roots());
      List<Path> added = watcher.watchOnly(watched);
      if (!added.isEmpty()) {
        noticed(added);
      }
      lookWatcher.invalidate();
      updateLookWatches();
    }
    updateGitWatches();
  }

  private void updateGitWatches() {
    if (watcher != null || alwaysWatchesLooks) {
      gitWatcher.follow(checkouts.watchedFolders());
    }
  }

  private void updateLookWatches() {
    if (watcher != null || alwaysWatchesLooks) {
      lookWatcher.follow(
          writer.published().disk(),
          folder -> folders.contains(folder) || folders.contains(workspace.canonical(folder)));
    }
  }
}
