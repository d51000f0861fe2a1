package dev.coppice.server.query.edit;

import dev.coppice.worker.facts.Lines;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Edits to files, and then moves of files. Edits name a file by its old path and its old text, and
 * must not overlap.
 */
public final class Changes {
  private final SortedMap<Path, List<TextEdit>> edits = new TreeMap<>();
  private final SortedMap<Path, Path> moves = new TreeMap<>();

  /** Adds an edit, unless it is there already. Insertions at one place keep their order. */
  public Changes add(Path file, TextEdit edit) {
    List<TextEdit> all = edits.computeIfAbsent(file, key -> new ArrayList<>());
    int at = all.size();
    for (; at > 0 && all.get(at - 1).compareTo(edit) >= 0; at--) {
      if (all.get(at - 1).equals(edit)) {
        return this;
      }
    }
    while (at < all.size() && all.get(at).compareTo(edit) == 0) {
      at++;
    }
    all.add(at, edit);
    return this;
  }

  public Changes move(Path from, Path to) {
    moves.put(from, to);
    return this;
  }

  /** By path, and each file's by position. */
  public Map<Path, List<TextEdit>> edits() {
    return Collections.unmodifiableMap(edits);
  }

  /** The new path of each file that moves. */
  public Map<Path, Path> moves() {
    return Collections.unmodifiableMap(moves);
  }

  public boolean isEmpty() {
    return edits.isEmpty() && moves.isEmpty();
  }

  /** A file's text after its edits. */
  public String applyTo(Path file, String text) {
    Lines lines = linesOf(text);
    StringBuilder edited = new StringBuilder(text.length());
    int copied = 0;
    for (TextEdit edit : edits.getOrDefault(file, List.of())) {
      Range range = edit.range();
      edited.append(text, copied, lines.offsetOf(range.line(), range.column())).append(edit.text());
      copied = lines.offsetOf(range.endLine(), range.endColumn());
    }
    return edited.append(text, copied, text.length()).toString();
  }

  /** The line table of a text, for edits that are found by offset. */
  public static Lines linesOf(String text) {
    IntStream.Builder starts = IntStream.builder().add(0);
    for (int at = 0; at < text.length(); at++) {
      char each = text.charAt(at);
      if (each == '\n' || (each == '\r' && !text.startsWith("\n", at + 1))) {
        starts.add(at + 1);
      }
    }
    return new Lines(starts.add(text.length()).build().toArray());
  }
}
