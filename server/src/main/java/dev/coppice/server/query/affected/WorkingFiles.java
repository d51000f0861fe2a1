package dev.coppice.server.query.affected;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.server.workspace.GitFolders;
import dev.coppice.server.workspace.GitIndex;
import dev.coppice.server.workspace.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Compares a checkout's files with git's objects, by their hashes. For one thread. */
final class WorkingFiles {
  private final Instant indexWritten;
  private final MessageDigest digest;

  WorkingFiles(GitFolders git, String hashFunction) {
    indexWritten = Instant.ofEpochMilli(git.own().resolve("index").toFile().lastModified());
    try {
      digest = MessageDigest.getInstance(hashFunction);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Takes the index's entry if that holds the same blob; its stamp then spares the reading. */
  boolean holds(Path path, String blob, GitIndex.@Nullable Entry staged) {
    try {
      BasicFileAttributes now =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      Instant modified = now.lastModifiedTime().toInstant();
      if (staged != null
          && staged.size() == now.size()
          && staged.modified().equals(modified)
          && modified.isBefore(indexWritten)) {
        return true;
      }
      if (now.isSymbolicLink()) {
        return isBlob(blob, Files.readSymbolicLink(path).toString().getBytes(UTF_8));
      }
      if (!now.isRegularFile() || !path.toRealPath().equals(path)) {
        return false;
      }
      if (now.size() > Limits.DEFAULT_FILE_BYTES) {
        return isLargeBlob(blob, path, now.size());
      }
      byte[] content = Files.readAllBytes(path);
      // Git may have changed the line ends as it checked the file out.
      return isBlob(blob, content)
          || isBlob(
              blob, new String(content, ISO_8859_1).replace("\r\n", "\n").getBytes(ISO_8859_1));
    } catch (IOException e) {
      return false;
    }
  }

  private boolean isBlob(String id, byte[] content) {
    start(content.length);
    return id.equals(HexFormat.of().formatHex(digest.digest(content)));
  }

  private boolean isLargeBlob(String id, Path file, long size) throws IOException {
    start(size);
    Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return id.equals(HexFormat.of().formatHex(digest.digest()));
  }

  private void start(long size) {
    digest.reset();
    digest.update(("blob " + size + "\0").getBytes(UTF_8));
  }
}
