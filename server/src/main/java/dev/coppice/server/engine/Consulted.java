package dev.coppice.server.engine;

import dev.coppice.server.workspace.Stamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The stamps of the files that resolvers have read, whether or not the walk finds them. */
final class Consulted {
  private static final long ABSENT = -1;

  private final Map<Path, Long> identities = new ConcurrentHashMap<>();
  private volatile Set<Path> paths = Set.of();

  /** Takes the snapshots' live set of consulted paths. */
  void follow(Set<Path> live) {
    paths = live;
  }

  boolean contains(Path path) {
    return paths.contains(path);
  }

  /** To be called before a file is read. */
  void note(Path path) {
    if (contains(path)) {
      identities.computeIfAbsent(path, Consulted::identity);
    }
  }

  /** Whether any of those in a scope has changed since it was read. */
  boolean changed(Predicate<Path> scope) {
    return identities
        .entrySet()
        .removeIf(
            each ->
                scope.test(each.getKey())
                    && (each.getValue() == Stamp.UNSETTLED
                        || each.getValue() != identity(each.getKey())));
  }

  private static long identity(Path path) {
    try {
      return Stamp.of(path).identity();
    } catch (IOException e) {
      return ABSENT;
    }
  }
}
