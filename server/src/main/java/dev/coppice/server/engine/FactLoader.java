package dev.coppice.server.engine;

import dev.coppice.server.cache.FactCache;
import dev.coppice.server.cache.Head;
import dev.coppice.server.cache.Key;
import dev.coppice.server.index.Host;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Sources;
import dev.coppice.server.pool.Priority;
import dev.coppice.server.pool.TaskFailure;
import dev.coppice.server.pool.WorkerPool;
import dev.coppice.server.workspace.Contents;
import dev.coppice.server.workspace.Limits;
import dev.coppice.server.workspace.Stamp;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gets the facts of a file from the cache, or else from a worker. The facts of an unsaved buffer
 * stay out of the cache, since every keystroke would add a record. Thread-safe.
 */
final class FactLoader implements Sources {
  private static final byte[] NO_BODY = {};

  /** The text of each open file. Only the {@link IndexWriter} writes it. */
  final Map<Path, String> buffers = new ConcurrentHashMap<>();

  volatile long maxFileBytes;

  /** False while the cache is known to hold nothing of use. */
  volatile boolean asksCache;

  /** Told of facts that are lost for good, since their file has other content by now. */
  volatile Consumer<Body> onOutdated = body -> {};

  /** Told that a file could not be read, for a cause that may pass. */
  volatile Runnable onReadFault = () -> {};

  private final WorkerPool pool;
  private final FactCache cache;
  private final String fingerprint;
  private final Supplier<Host> host;

  FactLoader(WorkerPool pool, FactCache cache, String fingerprint, Supplier<Host> host) {
    this.host = host;
    this.pool = pool;
    this.cache = cache;
    this.fingerprint = fingerprint;

    asksCache = !cache.startedEmpty();
  }

  /** Reads a file and sets the task's key; or sets its outcome and returns null. */
  byte @Nullable [] read(ReadTask task) {
    TrackedFile file = task.file;
    String refusal = Limits.byName(file.language, file.path.getFileName().toString());
    try {
      byte[] content = task.buffer == null ? null : Contents.utf8(task.buffer);
      long size = content == null ? stat(task) : content.length;
      refusal = refusal != null ? refusal : Limits.bySize(size, maxFileBytes);
      if (refusal == null) {
        content = content != null ? content : Contents.read(file.path);
        task.key = keyOf(file.language, content);
        return content;
      }
    } catch (IOException e) {
      task.identity = Stamp.UNSETTLED;
      refusal = Contents.reason(e);
      if (Contents.mayPass(e)) {
        onReadFault.run();
      }
    }
    task.outcome = new Outcome.LeftOut(null, refusal);
    return null;
  }

  private static long stat(ReadTask task) throws IOException {
    Stamp stamp = Stamp.of(task.file.path);
    if (stamp.type() != Stamp.Type.FILE) {
      throw new IOException("not a regular file");
    }
    task.identity = stamp.identity();
    return stamp.size();
  }

  /** The request for a worker; or null, with the task's outcome set. */
  byte @Nullable [] request(ReadTask task, byte[] content) {
    Key key = Objects.requireNonNull(task.key);
    Head head = asksCache ? cache.head(key) : null;
    BiFunction<Path, Language, Outcome> cached = head == null ? null : unpack(key, head);
    if (cached != null) {
      task.outcome = cached.apply(task.file.path, task.file.language);
      return null;
    }
    String refusal = Limits.byContent(task.file.language, content);
    if (refusal != null) {
      task.outcome = refused(task, key, refusal);
      return null;
    }
    return new Request(Request.Job.FACTS, task.file.language, content).encode();
  }

  /**
   * Decodes a cached record now, for whichever file turns out to have its content. One that cannot
   * be decoded gives null, and counts as a miss.
   */
  @Nullable BiFunction<Path, Language, Outcome> unpack(Key key, Head head) {
    if (head.failed()) {
      return (path, language) -> new Outcome.LeftOut(key, head.reason());
    }
    try {
      FileSummary summary = Codec.decodeSummary(head.bytes());
      return (path, language) -> new Outcome.Parsed(key, summary, new Body(path, language, key));
    } catch (RuntimeException e) {
      return null;
    }
  }

  Outcome replied(ReadTask task, byte[] frame) {
    Key key = Objects.requireNonNull(task.key);
    Reply reply = Reply.decode(frame);
    if (!(reply instanceof Reply.Facts facts)) {
      Reply.Failure failure = (Reply.Failure) reply;
      if (failure.lasting()) {
        return refused(task, key, failure.reason());
      }
      pool.renew();
      return putOff(task, failure.reason());
    }
    Body body = new Body(task.file.path, task.file.language, key);
    Outcome outcome = new Outcome.Parsed(key, Codec.decodeSummary(facts.summary()), body);
    body.held = facts;
    if (task.buffer == null) {
      body.store();
    }
    return outcome;
  }

