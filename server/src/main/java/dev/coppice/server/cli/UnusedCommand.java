package dev.coppice.server.cli;

import dev.coppice.server.index.Decl;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.report.Style;
import dev.coppice.server.query.unused.Unused;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
    name = "unused",
    description = "List the files and top-level declarations that nothing uses.")
final class UnusedCommand extends WorkspaceCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    workspace.report().noteProblems();
    Unused found = Unused.in(workspace.snapshot(), workspace.report().budget());
    if (json) {
      out.json(json(workspace, found));
    } else {
      found.files().forEach(file -> out.line(Style.PLACE.of(workspace.name(file.path()))));
      for (Decl decl : found.declarations()) {
        out.line(
            workspace.report().place(decl.file().path(), decl.nameRange()),
            "  " + decl.name(),
            Style.FAINT.of("  " + decl.kind().id()));
      }
    }
    boolean isEmpty = found.files().isEmpty() && found.declarations().isEmpty();
    if (isEmpty) {
      out.note("nothing is known to be unused");
    }
    found.incomplete().forEach(cause -> out.note("a use may have been missed: " + cause));
    return isEmpty ? Cli.NOTHING_FOUND : Cli.SUCCESS;
  }

  private static Object json(Workspace workspace, Unused found) {
    List<Object> declarations = new ArrayList<>();
    for (Decl decl : found.declarations()) {
      Map<String, Object> entry = GraphJson.object("name", decl.name(), "kind", decl.kind().id());
      entry.putAll(workspace.jsonPlace(decl.file(), decl.nameRange()));
      declarations.add(entry);
    }
    return GraphJson.object(
        "files", found.files().stream().map(file -> workspace.jsonName(file.path())).toList(),
        "declarations", declarations,
        "incomplete", found.incomplete());
  }
}
