package dev.coppice.server.cli;

import dev.coppice.server.query.report.HierarchyAnswers;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
    name = "implementations",
    description = "List a type's subtypes and supertypes, or the overrides of a member.")
final class ImplementationsCommand extends SubjectsCommand {
  @Override
  int run(Workspace workspace, Terminal out, String one) {
    HierarchyAnswers.Relatives found =
        new HierarchyAnswers(workspace.report(), one).implementations();
    if (json) {
      Map<String, Object> answer =
          Workspace.json("implementations", found.below().map(workspace::jsonDecl));
      answer.put("supertypes", found.above().map(workspace::jsonDecl).exact());
      out.json(answer);
    }
    return exitCode(found.below());
  }
}
