package dev.coppice.server.cli;

import dev.coppice.server.cli.Terminal.Style;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.lookup.Subject;
import dev.coppice.server.query.navigation.Callers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "callers", description = "List who calls a function, with each call.")
final class CallersCommand extends SubjectCommand {
  @Override
  int run(Workspace workspace, Terminal out) {
    Subject subject = workspace.subject(target);
    List<Decl> decls = subject.declarations();
    List<Callers.Calls> callers = Callers.of(subject.binder(), decls, Cancellation.NEVER);
    SourceLines lines = new SourceLines(workspace);
    List<Object> entries = new ArrayList<>();
    for (Callers.Calls calls : callers) {
      Decl caller = calls.other();
      String name =
          caller.isFile() ? workspace.jsonName(caller.file().path()) : caller.qualifiedName();
      if (json) {
        Map<String, Object> entry = GraphJson.object("name", name, "kind", caller.kind().id());
        entry.putAll(workspace.jsonPlace(caller.file(), caller.nameRange()));
        entry.put("calls", calls.sites().stream().map(site -> lines.json(site.place())).toList());
        entries.add(entry);
      } else {
        out.line(caller.kind().id() + " ", Style.STRONG.of(name));
        calls.sites().forEach(site -> lines.print("  ", site.place()));
      }
    }
    if (json) {
      out.json(Map.of("callers", entries));
    }
    return callers.isEmpty() ? nothing(workspace, decls, "callers") : Cli.SUCCESS;
  }
}
