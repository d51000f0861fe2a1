package dev.coppice.server.language.script;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/**
 * A specifier, or the start of one, that a tool other than the compiler replaces.
 *
 * @param prefix whether the name is the start of a specifier, whose rest is added to the target
 * @param targets absolute paths in the order to try; none where it leads out of the workspace
 */
record Alias(String name, boolean prefix, List<String> targets) {
  /** For tools that take the longest match. */
  static final Comparator<Alias> LONGEST_FIRST =
      Comparator.comparingInt(each -> -each.name.length());

  /** The aliases for a name and for all below it, or with a final slash or star only the latter. */
  static List<Alias> of(String name, List<Path> places) {
    List<String> targets = places.stream().map(Path::toString).toList();
    String stem = name.replaceFirst("/\\*?$", "");
    Alias below = new Alias(stem + "/", true, targets.stream().map(each -> each + "/").toList());
    return stem.equals(name) ? List.of(new Alias(name, false, targets), below) : List.of(below);
  }

  boolean matches(String specifier) {
    return prefix ? specifier.startsWith(name) : specifier.equals(name);
  }

  List<Path> places(String specifier) {
    String rest = specifier.substring(name.length());
    return targets.stream().map(each -> Specifiers.resolve(Path.of(""), each + rest)).toList();
  }
}
