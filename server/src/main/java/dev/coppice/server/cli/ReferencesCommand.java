package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.query.navigation.Use;
import dev.coppice.server.query.report.SourceLines;
import dev.coppice.server.query.report.UseAnswers;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "references", description = "List the uses of a declaration.")
final class ReferencesCommand extends SubjectsCommand {
  @Option(names = "--declarations", description = "List the declarations too.")
  boolean declarations;

  @Mixin FilterOptions filter = new FilterOptions();

  @Override
  void validate() {
    filter.validate();
  }

  @Override
  int run(Workspace workspace, Terminal out, String one) {
    Answer<Use> uses =
        new UseAnswers(workspace.report(), one, filter.filter()).references(declarations);
    if (json) {
      SourceLines lines = new SourceLines(workspace.snapshot());
      out.json(
          Workspace.json(
              "references",
              uses.map(
                  use -> {
                    Map<String, Object> entry = workspace.jsonLine(lines, use.place());
                    entry.put("role", use.role().id());
                    return entry;
                  })));
    }
    return exitCode(uses);
  }
}
