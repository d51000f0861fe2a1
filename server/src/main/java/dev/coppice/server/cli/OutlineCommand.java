package dev.coppice.server.cli;

import dev.coppice.server.cli.Terminal.Style;
import dev.coppice.server.cli.Terminal.Styled;
import dev.coppice.server.engine.Need;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.lookup.FileLookup;
import dev.coppice.server.query.outline.Outline;
import dev.coppice.worker.facts.Range;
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
    SourceFile file = workspace.file(name);
    List<Outline> outline = Outline.of(file.unit());
    if (json) {
      out.json(GraphJson.object("file", workspace.jsonName(file.path()), "symbols", json(outline)));
    } else {
      int lastLine = file.unit().lines().count();
      int width =
          workspace.place(file.path(), new Range(lastLine, 99, lastLine, 99)).text().length();
      print(workspace, file, outline, width + 1);
    }
    return outline.isEmpty()
        ? workspace.nothing(workspace.name(file.path()) + " declares no symbol")
        : Cli.SUCCESS;
  }

  private static void print(
      Workspace workspace, SourceFile file, List<Outline> entries, int column) {
    for (Outline entry : entries) {
      Styled place = workspace.place(file.path(), entry.nameRange());
      String gap = " ".repeat(Math.max(1, column - place.text().length()));
      workspace
          .out()
          .line(
              place,
              gap,
              entry.kind().id() + " ",
              Style.STRONG.of(entry.name()),
              Style.FAINT.of(entry.detail()));
      print(workspace, file, entry.children(), column + 2);
    }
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
