package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.query.navigation.Callers;
import dev.coppice.server.query.report.UseAnswers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "callers", description = "List who calls a function, with each call.")
final class CallersCommand extends SubjectsCommand {
  @Mixin FilterOptions filter = new FilterOptions();

  @Override
  void validate() {
    filter.validate();
  }

  @Override
  int run(Workspace workspace, Terminal out, String one) {
    Answer<Callers.Calls> callers =
        new UseAnswers(workspace.report(), one, filter.filter()).callers();
    if (json) {
      out.json(Workspace.json("callers", workspace.jsonCalls(callers)));
    }
    return exitCode(callers);
  }
}
