package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.report.SourceLines;
import dev.coppice.server.query.report.SymbolAnswers;
import picocli.CommandLine.Command;

@Command(name = "definition", description = "Show where a name is defined.")
final class DefinitionCommand extends SubjectsCommand {
  @Override
  int run(Workspace workspace, Terminal out, String one) {
    Answer<Place> places = new SymbolAnswers(workspace.report()).definitions(one);
    if (json) {
      SourceLines lines = new SourceLines(workspace.snapshot());
      out.json(
          Workspace.json("definitions", places.map(place -> workspace.jsonLine(lines, place))));
    }
    return exitCode(places);
  }
}
