package dev.coppice.server.engine;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.pool.Priority;
import dev.coppice.server.pool.WorkerPool;
import dev.coppice.server.workspace.Stamp;
import dev.coppice.worker.facts.Language;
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
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one writer: which source files there are, what is indexed for each, and what is under way.
 * Its monitor covers only bookkeeping; reading, hashing and decoding run on the pool's threads, so
 * that they scale with the workers. Changes gather in a draft, which becomes a snapshot when an
 * edit is through, when all work is, or when a query asks.
 */
final class Ledger {
  private final WorkerPool pool;
  private final Parsing parsing;
  private final Notifier notifier;

  private final Map<Path, TrackedFile> files = new HashMap<>();
  private final Map<Path, String> leftOut = new TreeMap<>();
  private final Set<Reading> unfinished = new LinkedHashSet<>();

  /** The readings and scans that every later query must wait for. */
  private final Awaited edits = new Awaited();

  private volatile Snapshot snapshot;
  private Snapshot.@Nullable Editor draft;
  private CompletableFuture<Void> idle = CompletableFuture.completedFuture(null);
  private int scans;
  private int editReadings;
  private long generations;
  private int fileCount;
  private int symbolCount;

  Ledger(WorkerPool pool, Parsing parsing, Notifier notifier) {
    this.pool = pool;
    this.parsing = parsing;
    this.notifier = notifier;
    snapshot = Snapshot.empty(parsing);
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
    return scans > 0 || unfinished.size() > editReadings;
  }

  synchronized List<Reading> unfinished() {
    return new ArrayList<>(unfinished);
  }

  synchronized @Nullable Reading readingOf(Path path) {
    TrackedFile file = files.get(path);
    return file == null ? null : file.reading;
  }

  synchronized @Nullable Outcome outcomeOf(TrackedFile file) {
    return file.outcome;
  }

  /** Changes what the snapshot holds besides source files. */
  synchronized void edit(Consumer<Snapshot.Editor> change) {
    change.accept(draft());
  }

  /** Counts as work until {@link #endScan}. Later queries wait for {@code edit}, if given. */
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

  /** Sets a file's open text, or closes it with null. */
  synchronized void setBuffer(Path path, @Nullable Language language, @Nullable String text) {
    if (text == null) {
      parsing.buffers.remove(path);
    } else {
      parsing.buffers.put(path, text);
    }
    if (language != null) {
      TrackedFile file = track(path, language);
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

  /** Enters a file that the walk found, and returns it if it has to be read. */
  synchronized @Nullable TrackedFile found(
      Path path, Language language, Stamp stamp, @Nullable Outcome cached) {
    TrackedFile file = track(path, language);
    file.listed = true;
    file.size = stamp.size();
    boolean willBeRead = file.reading != null && file.reading.generation == 0;
    boolean isCurrent = file.reading == null && stamp.vouchesFor(file.identity);
    if (willBeRead || isCurrent || parsing.buffers.containsKey(path)) {
      return null;
    }
    if (cached == null || file.reading != null) {
      return file;
    }
    file.identity = stamp.identity();
    show(file, cached);
    return null;
  }

  /** Takes note that the walk no longer finds a file. */
  synchronized void lost(Path path) {
    TrackedFile file = files.get(path);
    if (file != null) {
      file.listed = false;
      if (!parsing.buffers.containsKey(path)) {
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

  synchronized Reading schedule(TrackedFile file, Priority priority) {
    Reading queued = file.reading;
    boolean isQueued = queued != null && queued.generation == 0;
    Reading reading = queued != null && isQueued ? queued : new Reading(file);
    if (priority != Priority.BACKGROUND && edits.add(reading.done)) {
      editReadings++;
    }
    if (isQueued) {
      pool.promote(reading, priority);
    } else {
      becomeBusy();
      file.reading = reading;
      unfinished.add(reading);
      Threads.withResult(
          pool.submit(reading, priority, () -> request(reading)).reply(),
          (frame, failure) -> replied(reading, frame, failure));
    }
    return reading;
  }

  private byte @Nullable [] request(Reading reading) {
    byte[] content = start(reading) ? parsing.read(reading) : null;
    return content == null || isIndexed(reading) ? null : parsing.request(reading, content);
  }

  private synchronized boolean start(Reading reading) {
    reading.generation = ++generations;
    reading.buffer = parsing.buffers.get(reading.file.path);
    return files.get(reading.file.path) == reading.file;
  }

  private synchronized boolean isIndexed(Reading reading) {
    Outcome indexed = reading.file.outcome;
    if (indexed != null && reading.key != null && Objects.equals(reading.key, indexed.key())) {
      reading.outcome = indexed;
    }
    return reading.outcome != null;
  }

  private void replied(Reading reading, byte @Nullable [] frame, @Nullable Throwable failure) {
    Outcome outcome = reading.outcome;
    try {
      if (failure != null) {
        outcome = parsing.failed(reading, failure);
      } else if (frame != null && frame.length > 0) {
        outcome = parsing.replied(reading, frame);
      }
      if (outcome != null) {
        parsing.remember(reading, outcome);
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      outcome = parsing.failed(reading, e);
    }
    boolean isGone =
        failure == null
            && outcome instanceof Outcome.LeftOut
            && reading.buffer == null
            && Files.notExists(reading.file.path, LinkOption.NOFOLLOW_LINKS);
    finish(reading, outcome, isGone);
    reading.done.complete(null);
  }

  private synchronized void finish(Reading reading, @Nullable Outcome outcome, boolean isGone) {
    TrackedFile file = reading.file;
    if (reading.generation == 0) {
      reading.generation = ++generations; // It failed before its turn.
    }
    if (files.get(file.path) == file && reading.generation > file.generation) {
      file.generation = reading.generation;
      file.identity = reading.identity;
      show(file, isGone ? null : outcome);
    }
    if (file.reading == reading) {
      file.reading = null;
    }
    unfinished.remove(reading);
    boolean wasEdit = edits.remove(reading.done);
    editReadings -= wasEdit ? 1 : 0;
    settle(wasEdit && editReadings == 0);
  }

  private void show(TrackedFile file, @Nullable Outcome outcome) {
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

  /** Ends a batch of changes that did not count as work. */
  synchronized void endBatch() {
    if (draft != null) {
      settle(false);
    }
  }

  private TrackedFile track(Path path, Language language) {
    TrackedFile file = files.get(path);
    if (file == null) {
      file = new TrackedFile(path, language);
      files.put(path, file);
    }
    return file;
  }

  private void forget(TrackedFile file) {
    show(file, null);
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

  private void settle(boolean editsAreIn) {
    boolean isIdle = unfinished.isEmpty() && scans == 0;
    if (isIdle || editsAreIn) {
      publish();
    }
    if (isIdle) {
      parsing.asksCache = true;
      idle.complete(null); // All that is chained onto it runs on other threads.
      notifier.now();
    } else {
      notifier.soon();
    }
  }
}
