package dev.coppice.server.engine;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.pool.Priority;
import dev.coppice.server.pool.WorkerPool;
import dev.coppice.server.workspace.Stamp;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Heap;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one writer: which source files there are, what is indexed for each, and what is under way.
 * Its monitor covers only bookkeeping; reading, hashing and decoding run on the pool's threads, so
 * that they scale with the workers. Changes gather in a draft, which becomes a snapshot when an
 * edit is through, when all work is, or when a query asks.
 */
final class IndexWriter {
  private final WorkerPool pool;
  private final FactLoader loader;
  private final Notifier notifier;

  private final Map<Path, TrackedFile> files = new HashMap<>();
  private final Map<Path, String> leftOut = new TreeMap<>();
  private final Set<ReadTask> unfinished = new LinkedHashSet<>();

  /** The tasks and scans that every later query must wait for. */
  private final PendingFutures edits = new PendingFutures();

  final Fragments fragments = new Fragments();
  private volatile Runnable fragmentsChanged = () -> {};

  private volatile BiConsumer<Integer, Runnable> retryLater = (earlierTries, retry) -> {};

  private volatile Snapshot snapshot;
  private Snapshot.@Nullable Editor draft;
  private CompletableFuture<Void> idle = CompletableFuture.completedFuture(null);
  private int scans;
  private int editTasks;
  private long generations;
  private int fileCount;
  private int symbolCount;

  IndexWriter(WorkerPool pool, FactLoader loader, Notifier notifier) {
    this.pool = pool;
    this.loader = loader;
    this.notifier = notifier;
    snapshot = Snapshot.empty(loader);
  }

  /**
   * The listener runs under the writer's monitor, so a scan that it begins keeps the engine busy.
   */
  void whenFragmentsChange(Runnable listener) {
    fragmentsChanged = listener;
  }

  void retryWith(Retries retries) {
    retryLater = retries::later;
  }

  Snapshot published() {
    return snapshot;
  }

  synchronized Snapshot publish() {
    if (draft != null) {
      snapshot = draft.build();
      draft = null;
      notifier.now();
    }
    return snapshot;
  }

  synchronized Status status(String parser) {
    List<Status.Failure> failed = new ArrayList<>();
    leftOut.forEach((path, reason) -> failed.add(new Status.Failure(path, reason)));
    return new Status(fileCount, symbolCount, unfinished.size() + scans, failed, parser);
  }

  synchronized CompletableFuture<Void> whenIdle() {
    return idle;
  }

  synchronized CompletableFuture<Void> whenEditsAreIn() {
    return edits.whenAllDone();
  }

  /** Whether more is under way than the edits that every query waits for. */
  synchronized boolean isIndexing() {
    return scans > 0 || unfinished.size() > editTasks;
  }

  synchronized List<ReadTask> unfinished() {
    return new ArrayList<>(unfinished);
  }

  synchronized @Nullable ReadTask taskOf(Path path) {
    TrackedFile file = files.get(path);
    return file == null ? null : file.task;
  }

  synchronized @Nullable Outcome outcomeOf(TrackedFile file) {
    return file.outcome;
  }

  /** Changes what the snapshot holds besides source files. */
  synchronized void edit(Consumer<Snapshot.Editor> change) {
    change.accept(draft());
  }

  /**
   * Keeps the engine busy until {@link #endScan}. Later queries wait for {@code edit}, if given.
   */
  synchronized void beginScan(@Nullable CompletableFuture<Void> edit) {
    becomeBusy();
    scans++;
    if (edit != null) {
      edits.add(edit);
      Threads.after(edit, () -> edits.remove(edit));
    }
  }

  synchronized void endScan() {
    scans--;
    settle(false);
  }

  /** Sets a file's open text, or closes it with null. With no language, it keeps what it has. */
  synchronized void setBuffer(Path path, @Nullable Language language, @Nullable String text) {
    if (text == null) {
      loader.buffers.remove(path);
    } else {
      loader.buffers.put(path, text);
    }
    TrackedFile file = language == null ? files.get(path) : track(path, language);
    if (file != null) {
      if (text == null && !file.listed) {
        forget(file);
        settle(true);
      } else {
        schedule(file, Priority.EDITED);
      }
    }
  }

