package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.engine.Engine;
import dev.coppice.server.engine.Need;
import dev.coppice.server.engine.Status;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Mixin;

/** A command that indexes the workspace and then answers from one snapshot, on a query thread. */
abstract class WorkspaceCommand extends Subcommand {
  @Mixin RootOption rootOption = new RootOption();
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
    Path folder = rootOption.find(cli.workingFolder);
    try (Engine engine = Engine.start(List.of(folder), engineOptions.settings().withWatch(false))) {
      CompletableFuture<?> ready = engine.query(need(folder), (snapshot, cancellation) -> snapshot);
      ProgressBar.showUntil(ready, engine, cli.terminal);
      ready.join();
      int code =
          engine
              .query(
                  Need.NOW, (snapshot, budget) -> answer(snapshot, budget, engine.status(), folder))
              .join();
      cli.terminal.flush(); // The user need not wait for the cache to be written.
      return code;
    }
  }

  static int exitCode(Answer<?> found) {
    return exitCode(found.best());
  }

  static int exitCode(List<?> found) {
    return found.isEmpty() ? Cli.NOTHING_FOUND : Cli.SUCCESS;
  }

  private int answer(Snapshot snapshot, Budget budget, Status status, Path root) {
    Report report = new Report(snapshot, budget, root, cli.workingFolder, cli.terminal, !json);
    try {
      return run(new Workspace(snapshot, status, root, report, cli.terminal), cli.terminal);
    } catch (LookupFailure failure) {
      report.explain(failure);
      return Cli.ERROR;
    }
  }
}
