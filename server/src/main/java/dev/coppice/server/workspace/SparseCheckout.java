package dev.coppice.server.workspace;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tracked files that a checkout leaves off the disk. Immutable. */
public final class SparseCheckout {
  private final Path top;

  /** Their paths from the top, as git spells them; null if those are unknown. */
  private final @Nullable NavigableSet<String> hidden;

  private SparseCheckout(Path top, @Nullable NavigableSet<String> hidden) {
    this.top = top;
    this.hidden = hidden;
  }

  /** That of the repository around a folder. Outside any, nothing is hidden. */
  public static SparseCheckout around(Path folder, List<Path> workspace) {
    Path top = GitFolders.topAround(folder);
    NavigableSet<String> hidden = new TreeSet<>();
    GitFolders git = top == null ? null : GitFolders.of(top);
    if (top == null || git == null || !Files.exists(git.own().resolve("info/sparse-checkout"))) {
      return new SparseCheckout(top == null ? folder : top, hidden);
    }
    try {
      for (GitIndex.Entry entry : GitIndex.entries(git, workspace)) {
        if (entry.hidden()) {
          hidden.add(entry.file().path());
        }
      }
      return new SparseCheckout(top, hidden);
    } catch (IOException e) {
      return new SparseCheckout(top, null);
    }
  }

  /** The repository's top folder, or else the one that was asked about. */
  public Path top() {
    return top;
  }

  /** Whether a hidden file may be meant by a path: with another ending, or in it as a folder. */
  public boolean hides(Path path) {
    if (hidden == null || !path.startsWith(top)) {
      return hidden == null;
    }
    String whole = top.relativize(path).toString().replace(File.separatorChar, '/');
    String stem = whole.replaceFirst("(?<=[^/])\\.[^./]*$", "");
    return hidden.contains(whole) || hasBelow(hidden, whole + "/") || hasBelow(hidden, stem + ".");
  }

  /** Whether the name of any hidden file passes a test. */
  public boolean hidesFile(Predicate<String> test) {
    return hidden == null
        || hidden.stream().anyMatch(path -> test.test(path.substring(path.lastIndexOf('/') + 1)));
  }

  private static boolean hasBelow(NavigableSet<String> paths, String prefix) {
    String next = paths.ceiling(prefix);
    return next != null && next.startsWith(prefix);
  }
}
