package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.navigation.Callers;
import dev.coppice.server.query.report.SourceLines;
import dev.coppice.server.query.report.SymbolAnswers;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "callers", description = "List who calls a function, with each call.")
final class CallersCommand extends SubjectCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    SymbolAnswers answers = new SymbolAnswers(workspace.report());
    Answer<Callers.Calls> callers = answers.callers(target);
    if (json) {
      SourceLines lines = new SourceLines(workspace.snapshot());
      Answer<Object> entries =
          callers.map(
              calls -> {
                Decl caller = calls.other();
                Map<String, Object> entry =
                    GraphJson.object("name", answers.nameOf(caller), "kind", caller.kind().id());
                entry.putAll(workspace.jsonPlace(caller.file(), caller.nameRange()));
                entry.put(
                    "calls",
                    calls.sites().stream()
                        .map(site -> workspace.jsonLine(lines, site.place()))
                        .toList());
                return entry;
              });
      out.json(Workspace.json("callers", entries));
    }
    return exitCode(callers);
  }
}
