package dev.coppice.server.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Stands for some content and how it is read. It is a SipHash under the cache's secret, so that no
 * workspace can forge the key of another's file, with a checksum and the length against chance.
 */
public final class Key {
  private final byte[] digest;

  Key(byte[] digest) {
    this.digest = digest;
  }

  static Key of(HashFunction secretHash, String reader, byte[] content) {
    CRC32C checksum = new CRC32C();
    checksum.update(content);
    Hasher hasher = secretHash.newHasher().putBytes((reader + '\n').getBytes(UTF_8));
    return new Key(
        ByteBuffer.allocate(Long.BYTES * 2)
            .putLong(hasher.putBytes(content).hash().asLong())
            .putInt((int) checksum.getValue())
            .putInt(content.length)
            .array());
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
