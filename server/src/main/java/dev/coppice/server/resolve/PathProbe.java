package dev.coppice.server.resolve;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Import;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tries a written path below several folders. The disk is asked only where the index has none. */
public final class PathProbe {
  private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private PathProbe() {}

  /** The path that a URL spells, without its query and fragment. A leading hash is a name's. */
  public static String pathOfUrl(String url) {
    String path = url.split("\\?|(?<=.)#", 2)[0].replace("+", "%2B");
    return URLDecoder.decode(LONE_PERCENT.matcher(path).replaceAll("%25"), StandardCharsets.UTF_8);
  }

  /**
   * The first indexed file, else the first thing on disk, which may be a link to one; else null.
   */
  public static @Nullable Resolution below(
      Snapshot layout, List<Path> folders, String path, Import wanted) {
    List<Path> candidates = new ArrayList<>();
    for (Path folder : folders) {
      Path candidate = join(folder, path);
      SourceFile file = candidate == null ? null : layout.file(candidate);
      if (file != null) {
        return Resolution.of(file, wanted);
      }
      if (candidate != null) {
        candidates.add(candidate);
      }
    }
    for (Path candidate : candidates) {
      Path real = layout.disk().real(candidate);
      if (real != null) {
        SourceFile linked = layout.file(real);
        return linked == null ? new Resolution.Unindexed(candidate) : Resolution.of(linked, wanted);
      }
    }
    return null;
  }

  /** Null where the text can be no path. */
  public static @Nullable Path join(Path folder, String path) {
    try {
      return folder.resolve(path).normalize();
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /** As {@link #join}, for a project file's path, which may have been written on Windows. */
  public static @Nullable Path joinWritten(Path folder, String written) {
    return join(folder, written.replace('\\', '/'));
  }

  /** A file's folder and those above it, as far as its workspace folder. */
  public static List<Path> upwards(Snapshot layout, SourceFile file) {
    Path root = Objects.requireNonNullElse(layout.rootOf(file.path()), file.folder());
    List<Path> folders = new ArrayList<>();
    for (Path at = file.folder(); at != null && at.startsWith(root); at = at.getParent()) {
      folders.add(at);
    }
    return folders;
  }
}
