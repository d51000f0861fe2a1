package dev.coppice.server.cli;

import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Need;
import dev.coppice.server.query.lookup.LookupFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that indexes the workspace and then answers from one snapshot, on a query thread. */
abstract class WorkspaceCommand extends Subcommand {
  @Option(
      names = "--root",
      paramLabel = "DIR",
      description = "The workspace (default: the enclosing repository, else the current folder).")
  @Nullable Path root;

  @Mixin EngineOptions engineOptions = new EngineOptions();

  /** Prints the answer, and returns the exit code. */
  abstract int run(Workspace workspace, Terminal out);

  /** Refuses bad options before any time goes into indexing. */
  void validate() {}

  /** What must be indexed for a complete answer. */
  Need need(Path root) {
    return Need.COMPLETE;
  }

  @Override
  public final Integer call() {
    validate();
    Path folder = findRoot();
    try (Engine engine = Engine.start(List.of(folder), engineOptions.settings().withWatch(false))) {
      CompletableFuture<?> ready = engine.query(need(folder), (snapshot, cancellation) -> snapshot);
      ProgressBar.showUntil(ready, engine, cli.terminal);
      ready.join();
      int code =
          engine
              .query(
                  Need.NOW,
                  (snapshot, cancellation) ->
                      answer(
                          new Workspace(
                              snapshot, engine.status(), folder, cli.workingFolder, cli.terminal)))
              .join();
      cli.terminal.flush(); // The user need not wait for the cache to be written.
      return code;
    }
  }

  private int answer(Workspace workspace) {
    try {
      return run(workspace, cli.terminal);
    } catch (LookupFailure failure) {
      workspace.explain(failure);
      return Cli.ERROR;
    }
  }

  private Path findRoot() {
    Path folder = root == null ? cli.workingFolder : cli.workingFolder.resolve(root);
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

  private static boolean isRepository(Path folder) {
    return Files.exists(folder.resolve(".git"))
        || Files.isDirectory(folder.resolve(".hg"))
        || Files.isDirectory(folder.resolve(".jj"));
  }
}
