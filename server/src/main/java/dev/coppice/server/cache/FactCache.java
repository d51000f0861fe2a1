package dev.coppice.server.cache;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashFunction;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/**
 * Facts by content, and the content that each file last had. Nothing here throws: a store that is
 * damaged is replaced, one that cannot be used is done without, and either way a read just misses.
 *
 * <p>Thread-safe. Writes are queued, readable at once, and stored in batches by one thread on a
 * connection of its own, so that readers never wait for a lock held by another process. The queue
 * is bounded: when the disk falls behind, a write waits for room, and so nothing is dropped.
 */
public final class FactCache implements AutoCloseable {
  public static final long DEFAULT_BUDGET = 4L << 30;

  /** What may wait to be stored, including the batch that is being written. */
  private static final long QUEUE_BYTES = 64L << 20;

  /** About what a queued write takes besides the bytes of its record. */
  private static final int WRITE_OVERHEAD = 256;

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

  private record Put(Key key, Head head, byte[] body) implements Write {
    @Override
    public void to(Store store) throws SQLException {
      store.put(key, head, body);
    }
  }

  private final CacheFolder folder;
  private final String product;
  private final long budget;
  private final long queueBytes;
  private final Consumer<String> warnings;
  private final boolean startedEmpty;
  private final Supplier<HashFunction> secretHash;
  private final LazyStore forReading = new LazyStore();
  private final LazyStore forWriting = new LazyStore();
  private final Map<Key, Put> unwritten = new ConcurrentHashMap<>();
  private final Thread writer = new Thread(this::writeBatches, "coppice-cache");

  /** Counts the times that the store was replaced, so that both connections move to the new one. */
  private final AtomicInteger generation = new AtomicInteger();

  // Guarded by this.
  private List<Write> queued = new ArrayList<>();
  private long pendingBytes;
  private boolean closed;
  private boolean warned;
  private @Nullable Object openedFile;

  /** {@code product} tells apart the versions that share the store. */
  public FactCache(CacheFolder folder, String product, long budget, Consumer<String> warnings) {
    this(folder, product, budget, QUEUE_BYTES, warnings);
  }

  FactCache(
      CacheFolder folder, String product, long budget, long queueBytes, Consumer<String> warnings) {
    this.queueBytes = queueBytes;
    this.folder = folder;
    this.product = Integer.toHexString(product.hashCode());
    this.budget = budget;
    this.warnings = warnings;
    startedEmpty = !Files.exists(folder.store());
    secretHash = Suppliers.memoize(folder::secretHash);
    writer.setDaemon(true);
    writer.start();
  }

  /** Whether there was no store at the start, so that a first index need not ask it. */
  public boolean startedEmpty() {
    return startedEmpty;
  }

  /** {@code reader} names all besides the content that facts depend on. */
  public Key keyOf(String reader, byte[] content) {
    return Key.of(secretHash.get(), reader, content);
  }

  public void forEachFile(Path workspaceFolder, FileVisitor visitor) {
    forReading.use(
        store -> {
          store.forEachFile(workspaceFolder, visitor);
          return null;
        });
  }

  public @Nullable Head head(Key key) {
    Put recent = unwritten.get(key);
    return recent != null ? recent.head() : forReading.use(store -> store.head(key));
  }

  public byte @Nullable [] body(Key key) {
    Put recent = unwritten.get(key);
    return recent != null ? recent.body() : forReading.use(store -> store.body(key));
  }

  public void put(Key key, Head head, byte[] body) {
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

  /** Waits until nothing is queued. */
  public synchronized void flush() throws InterruptedException {
    while (pendingBytes > 0 && !closed) {
      wait();
    }
  }

  /** Stores what is queued. */
  @Override
  public void close() {
    endQueue();
    forReading.close();
    try {
      writer.join(TimeUnit.SECONDS.toMillis(8));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static long weight(Write write) {
    return write instanceof Put put
        ? (long) WRITE_OVERHEAD + put.head.bytes().length + put.body.length
        : WRITE_OVERHEAD;
  }

  /** Waits while the queue is full. A write that is larger than all of it still gets its turn. */
  private synchronized void queue(Write write) {
    try {
      while (pendingBytes >= queueBytes && !closed) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt(); // The thread is ending, so it adds no more than this.
    }
    if (closed) {
      return;
    }
    if (write instanceof Put put) {
      unwritten.put(put.key, put);
    }
    boolean wasDue = isBatchDue();
    pendingBytes += weight(write);
    queued.add(write);
    if (queued.size() == 1 || isBatchDue() != wasDue) {
      notifyAll();
    }
  }

  /**
   * Writing starts long before the queue is full, so that nobody waits for a disk that keeps up.
   */
  private boolean isBatchDue() {
    return closed || pendingBytes >= queueBytes / 4;
  }

  private synchronized List<Write> nextBatch() throws InterruptedException {
    while (queued.isEmpty() && !closed) {
      wait();
    }
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(BATCH_MILLIS);
    while (!isBatchDue() && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
    List<Write> batch = queued;
    queued = new ArrayList<>();
    return batch;
  }

  private synchronized void release(List<Write> batch) {
    for (Write write : batch) {
      pendingBytes -= weight(write);
      if (write instanceof Put put) {
        unwritten.remove(put.key);
      }
    }
    notifyAll();
  }

  private synchronized void endQueue() {
    closed = true;
    notifyAll();
  }

  private void writeBatches() {
    try {
      for (List<Write> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
        write(batch);
        release(batch);
      }
    } catch (InterruptedException e) {
      // Nothing interrupts this thread but the end of the process.
    } finally {
      endQueue(); // If this thread fails, no other may wait for it.
      forWriting.close();
    }
  }

  private void write(List<Write> batch) {
    followReplacement();
    forWriting.use(
        store -> {
          store.begin();
          for (Write write : batch) {
            write.to(store);
          }
          store.trim(budget);
          store.commit();
          return null;
        });
  }

  /**
   * Another process may have cleaned the cache, and the old file's space is held while it is open.
   */
  private synchronized void followReplacement() {
    if (openedFile != null && !openedFile.equals(folder.storeIdentity())) {
      openedFile = null;
      generation.incrementAndGet();
    }
  }

  private synchronized void noteOpened() {
    if (openedFile == null) {
      openedFile = folder.storeIdentity();
    }
  }

  private synchronized void replaceStore(int damagedGeneration) throws IOException {
    if (generation.get() == damagedGeneration) {
      folder.clean();
      openedFile = null;
      generation.incrementAndGet();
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
  private final class LazyStore {
    private @Nullable Store store;
    private int openedGeneration;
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
              replaceStore(openedGeneration);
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
      if (store == null || openedGeneration != generation.get()) {
        disconnect();
        openedGeneration = generation.get();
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

  /** SQLite's generic error here means that the file has other tables than ours. */
  private static boolean isDamage(SQLException e) {
    SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff);
    return code == SQLiteErrorCode.SQLITE_CORRUPT
        || code == SQLiteErrorCode.SQLITE_NOTADB
        || code == SQLiteErrorCode.SQLITE_ERROR
        || code == SQLiteErrorCode.SQLITE_CONSTRAINT;
  }
}
