package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.query.navigation.Use;
import dev.coppice.server.query.report.SourceLines;
import dev.coppice.server.query.report.SymbolAnswers;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "references", description = "List the uses of a declaration.")
final class ReferencesCommand extends SubjectCommand {
  @Option(names = "--declarations", description = "List the declarations too.")
  boolean declarations;

  @Override
  int run(Workspace workspace, Terminal out) {
    Answer<Use> uses = new SymbolAnswers(workspace.report()).references(target, declarations);
    if (json) {
      SourceLines lines = new SourceLines(workspace.snapshot());
      out.json(
          Workspace.json(
              "references",
              uses.map(
                  use -> {
                    Map<String, Object> entry = workspace.jsonLine(lines, use.place());
                    entry.put("role", use.role().name().toLowerCase(Locale.ROOT));
                    return entry;
                  })));
    }
    return exitCode(uses);
  }
}
