package dev.coppice.server.cache;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.DosFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the cache lies. Only Coppice's own files in it are ever measured or deleted. */
public record CacheFolder(Path path) {
  private static final String STORE = "facts-1.db";
  private static final String SECRET = "secret";
  private static final int SECRET_BYTES = 16;

  /** No user's own folder has this name, should the cache be put among other things. */
  private static final String LIBRARIES = "unpacked-libraries";

  /** {@code COPPICE_CACHE_DIR}, else the platform's folder for a user's caches. */
  public static CacheFolder ofUser() {
    Path chosen = Path.of(variable("COPPICE_CACHE_DIR"));
    if (!chosen.toString().isEmpty()) {
      return new CacheFolder(chosen.toAbsolutePath());
    }
    String system = System.getProperty("os.name");
    boolean windows = system.startsWith("Windows");
    Path caches = Path.of(variable(windows ? "LOCALAPPDATA" : "XDG_CACHE_HOME"));
    if (!caches.isAbsolute()) {
      String home = variable("HOME").isEmpty() ? System.getProperty("user.home") : variable("HOME");
      caches = Path.of(home, system.startsWith("Mac") ? "Library/Caches" : ".cache");
    }
    return new CacheFolder(caches.toAbsolutePath().resolve("coppice"));
  }

  /** Holds library files that had to be unpacked or written. */
  public Path libraries() {
    return path.resolve(LIBRARIES);
  }

  public long bytes() throws IOException {
    long total = 0;
    for (Path file : files()) {
      total += Files.exists(file) ? Files.size(file) : 0;
    }
    return total + walkLibraries(false);
  }

  /** Empties the cache and returns the bytes freed. Running servers move to a new store. */
  public long clean() throws IOException {
    long freed = bytes();
    for (Path file : files()) {
      Files.deleteIfExists(file);
    }
    walkLibraries(true);
    return freed;
  }

  Path store() {
    return path.resolve("index").resolve(STORE);
  }

  /** The hash of {@link Key}s. Processes that end up with different secrets only share less. */
  HashFunction secretHash() {
    Path file = store().resolveSibling(SECRET);
    byte[] secret = new byte[SECRET_BYTES];
    try {
      prepare();
      if (Files.exists(file) && Files.size(file) == SECRET_BYTES) {
        secret = Arrays.copyOf(Files.readAllBytes(file), SECRET_BYTES);
      } else {
        new SecureRandom().nextBytes(secret);
        Files.write(file, secret);
      }
    } catch (IOException e) {
      new SecureRandom().nextBytes(secret); // The store meets the same fault, and reports it.
    }
    ByteBuffer halves = ByteBuffer.wrap(secret);
    return Hashing.sipHash24(halves.getLong(), halves.getLong());
  }

  /** Changes when the store is replaced. Null if there is none, or the system does not tell. */
  @Nullable Object storeIdentity() {
    try {
      return Files.readAttributes(store(), BasicFileAttributes.class).fileKey();
    } catch (IOException e) {
      return null;
    }
  }

  /** Makes the store's folder private. This fails on another user's, which is not to be trusted. */
  void prepare() throws IOException {
    Path folder = Files.createDirectories(path.resolve("index"));
    PosixFileAttributeView view = Files.getFileAttributeView(folder, PosixFileAttributeView.class);
    if (view != null) {
      view.setPermissions(PosixFilePermissions.fromString("rwx------"));
      // Closing any handle on a store that is open would drop this process's locks on it.
      if (!Files.exists(store())) {
        store().toFile().createNewFile();
        Files.setPosixFilePermissions(store(), PosixFilePermissions.fromString("rw-------"));
      }
    }
  }

  /** Adds up the unpacked files, and follows no link. Servers may write more meanwhile. */
  private long walkLibraries(boolean delete) throws IOException {
    class Walker extends SimpleFileVisitor<Path> {
      long total;

      @Override
      public FileVisitResult visitFile(Path file, BasicFileAttributes stat) throws IOException {
        total += stat.size();
        if (delete) {
          if (stat instanceof DosFileAttributes dos && dos.isReadOnly()) {
            Files.setAttribute(file, "dos:readonly", false, LinkOption.NOFOLLOW_LINKS);
          }
          Files.deleteIfExists(file);
        }
        return FileVisitResult.CONTINUE;
      }

      @Override
      public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
        if (failure instanceof NoSuchFileException) {
          return FileVisitResult.CONTINUE;
        }
        throw failure;
      }

      @Override
      public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
        if (delete) {
          folder.toFile().delete(); // It stays if a server has just written into it.
        }
        return FileVisitResult.CONTINUE;
      }
    }
    Walker walker = new Walker();
    Files.walkFileTree(libraries(), walker);
    return walker.total;
  }

  private List<Path> files() {
    Path store = store();
    return List.of(
        store.resolveSibling(STORE + "-wal"),
        store.resolveSibling(STORE + "-shm"),
        store,
        store.resolveSibling(SECRET));
  }

  private static String variable(String name) {
    String value = System.getenv(name);
    return value == null ? "" : value;
  }
}
