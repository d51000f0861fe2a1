package dev.coppice.server.cli;

import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.report.SourceLines;
import dev.coppice.server.query.report.SymbolAnswers;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "definition", description = "Show where a name is defined.")
final class DefinitionCommand extends SubjectCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    List<Place> places = new SymbolAnswers(workspace.report()).definitions(target);
    if (json) {
      SourceLines lines = new SourceLines(workspace.snapshot());
      out.json(
          Map.of(
              "definitions",
              places.stream().map(place -> workspace.jsonLine(lines, place)).toList()));
    }
    return exitCode(places);
  }
}
