package dev.coppice.server.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A file with its present size and time. The size is negative if it is no regular file. */
public record FileVersion(Path path, long size, long modified) {
  public static FileVersion of(Path path) {
    try {
      BasicFileAttributes stat = Files.readAttributes(path, BasicFileAttributes.class);
      return new FileVersion(
          path, stat.isRegularFile() ? stat.size() : -1, stat.lastModifiedTime().toMillis());
    } catch (IOException e) {
      return new FileVersion(path, -1, 0);
    }
  }

  public boolean isCurrent() {
    FileVersion now = of(path);
    return now.size == size && now.modified == modified;
  }

  /** A short text that no other file or version has, be it one that was made to look alike. */
  public String digest(String salt) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256")
              .digest((salt + ' ' + size + ' ' + modified + ' ' + path).getBytes(UTF_8));
      return HexFormat.of().formatHex(hash, 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has SHA-256", e);
    }
  }
}
