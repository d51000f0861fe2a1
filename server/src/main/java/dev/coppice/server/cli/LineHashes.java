package dev.coppice.server.cli;

import dev.coppice.server.index.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fingerprints by which GitHub's code scanning follows a line from one commit to the next. They
 * are those that its uploader computes, which warns of any other. Keeps only the file read last.
 */
final class LineHashes {
  /** How many characters from the start of a line count, leaving out blanks. */
  private static final int WINDOW = 100;

  private static final int BASE = 37;
  private static final char END_OF_FILE = Character.MAX_VALUE;

  private final Sources sources;
  private @Nullable Path file;
  private List<String> hashes = List.of();

  LineHashes(Sources sources) {
    this.sources = sources;
  }

  String of(Path path, int line) {
    if (!path.equals(file)) {
      file = path;
      hashes = in(Objects.requireNonNullElse(sources.text(path), ""));
    }
    return hashes.get(Math.min(line, hashes.size() - 1));
  }

  /** Each line's hash, and how many lines so far have had it. */
  static List<String> in(String text) {
    String dense = text.replaceAll("\r\n?", "\n").replaceAll("[ \t]", "") + END_OF_FILE;
    Map<Long, Integer> counts = new HashMap<>();
    List<String> hashes = new ArrayList<>();
    int start = 0;
    do {
      long hash = 0;
      for (int at = start; at < start + WINDOW; at++) {
        hash = hash * BASE + (at < dense.length() ? dense.charAt(at) : 0);
      }
      hashes.add(Long.toHexString(hash) + ":" + counts.merge(hash, 1, Integer::sum));
      start = dense.indexOf('\n', start) + 1;
    } while (start > 0);
    return hashes;
  }
}
