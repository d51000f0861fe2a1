package dev.coppice.server.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's folders, and the one name of each file in them: its real path, spelt from the
 * folder as the user gave it, since an editor would not know its own files by another. Immutable.
 */
public final class Folders {
  private final Map<Path, Path> rootByRealPath = new LinkedHashMap<>();
  private final List<Path> roots = new ArrayList<>();

  public Folders(List<Path> given) {
    for (Path each : given) {
      Path root = each.toAbsolutePath().normalize();
      rootByRealPath.putIfAbsent(real(root), root);
    }
    for (Path root : rootByRealPath.values()) {
      roots.add(canonical(root));
    }
  }

  public List<Path> roots() {
    return List.copyOf(roots);
  }

  /** The innermost folder that holds a canonical path. */
  public @Nullable Path rootOf(Path path) {
    Path found = null;
    for (Path root : roots) {
      if (path.startsWith(root) && (found == null || root.startsWith(found))) {
        found = root;
      }
    }
    return found;
  }

  /** The name under which a path is indexed. It need not exist. */
  public Path canonical(Path path) {
    Path given = path.toAbsolutePath().normalize();
    Path real = real(given);
    Map.Entry<Path, Path> outermost = null;
    for (Map.Entry<Path, Path> root : rootByRealPath.entrySet()) {
      if (real.startsWith(root.getKey())
          && (outermost == null || outermost.getKey().startsWith(root.getKey()))) {
        outermost = root;
      }
    }
    return outermost == null
        ? given
        : outermost.getValue().resolve(outermost.getKey().relativize(real));
  }

  /** A path with its links followed, as far as it exists. */
  static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      Path parent = path.getParent();
      return parent == null ? path : real(parent).resolve(path.getFileName());
    }
  }
}
