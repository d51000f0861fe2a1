package dev.coppice.server.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a checkout keeps git's data. In a worktree or a submodule {@code .git} is a file, which
 * names the real folder.
 *
 * @param top the checkout itself
 * @param own holds its index
 * @param common holds what all worktrees of the repository share, such as the configuration
 */
public record GitFolders(Path top, Path own, Path common) {
  static final String DOT_GIT = ".git";

  /** Git skips a larger ignore file too. */
  private static final int LARGEST_FILE = 100 << 20;

  /** The nearest checkout at or above a folder, under the name that the folder has for it. */
  public static @Nullable Path topAround(Path folder) {
    Path top = folder;
    while (top != null && !Files.exists(top.resolve(DOT_GIT))) {
      top = top.getParent();
    }
    return top;
  }

  public static GitFolders of(Path folder) {
    Path top = Folders.real(folder);
    Path dotGit = top.resolve(DOT_GIT);
    try {
      String pointer = read(dotGit);
      Path own =
          Folders.real(
              pointer.isEmpty()
                  ? dotGit
                  : top.resolve(pointer.substring(pointer.indexOf(':') + 1).strip()));
      return new GitFolders(
          top, own, Folders.real(own.resolve(read(own.resolve("commondir")).strip())));
    } catch (InvalidPathException e) {
      return new GitFolders(top, dotGit, dotGit);
    }
  }

  /** Whether {@code git worktree add} made this checkout from the other's repository. */
  boolean isWorktreeOf(GitFolders other) {
    if (common.equals(other.common)) {
      return true;
    }
    // The pointer is absolute, so it leads astray once the repository is copied or mounted.
    Path entry = Path.of("worktrees", String.valueOf(own.getFileName()));
    return own.endsWith(entry) && Files.isDirectory(other.common.resolve(entry));
  }

  /** The text of one of git's files; empty if it cannot be read, which is how git takes it. */
  static String read(Path file) {
    try {
      // A file of the system that would block, as some in /proc do, has no size.
      long size = Files.isRegularFile(file) ? Files.size(file) : 0;
      return size > 0 && size <= LARGEST_FILE ? Contents.text(Contents.read(file)) : "";
    } catch (IOException e) {
      return "";
    }
  }
}
