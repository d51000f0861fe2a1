package dev.coppice.server.language.rust;

import com.google.common.base.Splitter;
import dev.coppice.server.resolve.Preference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The packages of a {@code Cargo.lock}. Cargo writes it in one fixed shape, so it is read by lines:
 * a TOML parser takes too long over thousands of them. Immutable.
 */
final class LockFile {
  /**
   * One package.
   *
   * @param source empty for one at a path
   * @param dependencies each a name, and after a space its version where there are several
   */
  record Entry(String name, String version, String source, List<String> dependencies) {}

  private final Map<String, List<Entry>> byName = new HashMap<>();

  LockFile(String text) {
    for (String block : Splitter.on("[[package]]").split(text)) {
      Map<String, String> fields = new HashMap<>();
      List<String> dependencies = new ArrayList<>();
      for (String line : block.lines().takeWhile(each -> !each.startsWith("[")).toList()) {
        int open = line.indexOf('"');
        int close = line.lastIndexOf('"');
        String key = open < 0 ? "" : line.substring(0, open).replace('=', ' ').strip();
        if (open < close && key.isEmpty()) {
          dependencies.add(line.substring(open + 1, close));
        } else if (open < close) {
          fields.put(key, line.substring(open + 1, close));
        }
      }
      String name = fields.getOrDefault("name", "");
      byName
          .computeIfAbsent(name, unused -> new ArrayList<>())
          .add(
              new Entry(
                  name,
                  fields.getOrDefault("version", ""),
                  fields.getOrDefault("source", ""),
                  dependencies));
    }
  }

  /** A manifest's own package. One whose version is inherited is known by its name alone. */
  @Nullable Entry entryOf(Manifest manifest) {
    for (Entry each : byName.getOrDefault(manifest.packageName(), List.of())) {
      if (manifest.version().isEmpty() || manifest.version().equals(each.version)) {
        return each;
      }
    }
    return null;
  }

  /** The package that one of an entry's dependencies is locked to. */
  @Nullable Entry locked(Entry from, Manifest.Dependency wanted) {
    List<Entry> found = new ArrayList<>();
    for (Entry each : byName.getOrDefault(wanted.packageName(), List.of())) {
      String release = each.name + " " + each.version;
      if (from.dependencies.stream()
          .anyMatch(line -> line.equals(each.name) || (line + " ").startsWith(release + " "))) {
        found.add(each);
      }
    }
    Preference.keep(found, each -> wanted.accepts(each.version));
    return found.isEmpty() ? null : found.get(0);
  }
}
