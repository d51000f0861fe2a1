package dev.coppice.server.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One checkout as the walk last saw it. Its index is read only once an ignore rule has matched
 * something. All but the two final fields is guarded by its {@link Checkouts}.
 */
final class Checkout {
  /** An index of about 2,000 files, which is read in a few milliseconds. */
  private static final long SMALL_INDEX_BYTES = 200_000;

  final GitFolders folders;
  final GitSettings settings;

  private final Map<String, String> environment;

  /** The stamp of each file that the settings came from, or would if it were there. */
  private final Map<Path, Long> consulted = new HashMap<>();

  private @Nullable TrackedPaths tracked;
  private List<?> indexVersion = List.of();

  Checkout(Path top, Map<String, String> environment) {
    this.environment = environment;
    folders = GitFolders.of(top);
    settings = readSettings();
  }

  /** Whether {@link #tracked} would keep its caller waiting. */
  boolean isSlowToAsk() {
    return tracked == null && index().toFile().length() > SMALL_INDEX_BYTES;
  }

  TrackedPaths tracked(Function<Checkout, TrackedPaths> reader) {
    if (tracked == null) {
      indexVersion = indexVersion();
      tracked = reader.apply(this);
    }
    return tracked;
  }

  /** Whether the repository is gone or another, or its settings are no longer these. */
  boolean isOutdated() {
    if (!Files.exists(folders.top().resolve(GitFolders.DOT_GIT))
        || !folders.equals(GitFolders.of(folders.top()))) {
      return true;
    }
    for (Map.Entry<Path, Long> each : consulted.entrySet()) {
      if (each.getValue() == Stamp.UNSETTLED || each.getValue() != stampOf(each.getKey())) {
        return !settings.equals(readSettings());
      }
    }
    return false;
  }

  /** Catches up with the index, and tells whether it now tracks other files. */
  boolean rereadIndex(Function<Checkout, TrackedPaths> reader) {
    TrackedPaths before = tracked;
    if (before == null || indexVersion.equals(indexVersion())) {
      return false;
    }
    tracked = null;
    return !tracked(reader).isSameAs(before);
  }

  /** The real paths of the folders in which a change may matter to this checkout. */
  Set<Path> watchedFolders() {
    Set<Path> watched = new HashSet<>(Set.of(folders.own()));
    for (Path file : consulted.keySet()) {
      // Not /dev/null, which is a usual way to name no file, and lies in a busy folder.
      if (Files.isRegularFile(file) || !Files.exists(file)) {
        watched.add(Folders.real(file.resolveSibling(".")).normalize());
        watched.add(Folders.real(file).resolveSibling(".").normalize()); // It may be a link.
      }
    }
    return watched;
  }

  private GitSettings readSettings() {
    consulted.clear();
    return GitSettings.read(
        folders,
        environment,
        file -> {
          consulted.put(file, stampOf(file));
          return GitFolders.read(file);
        });
  }

  static long stampOf(Path file) {
    try {
      return Stamp.of(file.toRealPath()).identity();
    } catch (IOException e) {
      return -1;
    }
  }

  private Path index() {
    return folders.own().resolve("index");
  }

  /** Git replaces the index by another file, so even a change within one tick shows. */
  private List<?> indexVersion() {
    try {
      BasicFileAttributes stat = Files.readAttributes(index(), BasicFileAttributes.class);
      return Arrays.asList(stat.fileKey(), stat.size(), stat.lastModifiedTime());
    } catch (IOException e) {
      return List.of();
    }
  }
}
