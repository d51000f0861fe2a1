package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.query.navigation.Callers;
import dev.coppice.server.query.report.HierarchyAnswers;
import picocli.CommandLine.Command;

@Command(name = "callees", description = "List what a function calls, each at its definition.")
final class CalleesCommand extends SubjectsCommand {
  @Override
  int run(Workspace workspace, Terminal out, String one) {
    Answer<Callers.Calls> callees = new HierarchyAnswers(workspace.report(), one).callees();
    if (json) {
      out.json(Workspace.json("callees", workspace.jsonCalls(callees)));
    }
    return exitCode(callees);
  }
}
