package dev.coppice.server.cli;

import dev.coppice.server.cli.Terminal.Style;
import dev.coppice.server.cli.Terminal.Styled;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.Dependencies;
import picocli.CommandLine.Command;

@Command(name = "deps", description = "List the files and packages that a file depends on.")
final class DepsCommand extends NeighboursCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    SourceFile file = workspace.file(name);
    workspace.noteProblems();
    Dependencies found =
        Dependencies.of(workspace.snapshot(), file, transitive, Cancellation.NEVER);
    if (json) {
      out.json(workspace.graphJson().dependencies(found));
    } else {
      print(workspace, found.files());
      for (Dependencies.External each : found.external()) {
        out.line(
            workspace.place(file.path(), each.range()),
            " -> ",
            each.name(),
            Style.FAINT.of("  (external)"));
      }
      for (Dependencies.Unresolved each : found.unresolved()) {
        Styled reason = Style.MATCH.of("  (unresolved: " + each.reason() + ")");
        out.line(workspace.place(file.path(), each.range()), " -> ", each.specifier(), reason);
      }
    }
    boolean none =
        found.files().isEmpty() && found.external().isEmpty() && found.unresolved().isEmpty();
    return none
        ? workspace.nothing(workspace.name(file.path()) + " depends on nothing")
        : Cli.SUCCESS;
  }
}
