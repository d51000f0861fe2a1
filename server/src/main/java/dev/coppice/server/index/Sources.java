package dev.coppice.server.index;

import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a query may need beyond the index. Any thread may call these, and they may block. */
public interface Sources {
  /** What came of reading a library's file. */
  sealed interface Loaded {}

  record Read(FileSummary summary, SourceFile.Body body) implements Loaded {}

  /** It is {@code lasting} if the same content would fail again. */
  record Unreadable(String reason, boolean lasting) implements Loaded {}

  Host host();

  /**
   * Starts to get the facts of a file that is not indexed, from the cache or ahead of all other
   * work. The result waits for them.
   */
  Supplier<Loaded> load(Path file, Language language);

  /** A file's present text, from its open buffer or the disk; null where it cannot be read. */
  @Nullable String text(Path file);

  /** Where to look for a path; null for nowhere. It differs only while a move is tried out. */
  default @Nullable Path onDisk(Path path) {
    return path;
  }

  /** Has a worker parse text, ahead of all other work and without touching the index. */
  Reply parse(Request.Job job, Language language, String text);
}