  /** Reads a file again at once, and tells whether it is one that the walk has found. */
  synchronized boolean saved(Path path) {
    TrackedFile file = files.get(path);
    if (file != null && file.listed) {
      schedule(file, Priority.EDITED);
    }
    return file != null && file.listed;
  }

  /**
   * Reads a file again if these are the facts that it is indexed with: a change went unreported.
   */
  synchronized void readAgain(FactLoader.Body body) {
    TrackedFile file = files.get(body.path);
    if (file != null
        && file.task == null
        && file.outcome instanceof Outcome.Parsed parsed
        && parsed.body() == body) {
      schedule(file, Priority.EDITED);
    }
  }

  /** Enters a file that the walk found, and returns it if it has to be read. */
  synchronized @Nullable TrackedFile found(
      Path path, Language language, Stamp stamp, @Nullable Outcome cached) {
    TrackedFile open = loader.buffers.containsKey(path) ? files.get(path) : null;
    TrackedFile file = open != null ? open : track(path, language);
    file.listed = true;
    file.size = stamp.size();
    boolean willBeRead = file.task != null && file.task.generation == 0;
    boolean isCurrent = file.task == null && stamp.vouchesFor(file.identity);
    if (willBeRead || isCurrent || open != null) {
      return null;
    }
    if (cached == null || file.task != null || loader.buffers.containsKey(path)) {
      return file;
    }
    file.identity = stamp.identity();
    setOutcome(file, cached);
    return null;
  }

  /** Takes note that the walk no longer finds a file. */
  synchronized void notFound(Path path) {
    TrackedFile file = files.get(path);
    if (file != null) {
      file.listed = false;
      if (!loader.buffers.containsKey(path)) {
        forget(file);
      }
    }
  }

  synchronized List<TrackedFile> files(Predicate<TrackedFile> test) {
    List<TrackedFile> matching = new ArrayList<>();
    for (TrackedFile file : files.values()) {
      if (test.test(file)) {
        matching.add(file);
      }
    }
    return matching;
  }

  synchronized ReadTask schedule(TrackedFile file, Priority priority) {
    ReadTask queued = file.task;
    boolean isQueued = queued != null && queued.generation == 0;
    ReadTask task = queued != null && isQueued ? queued : new ReadTask(file);
    if (priority != Priority.BACKGROUND && edits.add(task.done)) {
      editTasks++;
    }
    if (isQueued) {
      pool.promote(task, priority);
    } else {
      becomeBusy();
      file.task = task;
      unfinished.add(task);
      Threads.withResult(
          pool.submit(task, priority, () -> request(task)).reply(),
          (frame, failure) -> replied(task, frame, failure));
    }
    return task;
  }

  private byte @Nullable [] request(ReadTask task) {
    byte[] content = start(task) ? loader.read(task) : null;
    return content == null || isIndexed(task) ? null : loader.request(task, content);
  }

  private synchronized boolean start(ReadTask task) {
    task.generation = ++generations;
    task.buffer = loader.buffers.get(task.file.path);
    return files.get(task.file.path) == task.file;
  }

  private synchronized boolean isIndexed(ReadTask task) {
    Outcome indexed = task.file.outcome;
    if (indexed != null && task.key != null && Objects.equals(task.key, indexed.key())) {
      task.outcome = indexed;
    }
    return task.outcome != null;
  }

