package dev.coppice.server.cli;

import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
import dev.coppice.server.query.lookup.Subject;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.navigation.Use;
import java.util.ArrayList;
import java.util.List;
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
    Subject subject = workspace.subject(target);
    List<Decl> decls = subject.declarations();
    List<Use> uses = new ArrayList<>(References.of(subject.binder(), decls, Cancellation.NEVER));
    uses.removeIf(use -> !declarations && use.role() == Use.Role.DECLARATION);
    SourceLines lines = new SourceLines(workspace);
    if (json) {
      List<Object> entries = new ArrayList<>();
      for (Use use : uses) {
        Map<String, Object> entry = lines.json(use.place());
        entry.put("role", use.role().name().toLowerCase(Locale.ROOT));
        entries.add(entry);
      }
      out.json(Map.of("references", entries));
    } else {
      uses.forEach(use -> lines.print("", use.place()));
    }
    return uses.isEmpty() ? nothing(workspace, decls, "references") : Cli.SUCCESS;
  }
}
