package dev.coppice.server.query.affected;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.workspace.Contents;
import dev.coppice.server.workspace.InertGit;
import dev.coppice.server.workspace.Limits;
import dev.coppice.worker.facts.FirstLine;
import dev.coppice.worker.facts.Language;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.dircache.DirCacheIterator;
import org.eclipse.jgit.errors.LargeObjectException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.PathFilter;
import org.jspecify.annotations.Nullable;

/**
 * How the files on disk differ from a Git revision, whether committed, staged or neither. It
 * compares them itself, since JGit's own comparison runs the filters that a repository configures.
 * For one thread.
 */
public final class GitChanges {
  private final Path root;
  private final Cancellation cancellation;
  private final Map<Path, Change> changes = new TreeMap<>();
  private final Set<Path> tracked = new HashSet<>();

  private GitChanges(Path root, Cancellation cancellation) {
    this.root = root;
    this.cancellation = cancellation;
  }

  /**
   * The changes below a workspace folder, by path.
   *
   * @throws LookupFailure where there is no such repository or revision
   */
  public static List<Change> since(
      Snapshot snapshot, Path root, String revision, Cancellation cancellation) {
    InertGit.install();
    Path top = root;
    while (top != null && !Files.exists(top.resolve(Constants.DOT_GIT))) {
      top = top.getParent();
    }
    if (top == null) {
      throw new LookupFailure("the workspace is not in a Git repository");
    }
    GitChanges git = new GitChanges(root, cancellation);
    try {
      git.compare(top, revision);
    } catch (RevisionSyntaxException e) {
      throw new LookupFailure(revision + " is not one revision");
    } catch (IOException | IllegalArgumentException e) {
      throw new LookupFailure("cannot read " + revision + " from Git: " + e.getMessage());
    }
    List<Path> present = new ArrayList<>(snapshot.projectFiles());
    snapshot.files().forEach(file -> present.add(file.path()));
    for (Path path : present) {
      if (!git.tracked.contains(path)) {
        git.changes.put(path, new Change(path, null));
      }
    }
    return List.copyOf(git.changes.values());
  }

  private void compare(Path top, String revision) throws IOException {
    try (Repository repository =
            new FileRepositoryBuilder().setWorkTree(top.toFile()).setMustExist(true).build();
        TreeWalk walk = new TreeWalk(repository)) {
      ObjectId tree = revision.isBlank() ? null : repository.resolve(revision + "^{tree}");
      if (tree == null) {
        throw new IOException("there is no such revision; a shallow clone may have to fetch it");
      }
      walk.addTree(tree);
      walk.addTree(new DirCacheIterator(repository.readDirCache()));
      walk.setRecursive(true);
      if (!top.startsWith(root)) {
        walk.setFilter(
            PathFilter.create(top.relativize(root).toString().replace(File.separatorChar, '/')));
      }
      Instant staged = Instant.ofEpochMilli(repository.getIndexFile().lastModified());
      while (walk.next()) {
        cancellation.check();
        Path path = top.resolve(walk.getPathString()).normalize();
        if (path.startsWith(root)) {
          compareEntry(walk, path, staged);
        }
      }
    }
  }

  private void compareEntry(TreeWalk walk, Path path, Instant staged) throws IOException {
    ObjectId old = walk.getObjectId(0);
    if (walk.getFileMode(0) == FileMode.GITLINK) {
      compareSubmodule(path, old);
      return;
    }
    tracked.add(path);
    DirCacheIterator index = walk.getTree(1, DirCacheIterator.class);
    DirCacheEntry entry = index == null ? null : index.getDirCacheEntry();
    boolean added = walk.getFileMode(0) == FileMode.MISSING;
    if (added
        || !isUnchanged(
            path, old, entry != null && old.equals(entry.getObjectId()) ? entry : null, staged)) {
      changes.put(path, new Change(path, added ? null : oldText(walk, path, old)));
    }
  }

  private void compareSubmodule(Path folder, ObjectId commit) {
    try {
      if (Files.exists(folder.resolve(Constants.DOT_GIT)) && folder.toRealPath().equals(folder)) {
        compare(folder, commit.name());
      }
    } catch (IOException e) {
      // None of its files is known to be tracked, so all count as new.
    }
  }

  /** Takes the index's entry if that holds the same content; its stamp then spares the reading. */
  private static boolean isUnchanged(
      Path path, ObjectId old, @Nullable DirCacheEntry entry, Instant staged) {
    try {
      BasicFileAttributes now =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      Instant modified = now.lastModifiedTime().toInstant();
      if (entry != null
          && entry.getLength() == now.size()
          && entry.getLastModifiedInstant().equals(modified)
          && modified.isBefore(staged)) {
        return true;
      }
      if (now.isSymbolicLink()) {
        return isBlob(old, Files.readSymbolicLink(path).toString().getBytes(UTF_8));
      }
      if (!now.isRegularFile()
          || now.size() > Limits.DEFAULT_FILE_BYTES
          || !path.toRealPath().equals(path)) {
        return false;
      }
      byte[] content = Files.readAllBytes(path);
      // Git may have changed the line ends as it checked the file out.
      return isBlob(old, content)
          || isBlob(
              old, new String(content, ISO_8859_1).replace("\r\n", "\n").getBytes(ISO_8859_1));
    } catch (IOException e) {
      return entry != null && entry.isSkipWorkTree(); // A sparse checkout has not deleted it.
    }
  }

  private static boolean isBlob(ObjectId id, byte[] content) {
    try (ObjectInserter.Formatter hash = new ObjectInserter.Formatter()) {
      return id.equals(hash.idFor(Constants.OBJ_BLOB, content));
    }
  }

  private static @Nullable String oldText(TreeWalk walk, Path path, ObjectId old)
      throws IOException {
    String name = String.valueOf(path.getFileName());
    if (Language.ofFileName(name) == null && !FirstLine.decides(name)) {
      return null;
    }
    try {
      return Contents.text(
          Contents.utf8(
              walk.getObjectReader().open(old).getCachedBytes((int) Limits.DEFAULT_FILE_BYTES)));
    } catch (MissingObjectException | LargeObjectException e) {
      return null; // A partial clone lacks old contents.
    }
  }
}
