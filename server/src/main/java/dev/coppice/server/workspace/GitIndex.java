package dev.coppice.server.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.util.FS;

/** Reads git's index with JGit, or else asks a {@code git} that lies outside the workspace. */
public final class GitIndex {
  /**
   * A tracked file, with the size and the time that it had on the disk when git last looked.
   *
   * @param hidden whether a sparse checkout leaves it out
   */
  public record Entry(UserGit.Entry file, boolean hidden, long size, Instant modified) {}

  private GitIndex() {}

  public static List<Entry> entries(GitFolders git, List<Path> workspace) throws IOException {
    return read(git, workspace, GitIndex::entryOf, entry -> entry);
  }

  static List<String> paths(GitFolders git, List<Path> workspace) throws IOException {
    return read(git, workspace, DirCacheEntry::getPathString, entry -> entry.file.path());
  }

  private static <T> List<T> read(
      GitFolders git,
      List<Path> workspace,
      Function<DirCacheEntry, T> ofRead,
      Function<Entry, T> ofListed)
      throws IOException {
    Path index = git.own().resolve("index");
    if (!Files.isRegularFile(index) || Files.size(index) == 0) {
      return List.of();
    }
    try {
      InertGit.install();
      DirCache entries = DirCache.read(index.toFile(), FS.DETECTED);
      List<T> all = new ArrayList<>();
      for (int i = 0; i < entries.getEntryCount(); i++) {
        all.add(ofRead.apply(entries.getEntry(i)));
      }
      return all;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      // It is split, sparse or of SHA-256; or so damaged that it claims billions of entries.
      return UserGit.find(git, workspace).index().stream().map(ofListed).toList();
    }
  }

  private static Entry entryOf(DirCacheEntry read) {
    return new Entry(
        new UserGit.Entry(read.getRawMode(), read.getObjectId().name(), read.getPathString()),
        read.isSkipWorkTree(),
        Integer.toUnsignedLong(read.getLength()),
        read.getLastModifiedInstant());
  }
}
