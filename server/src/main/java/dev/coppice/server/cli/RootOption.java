package dev.coppice.server.cli;

import dev.coppice.server.index.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The choice of a workspace. */
public final class RootOption {
  @Option(
      names = "--root",
      paramLabel = "DIR",
      description = "The workspace (default: the enclosing repository, else the current folder).")
  @Nullable Path root;

  public boolean isNamed() {
    return root != null;
  }

  /** Its real path. */
  public Path find(Path workingFolder) {
    Path folder = root == null ? workingFolder : workingFolder.resolve(root);
    for (Path above = folder; root == null && above != null; above = above.getParent()) {
      if (isRepository(above)) {
        folder = above;
        break;
      }
    }
    if (!Files.isDirectory(folder)) {
      throw new CommandFailure("the workspace " + folder + " is not a folder");
    }
    if (!Files.isReadable(folder)) {
      throw new CommandFailure("the workspace " + folder + " is not readable");
    }
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw new CommandFailure("cannot open the workspace " + folder, e);
    }
  }

  /** The same, but null for a folder that nobody named and that shows no sign of a project. */
  @Nullable Path findProject(Path workingFolder) {
    Path folder = find(workingFolder);
    String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
    return root != null
            || isRepository(folder)
            || Arrays.stream(names).anyMatch(ProjectFiles::isProjectFile)
        ? folder
        : null;
  }

  private static boolean isRepository(Path folder) {
    return Files.exists(folder.resolve(".git"))
        || Files.isDirectory(folder.resolve(".hg"))
        || Files.isDirectory(folder.resolve(".jj"));
  }
}
