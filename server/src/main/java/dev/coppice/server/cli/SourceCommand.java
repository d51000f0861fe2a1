package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.query.report.SourceAnswers;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "source", description = "Show a declaration with its documentation and its body.")
final class SourceCommand extends SubjectsCommand {
  @Override
  int run(Workspace workspace, Terminal out, String one) {
    SourceAnswers answers = new SourceAnswers(workspace.report());
    Answer<SourceAnswers.Source> sources = answers.source(one);
    if (json) {
      Answer<Object> entries =
          sources.map(
              source -> {
                Map<String, Object> entry = workspace.jsonDecl(source.decl());
                entry.put("signature", answers.excerpts().signature(source.decl()));
                entry.put("documentation", answers.excerpts().documentation(source.decl()));
                entry.put("firstLine", source.firstLine());
                entry.put("text", String.join("\n", source.lines()));
                return entry;
              });
      out.json(Workspace.json("sources", entries));
    }
    return exitCode(sources);
  }
}
