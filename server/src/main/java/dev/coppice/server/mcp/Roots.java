package dev.coppice.server.mcp;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Chooses the workspace's folders where the user named none. */
final class Roots {
  private Roots() {}

  /** The real paths of those of a client's roots that are folders on this machine. */
  static List<Path> ofClient(List<String> uris) {
    List<Path> folders = new ArrayList<>();
    for (String uri : uris) {
      try {
        Path folder = uri.startsWith("file:") ? Path.of(URI.create(uri.replace(" ", "%20"))) : null;
        if (folder != null && Files.isDirectory(folder)) {
          folders.add(folder.toRealPath());
        }
      } catch (IllegalArgumentException | IOException e) {
        System.err.println("coppice: cannot open one of the client's roots");
      }
    }
    return folders;
  }

  /**
   * The repository that the server starts in, else the working folder; none if that would index all
   * of a user's files. Some clients start their servers in {@code /} or the home folder, and some
   * users keep a repository of their settings there.
   */
  static List<Path> ofProcess(Path repository) {
    for (Path folder : List.of(repository, real(Path.of("")))) {
      Path home =
          Path.of(
              Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
      if (folder.getParent() != null && !real(home).startsWith(folder)) {
        return List.of(folder);
      }
    }
    return List.of();
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath();
    }
  }
}
