package dev.coppice.server.cli;

import dev.coppice.server.cli.Terminal.Style;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.query.graph.Cycle;
import dev.coppice.server.query.graph.FileGraph;
import dev.coppice.server.query.graph.FolderGraph;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "cycles", description = "Show the import cycles, and where to cut them.")
final class CyclesCommand extends WorkspaceCommand {
  @Mixin LevelOptions level = new LevelOptions();

  @Option(names = "--members", description = "List all members of each cycle too.")
  boolean members;

  @Override
  void validate() {
    level.validate();
  }

  @Override
  int run(Workspace workspace, Terminal out) {
    FileGraph graph = workspace.graph();
    List<Cycle> cycles =
        Cycle.in(
            level.ofFolders() ? new FolderGraph(graph, level.depth()) : graph, Cancellation.NEVER);
    if (json) {
      out.json(workspace.graphJson().cycles(cycles, level.ofFolders()));
    } else {
      for (int i = 0; i < cycles.size(); i++) {
        out.verbatim(i == 0 ? "" : "\n");
        String size = Words.count(cycles.get(i).members().size(), noun());
        out.line(Style.STRONG.of("Cycle " + (i + 1) + " of " + cycles.size() + ": " + size));
        print(workspace, cycles.get(i));
      }
    }
    return cycles.isEmpty() ? workspace.nothing("no cycles") : Cli.SUCCESS;
  }

  private void print(Workspace workspace, Cycle cycle) {
    Terminal out = workspace.out();
    out.line("  Shortest loop:");
    cycle.loop().forEach(hop -> print(workspace, hop, ""));
    out.line(cycle.cuts().size() == 1 ? "  Worth cutting:" : "  Worth cutting, in this order:");
    for (Cycle.Cut cut : cycle.cuts()) {
      String cost = level.ofFolders() ? Words.count(cut.imports(), "import") + "; " : "";
      String left = cut.remaining() == 0 ? "no cycle" : Words.count(cut.remaining(), noun());
      print(workspace, cut.hop(), cost + "leaves " + left);
    }
    if (members) {
      out.line("  Members:");
      cycle.members().forEach(member -> out.line("    ", workspace.name(member)));
    }
  }

  private void print(Workspace workspace, Cycle.Hop hop, String remark) {
    if (!level.ofFolders()) {
      workspace.print("    ", hop.step(), remark);
      return;
    }
    String edge = workspace.name(hop.from()) + " -> " + workspace.name(hop.to());
    workspace.out().line("    ", edge, Style.FAINT.of(remark.isEmpty() ? "" : "  " + remark));
    workspace.print("      as in ", hop.step(), "");
  }

  private String noun() {
    return level.ofFolders() ? "folder" : "file";
  }
}
