package dev.coppice.server.language.jvm.maven;

import com.google.common.base.Strings;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Guards the paths that a workspace's manifests name. */
public record Workspace(Environment environment) {
  private static final Pattern BUILD_FILE =
      Pattern.compile(
          "pom\\.xml|maven\\.config|gradle\\.properties|.*\\.versions\\.toml|.*\\.gradle(\\.kts)?");

  public Disk disk() {
    return environment.disk();
  }

  /** Whether a path lies in a workspace folder, as it is spelt. */
  public boolean holds(Path path) {
    return environment.roots().stream().anyMatch(path::startsWith);
  }

  /**
   * The real path of a file in the workspace, or in a folder above it, where the rest of a build
   * lies if only one module is open. Null for any other.
   */
  public @Nullable Path buildFile(@Nullable Path path) {
    Path real = path != null && disk().isFile(path) ? disk().real(path) : null;
    if (real == null || holds(real)) {
      return real;
    }
    Path folder = real.getParent();
    String name = String.valueOf(real.getFileName());
    for (String nested : List.of(".mvn", "gradle")) {
      folder = folder != null && folder.endsWith(nested) ? folder.getParent() : folder;
    }
    Path above = folder;
    return above != null
            && BUILD_FILE.matcher(name).matches()
            && environment.roots().stream()
                .map(disk()::real)
                .anyMatch(root -> root != null && root.startsWith(above))
        ? real
        : null;
  }

  /** The text of a {@link #buildFile}; empty if there is none. */
  public String text(@Nullable Path path) {
    Path file = buildFile(path);
    return file == null ? "" : Strings.nullToEmpty(disk().consult(file));
  }

  /** Resolves a manifest's text against a folder; null if it is no path. */
  public static @Nullable Path resolve(Path folder, String path) {
    try {
      return folder.resolve(path).normalize();
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /** The real path of a jar; null if there is none, or only a link to another kind of file. */
  public @Nullable Path jar(@Nullable Path path) {
    Path real = path != null && disk().isFile(path) ? disk().real(path) : null;
    return real != null && real.toString().endsWith(".jar") ? real : null;
  }
}
