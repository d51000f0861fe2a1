package dev.coppice.server.cache;

import dev.coppice.server.install.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/**
 * Facts by content, and the content that each file last had. Nothing here throws: a store that is
 * damaged is replaced, one that cannot be used is done without, and either way a read just misses.
 *
 * <p>Thread-safe. Writes are queued, readable at once, and stored in batches by one thread on a
 * connection of its own, so that readers never wait for a lock held by another process.
 */
public final class FactCache implements AutoCloseable {
  public static final long DEFAULT_BUDGET = 4L << 30;

  private static final long BATCH_MILLIS = 300;
  private static final long BUSY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** Receives a file as it was last seen. */
  @FunctionalInterface
  public interface FileVisitor {
    void visit(String path, long stamp, Key key, Head head);
  }

  private interface Use<T> {
    @Nullable T on(Store store) throws SQLException;
  }

  private interface Write {
    void to(Store store) throws SQLException;
  }

  private record Unwritten(Head head, byte[] body) {}

  private final CacheFolder folder;
  private final String product;
  private final long budget;
  private final Consumer<String> warnings;
  private final boolean startedEmpty;
  private final Line reading = new Line();
  private final Line writing = new Line();
  private final Map<Key, Unwritten> unwritten = new ConcurrentHashMap<>();
  private final Thread writer = new Thread(this::writeBatches, "coppice-cache");

  /** Counts the times that the store was replaced, so that both connections move to the new one. */
  private final AtomicInteger edition = new AtomicInteger();

  // Guarded by this.
  private List<Write> queued = new ArrayList<>();
  private boolean closed;
  private boolean warned;
  private @Nullable Object openedFile;

  /** {@code product} tells apart the versions that share the store. */
  public FactCache(CacheFolder folder, String product, long budget, Consumer<String> warnings) {
    this.folder = folder;
    this.product = Integer.toHexString(product.hashCode());
    this.budget = budget;
    this.warnings = warnings;
    startedEmpty = !Files.exists(folder.store());
    writer.setDaemon(true);
    writer.start();
  }

  /** Whether there was no store at the start, so that a first index need not ask it. */
  public boolean startedEmpty() {
    return startedEmpty;
  }

  public void forEachFile(Path workspaceFolder, FileVisitor visitor) {
    reading.use(
        store -> {
          store.forEachFile(workspaceFolder, visitor);
          return null;
        });
  }

  public @Nullable Head head(Key key) {
    Unwritten recent = unwritten.get(key);
    return recent != null ? recent.head() : reading.use(store -> store.head(key));
  }

  public byte @Nullable [] body(Key key) {
    Unwritten recent = unwritten.get(key);
    return recent != null ? recent.body() : reading.use(store -> store.body(key));
  }

  public void put(Key key, Head head, byte[] body) {
    unwritten.put(key, new Unwritten(head, body));
    queue(new Put(key, head, body));
  }

  public void putFile(Path file, long stamp, Key key) {
    queue(store -> store.putFile(file.toString(), stamp, key));
  }

  public void removeFile(String path) {
    queue(store -> store.removeFile(path));
  }

  /** Says that a workspace folder is in use, so that its records are evicted last. */
  public void touch(Path workspaceFolder) {
    queue(store -> store.touch(workspaceFolder));
  }

  /** Stores what is queued. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      notifyAll();
    }
    reading.close();
    try {
      writer.join(TimeUnit.SECONDS.toMillis(8));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private record Put(Key key, Head head, byte[] body) implements Write {
    @Override
    public void to(Store store) throws SQLException {
      store.put(key, head, body);
    }
  }

  private synchronized void queue(Write write) {
    queued.add(write);
    if (queued.size() == 1) {
      notifyAll();
    }
  }

  private synchronized List<Write> nextBatch() throws InterruptedException {
    while (queued.isEmpty() && !closed) {
      wait();
    }
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(BATCH_MILLIS);
    while (!closed && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
    List<Write> batch = queued;
    queued = new ArrayList<>();
    return batch;
  }

  private void writeBatches() {
    try {
      for (List<Write> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
        write(batch);
      }
    } catch (InterruptedException e) {
      // Nothing interrupts this thread but the end of the process.
    } finally {
      writing.close();
    }
  }

  private void write(List<Write> batch) {
    followReplacement();
    writing.use(
        store -> {
          store.begin();
          for (Write write : batch) {
            write.to(store);
          }
          store.trim(budget);
          store.commit();
          return null;
        });
    for (Write write : batch) {
      if (write instanceof Put put) {
        unwritten.remove(put.key());
      }
    }
  }

  /**
   * Another process may have cleaned the cache, and the old file's space is held while it is open.
   */
  private synchronized void followReplacement() {
    if (openedFile != null && !openedFile.equals(folder.storeIdentity())) {
      openedFile = null;
      edition.incrementAndGet();
    }
  }

  private synchronized void noteOpened() {
    if (openedFile == null) {
      openedFile = folder.storeIdentity();
    }
  }

  private synchronized void replaceStore(int damagedEdition) throws IOException {
    if (edition.get() == damagedEdition) {
      folder.clean();
      openedFile = null;
      edition.incrementAndGet();
    }
  }

  private void warnOnce(Throwable cause) {
    synchronized (this) {
      if (warned) {
        return;
      }
      warned = true;
    }
    warnings.accept(
        "the cache in "
            + folder.path()
            + " cannot be used, so starts are slower: "
            + cause.getMessage());
  }

  /** A connection that is opened on first use, and again after a failure. */
  private final class Line {
    private @Nullable Store store;
    private int openedEdition;
    private long failedAt = System.nanoTime() - RETRY_NANOS;
    private boolean ended;

    synchronized <T> @Nullable T use(Use<T> use) {
      for (int attempt = 0; !ended && System.nanoTime() - failedAt >= RETRY_NANOS; attempt++) {
        try {
          try {
            return use.on(open());
          } catch (SQLException e) {
            disconnect();
            if (attempt == 2) {
              throw e;
            }
            if (isDamage(e)) {
              replaceStore(openedEdition);
            } else {
              LockSupport.parkNanos(BUSY_NANOS); // Another process may be setting it up.
            }
          }
        } catch (SQLException | IOException | LinkageError e) {
          failedAt = System.nanoTime();
          warnOnce(e);
        }
      }
      return null;
    }

    private Store open() throws SQLException, IOException {
      if (store == null || openedEdition != edition.get()) {
        disconnect();
        openedEdition = edition.get();
        Installation.useUnpackedSqlite();
        folder.prepare();
        store = new Store(folder.store(), product);
        noteOpened();
      }
      return store;
    }

    synchronized void close() {
      ended = true;
      disconnect();
    }

    private void disconnect() {
      try {
        if (store != null) {
          store.close();
        }
      } catch (SQLException e) {
        // An unfinished batch is rolled back by the next one to open the store.
      }
      store = null;
    }
  }

  /** A plain error means that the tables are not ours. */
  private static boolean isDamage(SQLException e) {
    SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff);
    return code == SQLiteErrorCode.SQLITE_CORRUPT
        || code == SQLiteErrorCode.SQLITE_NOTADB
        || code == SQLiteErrorCode.SQLITE_ERROR
        || code == SQLiteErrorCode.SQLITE_CONSTRAINT;
  }
}
