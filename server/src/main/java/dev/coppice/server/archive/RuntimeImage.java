package dev.coppice.server.archive;

import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The class files of a JDK since version 9, with those of all modules side by side. */
public final class RuntimeImage implements Archive {
  private static final URI JRT = URI.create("jrt:/");

  /** Another JDK's reader maps the image and loads classes, which is done once for each. */
  private static final Map<FileVersion, RuntimeImage> OPENED = new ConcurrentHashMap<>();

  /** A package's folder in the module that holds it. */
  private record Listing(@Nullable Path folder, List<String> names) {}

  private final FileVersion version;
  private final Set<String> folders = new HashSet<>();
  private final Map<String, Listing> listings = new ConcurrentHashMap<>();
  private @Nullable FileSystem image;
  private String damage = "";

  /**
   * Unless that JDK runs Coppice, this runs the reader in its {@code lib/jrt-fs.jar}. So the folder
   * must be the user's choice, and never a workspace's.
   */
  public static RuntimeImage ofTrusted(Path home) {
    return OPENED.computeIfAbsent(
        FileVersion.of(home.resolve("lib/modules")), version -> new RuntimeImage(home, version));
  }

  private RuntimeImage(Path home, FileVersion version) {
    this.version = version;
    try {
      FileSystem opened =
          Files.isSameFile(home, Path.of(System.getProperty("java.home")))
              ? FileSystems.getFileSystem(JRT)
              : FileSystems.newFileSystem(JRT, Map.of("java.home", home.toString()));
      for (String name : list(opened.getPath("/packages"))) {
        folders.add(name.replace('.', '/'));
      }
      image = opened;
    } catch (IOException | RuntimeException | LinkageError e) {
      damage = "cannot be read";
    }
  }

  @Override
  public FileVersion version() {
    return version;
  }

  @Override
  public Set<String> folders() {
    return folders;
  }

  @Override
  public List<String> names(String folder) {
    return listing(folder).names;
  }

  @Override
  public byte[] read(String folder, String name) throws IOException {
    Path place = listing(folder).folder;
    if (place == null) {
      throw new IOException("it is not in the image");
    }
    return Files.readAllBytes(place.resolve(name));
  }

  @Override
  public String damage() {
    return damage;
  }

  private Listing listing(String folder) {
    FileSystem files = image;
    return files == null || !folders.contains(folder)
        ? new Listing(null, List.of())
        : listings.computeIfAbsent(folder, unused -> find(files, folder));
  }

  /** A package is also listed for each module that has only packages below it. */
  private static Listing find(FileSystem files, String folder) {
    try {
      for (String module : list(files.getPath("/packages", folder.replace('/', '.')))) {
        Path place = files.getPath("/modules", module, folder);
        List<String> names = list(place);
        names.removeIf(name -> !name.endsWith(".class"));
        if (!names.isEmpty()) {
          return new Listing(place, names.stream().sorted().distinct().toList());
        }
      }
    } catch (IOException e) {
      // Then the package is absent.
    }
    return new Listing(null, List.of());
  }

  private static List<String> list(Path folder) throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path each : entries) {
        names.add(String.valueOf(each.getFileName()));
      }
    }
    return names;
  }
}
