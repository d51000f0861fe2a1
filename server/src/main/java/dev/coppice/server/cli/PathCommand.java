package dev.coppice.server.cli;

import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Dependencies;
import dev.coppice.server.query.graph.Step;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "path", description = "Show a shortest chain of imports from one file to another.")
final class PathCommand extends WorkspaceCommand {
  @Parameters(index = "0", paramLabel = "FROM", description = "A path, or part of a file's name.")
  String fromName = "";

  @Parameters(index = "1", paramLabel = "TO", description = "The same.")
  String toName = "";

  @Override
  int run(Workspace workspace, Terminal out) {
    SourceFile from = workspace.file(fromName);
    SourceFile to = workspace.file(toName);
    workspace.noteProblems();
    List<Step> steps = Dependencies.path(workspace.snapshot(), from, to, Cancellation.NEVER);
    if (json) {
      out.json(workspace.graphJson().path(from, to, steps));
    } else if (from == to) {
      out.line(workspace.name(from.path()));
    } else {
      steps.forEach(step -> workspace.print("", step, ""));
    }
    if (!steps.isEmpty() || from == to) {
      return Cli.SUCCESS;
    }
    boolean back = !Dependencies.path(workspace.snapshot(), to, from, Cancellation.NEVER).isEmpty();
    return workspace.nothing(
        workspace.name(from.path())
            + " does not depend on "
            + workspace.name(to.path())
            + (back ? ", but a chain leads the other way" : ""));
  }
}
