package dev.coppice.server.cli;

import dev.coppice.server.query.navigation.Place;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "definition", description = "Show where a name is defined.")
final class DefinitionCommand extends SubjectCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    List<Place> places = workspace.subject(target).definitions();
    SourceLines lines = new SourceLines(workspace);
    if (json) {
      out.json(Map.of("definitions", places.stream().map(lines::json).toList()));
    } else {
      places.forEach(place -> lines.print("", place));
    }
    return places.isEmpty() ? nothing(workspace, places, "definition") : Cli.SUCCESS;
  }
}