  Outcome failed(ReadTask task, Throwable failure) {
    if (failure instanceof TaskFailure known && known.blamed() && task.key != null) {
      return refused(task, task.key, describe(failure));
    }
    return putOff(task, describe(failure));
  }

  private static Outcome putOff(ReadTask task, String reason) {
    task.identity = Stamp.UNSETTLED;
    return new Outcome.LeftOut(null, reason, true);
  }

  /** Stores the file's stamp with its content's key, so that the next start need not read it. */
  void remember(ReadTask task, Outcome outcome) {
    if (task.buffer == null && outcome instanceof Outcome.Parsed parsed) {
      parsed.body().store();
    }
    Key key = outcome.key();
    if (key != null && task.identity != Stamp.UNSETTLED) {
      cache.putFile(task.file.path, task.identity, key);
    }
  }

  @Override
  public @Nullable String text(Path file) {

    String buffer = buffers.get(file);
    if (buffer != null) {
      return buffer;
    }
    byte[] content = onDisk(file, Limits.MOST_FILE_BYTES);
    return content == null ? null : Contents.text(content);
  }

  @Override
  public Reply parse(Request.Job job, Language language, String text) {
    return parseNow(new Request(job, language, Contents.utf8(text)));
  }

  @Override
  public Host host() {
    return host.get();
  }

  @Override
  public Supplier<Loaded> load(Path file, Language language) {
    ReadTask task = new ReadTask(new TrackedFile(file, language));
    byte[] content = read(task);
    byte[] request = content == null ? null : request(task, content);
    if (request == null) {
      return () -> loaded(Objects.requireNonNull(task.outcome));
    }
    CompletableFuture<byte[]> reply = pool.submit(task, Priority.AWAITED, () -> request).reply();
    return () -> {
      try {
        return loaded(replied(task, reply.join()));
      } catch (CompletionException e) {
        return loaded(failed(task, Objects.requireNonNullElse(e.getCause(), e)));
      }
    };
  }

  private static Loaded loaded(Outcome outcome) {
    return outcome instanceof Outcome.Parsed parsed
        ? new Read(parsed.summary(), parsed.body())
        : new Unreadable(((Outcome.LeftOut) outcome).reason(), outcome.key() != null);
  }

  private Reply parseNow(Request request) {
    String refusal = Limits.bySize(request.source().length, maxFileBytes);
    if (refusal != null) {
      return new Reply.Failure(refusal);
    }
    try {
      return Reply.decode(
          pool.submit(new Object(), Priority.AWAITED, request::encode).reply().join());
    } catch (CompletionException e) {
      return new Reply.Failure(describe(Objects.requireNonNullElse(e.getCause(), e)), false);
    }
  }

  private Outcome refused(ReadTask task, Key key, String reason) {
    if (task.buffer == null) {
      cache.put(key, Head.ofFailure(reason), NO_BODY);
    }
    return new Outcome.LeftOut(key, reason);
  }

  private Key keyOf(Language language, byte[] content) {
    return cache.keyOf(fingerprint + ' ' + language.id(), content);
  }

  private static byte @Nullable [] onDisk(Path file, long limit) {
    try {
      return Files.isRegularFile(file) && Files.size(file) <= limit ? Contents.read(file) : null;
    } catch (IOException e) {
      return null;
    }
  }

  private static String describe(Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      return "the server ran out of memory";
    }
    return failure instanceof TaskFailure ? "" + failure.getMessage() : "failed: " + failure;
  }

  /** A file's packed facts: held here for a buffer, else in the cache, else parsed once more. */
  final class Body implements SourceFile.Body {
    final Path path;
    private final Language language;
    private final Key key;
    private volatile Reply.@Nullable Facts held;

    private Body(Path path, Language language, Key key) {
      this.path = path;
      this.language = language;
      this.key = key;
    }

    @Override
    public byte @Nullable [] load() {
      Reply.Facts facts = held;
      byte[] packed = facts != null ? facts.body() : cache.body(key);
      return packed != null ? packed : parseAgain();
    }

    private void store() {
      Reply.Facts facts = held;
      if (facts != null) {
        cache.put(key, Head.ofSummary(facts.summary()), facts.body());
        held = null;
      }
    }

    private byte @Nullable [] parseAgain() {
      String buffer = buffers.get(path);
      byte[] content = buffer == null ? null : Contents.utf8(buffer);
      if (content == null || !key.equals(keyOf(language, content))) {
        content = onDisk(path, maxFileBytes);
      }
      if (content == null || !key.equals(keyOf(language, content))) {
        onOutdated.accept(this);
        return null;
      }
      if (parseNow(new Request(Request.Job.FACTS, language, content))
          instanceof Reply.Facts facts) {
        held = facts;
        store();
        return facts.body();
      }
      return null;
    }
  }
}
