package dev.coppice.server.cli;

import dev.coppice.server.engine.Need;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.lookup.FileLookup;
import dev.coppice.server.query.outline.Outline;
import dev.coppice.server.query.report.SymbolAnswers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "outline", description = "Show what a file declares, as a tree.")
final class OutlineCommand extends WorkspaceCommand {
  @Parameters(paramLabel = "FILE", description = "A path, or part of a file's name.")
  String name = "";

  @Override
  Need need(Path root) {
    Path path = FileLookup.existing(cli.workingFolder, name);
    return path != null && path.startsWith(root) ? Need.file(path) : Need.COMPLETE;
  }

  @Override
  int run(Workspace workspace, Terminal out) {
    SourceFile file = workspace.report().fileOrDocument(name);
    List<Outline> outline = new SymbolAnswers(workspace.report()).outline(file);
    if (json) {
      out.json(GraphJson.object("file", workspace.jsonName(file.path()), "symbols", json(outline)));
    }
    return exitCode(outline);
  }

  private static List<Object> json(List<Outline> entries) {
    List<Object> symbols = new ArrayList<>();
    for (Outline entry : entries) {
      symbols.add(
          GraphJson.object(
              "name", entry.name(),
              "kind", entry.kind().id(),
              "detail", entry.detail(),
              "range", Workspace.jsonRange(entry.nameRange()),
              "extent", Workspace.jsonRange(entry.range()),
              "children", json(entry.children())));
    }
    return symbols;
  }
}
