package dev.coppice.server.query.outline;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a document, such as a page of Markdown, which the index does not hold. */
public final class Documents {
  private Documents() {}

  /**
   * The document at a path, in a draft that no other query sees; null if there is none.
   *
   * @param failed is told why, if it cannot be parsed
   */
  public static @Nullable SourceFile read(Snapshot snapshot, Path path, Consumer<String> failed) {
    Language language = Language.ofDocument(String.valueOf(path.getFileName()));
    boolean isOwn = language != null && snapshot.rootOf(path) != null;
    String text = isOwn ? snapshot.sources().text(path) : null;
    if (language == null || text == null) {
      return null;
    }
    Reply reply = snapshot.sources().parse(Request.Job.FACTS, language, text);
    if (reply instanceof Reply.Facts facts) {
      return snapshot.edit().put(path, language, Codec.decodeSummary(facts.summary()), facts::body);
    }
    failed.accept(snapshot.relative(path) + ": " + ((Reply.Failure) reply).reason());
    return null;
  }
}
