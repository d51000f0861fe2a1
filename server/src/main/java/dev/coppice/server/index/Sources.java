package dev.coppice.server.index;

import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a query may need beyond the index. Any thread may call these, and they may block. */
public interface Sources {
  /** A file's present text, from its open buffer or the disk; null where it cannot be read. */
  @Nullable String text(Path file);

  /** Has a worker parse text, ahead of all other work and without touching the index. */
  Reply parse(Request.Job job, Language language, String text);
}
