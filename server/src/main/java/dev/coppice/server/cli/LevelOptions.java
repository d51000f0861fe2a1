package dev.coppice.server.cli;

import dev.coppice.server.query.graph.FolderGraph;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses between the graph of files and that of folders. */
final class LevelOptions {
  @Option(names = "--folders", description = "Merge each folder's files into one node.")
  boolean folders;

  @Option(
      names = "--depth",
      paramLabel = "N",
      description = "As --folders, and merge deeper folders into their ancestor N below the root.")
  @Nullable Integer depth;

  void validate() {
    if (depth() < 1) {
      throw new CommandFailure("--depth must be at least 1");
    }
  }

  boolean ofFolders() {
    return folders || depth != null;
  }

  int depth() {
    return depth == null ? FolderGraph.ANY_DEPTH : depth;
  }
}
