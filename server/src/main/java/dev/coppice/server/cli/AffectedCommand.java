package dev.coppice.server.cli;

import dev.coppice.server.query.affected.Affected;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.report.GraphAnswers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "affected",
    description = "List all that a change may affect, such as to choose tests.")
final class AffectedCommand extends WorkspaceCommand {
  @Parameters(
      paramLabel = "FILE",
      description = "Changed files or folders. They need not exist any more.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "REV",
      description = "Take all that differs from this Git revision, committed or not.")
  @Nullable String revision;

  @Option(names = "--tests", description = "List only test files.")
  boolean tests;

  @Override
  void validate() {
    if (names.isEmpty() && revision == null) {
      throw new CommandFailure("name the changed files, or give --since REV");
    }
  }

  @Override
  int run(Workspace workspace, Terminal out) {
    Affected.Result result = new GraphAnswers(workspace.report()).affected(names, revision, tests);
    if (json) {
      out.json(
          GraphJson.object(
              "files",
              result.files().stream().map(workspace::jsonName).toList(),
              "inert",
              result.inert().stream().map(workspace::jsonName).toList()));
    }
    return exitCode(result.files());
  }
}
