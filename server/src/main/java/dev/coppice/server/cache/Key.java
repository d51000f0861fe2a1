package dev.coppice.server.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** The SHA-256 of some content and of how it is read. */
public final class Key {
  private final byte[] digest;

  Key(byte[] digest) {
    this.digest = digest;
  }

  /** {@code reader} names all besides the content that facts depend on. */
  public static Key of(String reader, byte[] content) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      sha.update((reader + '\n').getBytes(UTF_8));
      return new Key(sha.digest(content));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }

  byte[] digest() {
    return digest;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Key key && Arrays.equals(digest, key.digest);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(digest);
  }
}
