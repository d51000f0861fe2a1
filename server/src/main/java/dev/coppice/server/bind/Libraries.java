package dev.coppice.server.bind;

import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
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

/** Loads the facts that the build extracted from each language's sketch of its standard types. */
final class Libraries {
  private static final Map<String, Unit> LOADED = new ConcurrentHashMap<>();

  private Libraries() {}

  static Unit get(String name, Language language) {
    return LOADED.computeIfAbsent(name, unused -> load(name, language));
  }

  private static Unit load(String name, Language language) {
    String resource = "/libraries/" + name + ".facts";
    try (InputStream in = Reply.class.getResourceAsStream(resource)) {
      Reply.Facts facts =
          (Reply.Facts) Reply.decode(Objects.requireNonNull(in, resource).readAllBytes());
      return new SourceFile(
              SourceFile.OUTSIDE,
              Path.of(name),
              language,
              Codec.decodeSummary(facts.summary()),
              facts::body)
          .unit();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
