package dev.coppice.server.language.python;

import dev.coppice.server.imports.PathImports;
import dev.coppice.server.index.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Proposes the dotted names of modules in one snapshot. A module goes by its <i>place</i>: the path
 * of its file without the ending, or of its package's folder.
 */
record ModuleNames(Snapshot snapshot) {
  private static final Pattern DOTTED =
      Pattern.compile("\\.*+(?:[\\p{L}_][\\p{L}\\p{N}_]*+(?:\\.(?!$)|$))*+");
  private static final List<String> PROJECT_FILES =
      List.of("pyproject.toml", "setup.cfg", "setup.py", "manage.py");

  static Path placeOf(Path file) {
    String stem = String.valueOf(file.getFileName()).replaceFirst("\\.pyi?$", "");
    return stem.equals("__init__") ? parentOf(file) : file.resolveSibling(stem);
  }

  static Path parentOf(Path place) {
    return Objects.requireNonNullElse(place.getParent(), place);
  }

  static boolean isValid(String dotted) {
    return !dotted.isEmpty() && DOTTED.matcher(dotted).matches();
  }

  /** What stands before a module's own name in its full one; empty for a top-level module. */
  static String parentName(String full, String own) {
    return full.substring(0, full.length() - own.length()).replaceFirst("(?<=[^.])\\.$", "");
  }

  static String below(Path root, Path place) {
    return PathImports.relative(root, place).replace('/', '.');
  }

  /** The folder that is likely on the search path for a module's sake. */
  Path rootOf(Path place) {
    Path top = Objects.requireNonNullElse(snapshot.rootOf(place), parentOf(place));
    Path root = null;
    for (Path at = place; at.startsWith(top) && at.getParent() != null; at = at.getParent()) {
      if (isPackage(at)) {
        root = at.getParent();
      } else if (!at.equals(place) && (at.endsWith("src") || isProject(at))) {
        return root != null && !at.endsWith("src") ? root : at;
      }
    }
    return root != null ? root : top;
  }

  /** A relative name, if a folder and a module lie in one package. */
  @Nullable String relative(Path folder, Path place) {
    String dots = ".";
    Path base = folder;
    for (; !place.startsWith(base); base = parentOf(base)) {
      dots += ".";
    }
    Path root = rootOf(place);
    return base.startsWith(root) && !base.equals(root) ? dots + below(base, place) : null;
  }

  boolean isProject(Path folder) {
    return PROJECT_FILES.stream().anyMatch(name -> snapshot.disk().isFile(folder.resolve(name)));
  }

  private boolean isPackage(Path folder) {
    return snapshot.file(folder.resolve("__init__.py")) != null
        || snapshot.file(folder.resolve("__init__.pyi")) != null;
  }
}
