package dev.coppice.worker.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The {@code table.txt} that defines an {@linkplain Feature#OUTLINE outline} language: lines of
 * words, of which the first is the key. It is read on first use, and is immutable.
 */
public final class LanguageTable {
  private static final Map<String, LanguageTable> READ = new ConcurrentHashMap<>();

  /** One line, with the indented lines that continue it. */
  public record Line(String key, List<String> words) {}

  private final List<Line> lines = new ArrayList<>();

  private LanguageTable(String id) {
    add(id);
  }

  public static LanguageTable of(Language language) {
    return READ.computeIfAbsent(language.id(), LanguageTable::new);
  }

  /** All lines, in their order. */
  public List<Line> lines() {
    return List.copyOf(lines);
  }

  /** The words of the first line with a key; none if there is no such line. */
  public List<String> words(String key) {
    for (Line line : lines) {
      if (line.key.equals(key)) {
        return line.words;
      }
    }
    return List.of();
  }

  public String text(String key) {
    return String.join(" ", words(key));
  }

  private void add(String id) {
    String resource = "/languages/" + id + "/table.txt";
    try (InputStream in = LanguageTable.class.getResourceAsStream(resource)) {
      String text = new String(Objects.requireNonNull(in, resource).readAllBytes(), UTF_8);
      for (String line : text.replaceAll("\\R +", " ").lines().toList()) {
        List<String> words = List.of(line.strip().split(" +", -1));
        if (line.startsWith("include ")) {
          add(words.get(1));
        } else if (!line.isBlank() && !line.startsWith("#")) {
          lines.add(new Line(words.get(0), words.subList(1, words.size())));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
