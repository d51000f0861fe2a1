package dev.coppice.server.index;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The library files that queries have needed so far. All snapshots of an engine share them. Their
 * ids lie above the workspace's, so that arrays over the workspace stay dense. Thread-safe.
 */
public final class Libraries {
  static final int FIRST_ID = 1 << 28;

  private final AtomicInteger nextId = new AtomicInteger(FIRST_ID);
  private final Map<Integer, SourceFile> byId = new ConcurrentHashMap<>();
  private final Map<String, SourceFile> stubs = new ConcurrentHashMap<>();

  Libraries() {}

  /** The file of stubs with this name, whose facts the build extracted. */
  public SourceFile stubs(String name, Language language) {
    SourceFile known = stubs.get(name);
    return known != null ? known : stubs.computeIfAbsent(name, unused -> load(name, language));
  }

  @Nullable SourceFile file(int id) {
    return byId.get(id);
  }

  private SourceFile load(String name, Language language) {
    String resource = "/libraries/" + name + ".facts";
    try (InputStream in = Reply.class.getResourceAsStream(resource)) {
      Reply.Facts facts =
          (Reply.Facts) Reply.decode(Objects.requireNonNull(in, resource).readAllBytes());
      SourceFile file =
          new SourceFile(
              nextId.getAndIncrement(),
              Path.of(resource),
              language,
              Library.STUBS,
              Codec.decodeSummary(facts.summary()),
              facts::body);
      byId.put(file.id(), file);
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