  private void replied(ReadTask task, byte @Nullable [] frame, @Nullable Throwable failure) {
    Outcome outcome = task.outcome;
    try {
      if (failure != null) {
        outcome = loader.failed(task, failure);
      } else if (frame != null && frame.length > 0) {
        outcome = loader.replied(task, frame);
      }
      if (outcome != null) {
        loader.remember(task, outcome);
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      outcome = loader.failed(task, e);
    }
    boolean isGone =
        failure == null
            && outcome instanceof Outcome.LeftOut
            && task.buffer == null
            && Files.notExists(task.file.path, LinkOption.NOFOLLOW_LINKS);
    finish(task, outcome, isGone);
    task.done.complete(null);
    Heap.trimLate();
  }

  private synchronized void finish(ReadTask task, @Nullable Outcome outcome, boolean isGone) {
    TrackedFile file = task.file;
    if (task.generation == 0) {
      task.generation = ++generations; // It failed before its turn.
    }
    if (files.get(file.path) == file && task.generation > file.generation) {
      file.generation = task.generation;
      file.identity = task.identity;
      setOutcome(file, isGone ? null : outcome);
      if (outcome instanceof Outcome.LeftOut failure && failure.passing()) {
        retryLater.accept(file.faults++, () -> retry(file, failure));
      } else {
        file.faults = 0;
      }
    }
    if (file.task == task) {
      file.task = null;
    }
    unfinished.remove(task);
    boolean wasEdit = edits.remove(task.done);
    editTasks -= wasEdit ? 1 : 0;
    settle(wasEdit && editTasks == 0);
  }

  private synchronized void retry(TrackedFile file, Outcome failure) {
    if (file.outcome == failure && file.task == null) {
      schedule(file, Priority.BACKGROUND);
    }
  }

  private void setOutcome(TrackedFile file, @Nullable Outcome outcome) {
    if (file.outcome == outcome) {
      return;
    }
    if (file.outcome instanceof Outcome.Parsed old) {
      fileCount--;
      symbolCount -= old.summary().symbolCount();
      if (!(outcome instanceof Outcome.Parsed)) {
        draft().remove(file.path);
      }
    } else if (file.outcome != null) {
      setLeftOut(file.path, null);
    }
    file.outcome = outcome;
    if (outcome instanceof Outcome.Parsed parsed) {
      fileCount++;
      symbolCount += parsed.summary().symbolCount();
      draft().put(file.path, file.language, parsed.summary(), parsed.body());
    } else if (outcome instanceof Outcome.LeftOut refusal) {
      setLeftOut(file.path, refusal.reason());
    }
    if (file.language.has(Feature.HEADERS)
        && fragments.update(
            file.path, outcome instanceof Outcome.Parsed parsed ? parsed.summary() : null)) {
      fragmentsChanged.run();
    }
  }

  /** Lists something that the walk could not read, or takes it off the list with null. */
  synchronized void setUnreadable(Path path, @Nullable String reason) {
    setLeftOut(path, reason);
    notifier.soon();
  }

  private void setLeftOut(Path path, @Nullable String reason) {
    if (!Objects.equals(
        reason, reason == null ? leftOut.remove(path) : leftOut.put(path, reason))) {
      draft().gap(path, reason);
    }
  }

  /** Publishes changes that were made outside a scan, unless other work is under way. */
  synchronized void endBatch() {
    if (draft != null) {
      settle(false);
    }
  }

  /**
   * A file starts afresh when its first line names another language, or its name has another case:
   * on Windows that is an equal path.
   */
  private TrackedFile track(Path path, Language language) {
    TrackedFile former = files.get(path);
    if (former != null
        && former.language == language
        && former.path.toString().equals(path.toString())) {
      return former;
    }
    TrackedFile file = new TrackedFile(path, language);
    if (former != null) {
      file.listed = former.listed;
      forget(former);
    }
    files.put(path, file);
    return file;
  }

  private void forget(TrackedFile file) {
    setOutcome(file, null);
    files.remove(file.path);
  }

  private Snapshot.Editor draft() {
    if (draft == null) {
      draft = snapshot.edit();
    }
    return draft;
  }

  private void becomeBusy() {
    if (unfinished.isEmpty() && scans == 0) {
      idle = new CompletableFuture<>();
      notifier.soon();
    }
  }

  /** Publishes the draft if all work, or all edits, are done; and tells the listeners. */
  private void settle(boolean editsAreIn) {
    boolean isIdle = unfinished.isEmpty() && scans == 0;
    if (isIdle || editsAreIn) {
      publish();
    }
    if (isIdle) {
      loader.asksCache = true;
      idle.complete(null); // All that is chained onto it runs on other threads.
      notifier.now();
    } else {
      notifier.soon();
    }
  }
}
