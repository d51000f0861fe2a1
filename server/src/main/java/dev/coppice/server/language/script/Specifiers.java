package dev.coppice.server.language.script;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.gson.JsonObject;
import dev.coppice.server.resolve.PathProbe;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.jspecify.annotations.Nullable;

/** The text of specifiers, and of the patterns in project files that match them or match paths. */
final class Specifiers {
  private static final Splitter SEGMENTS = Splitter.on(CharMatcher.anyOf("/\\")).omitEmptyStrings();

  /** The key of a table that a specifier matches best, and what its star stands for. */
  record Match(String key, String star) {
    String fill(String target) {
      return key.endsWith("/") && !key.contains("*") ? target + star : target.replace("*", star);
    }
  }

  private Specifiers() {}

  static boolean isRelative(String specifier) {
    return specifier.startsWith("./")
        || specifier.startsWith("../")
        || specifier.equals(".")
        || specifier.equals("..");
  }

  /** Whether a scaffolding tool or a bundler's plugin has yet to fill a part of it in. */
  static boolean isTemplate(String specifier) {
    return CharMatcher.anyOf("{<*").matchesAnyOf(specifier);
  }

  /** The {@code @scope/name} or {@code name} that a bare specifier starts with. */
  static String packageOf(String specifier) {
    int slash = specifier.indexOf('/', specifier.startsWith("@") ? specifier.indexOf('/') + 1 : 0);
    return slash < 0 ? specifier : specifier.substring(0, slash);
  }

  /** A written path from a folder. One that no file can have leads to nothing. */
  static Path resolve(Path folder, String written) {
    Path path = PathProbe.joinWritten(folder, written);
    return path != null ? path : folder.resolve("invalid path");
  }

  /** The exact key, else the pattern with the longest prefix. */
  static @Nullable Match match(JsonObject table, String specifier) {
    if (table.has(specifier)) {
      return new Match(specifier, "");
    }
    Match best = null;
    int bestPrefix = -1;
    for (String key : table.keySet()) {
      int prefix = key.endsWith("/") && !key.contains("*") ? key.length() : key.indexOf('*');
      String suffix = key.substring(Math.min(prefix + 1, key.length()));
      boolean longer =
          prefix > bestPrefix
              || (best != null && prefix == bestPrefix && key.length() > best.key.length());
      if (longer
          && specifier.length() >= prefix + suffix.length()
          && specifier.regionMatches(0, key, 0, prefix)
          && specifier.endsWith(suffix)) {
        best = new Match(key, specifier.substring(prefix, specifier.length() - suffix.length()));
        bestPrefix = prefix;
      }
    }
    return best;
  }

  /**
   * Whether a glob, written in a folder, matches a path.
   *
   * @param orAbove whether it is enough to match a folder that holds the path
   */
  static boolean globMatches(Path folder, String glob, Path path, boolean orAbove) {
    List<String> parts = SEGMENTS.splitToList(glob);
    int first = 0;
    for (; first < parts.size() && parts.get(first).chars().allMatch(c -> c == '.'); first++) {
      folder = resolve(folder, parts.get(first));
    }
    if (!path.startsWith(folder)) {
      return false;
    }
    String inside = folder.relativize(path).toString().replace('\\', '/');
    if (first == parts.size() || inside.isEmpty()) {
      return first == parts.size() && (orAbove || inside.isEmpty());
    }
    // Brackets are plain letters here, as in the folders of a router.
    String pattern = String.join("/", parts.subList(first, parts.size())).replace("[", "\\[");
    return new FastIgnoreRule("/" + pattern).isMatch(inside, true, !orAbove);
  }
}
