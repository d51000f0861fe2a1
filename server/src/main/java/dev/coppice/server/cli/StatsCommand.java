package dev.coppice.server.cli;

import com.google.common.base.Strings;
import dev.coppice.server.query.graph.Stats;
import dev.coppice.server.query.report.Style;
import dev.coppice.server.query.report.Words;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "stats",
    description = "Sum up the workspace: languages, hubs and external packages.")
final class StatsCommand extends WorkspaceCommand {
  private static final int SHORT_LIST = 10;
  private static final int COLUMN = 11;

  @Option(names = "--all", description = "List 20 hubs, and all packages.")
  boolean all;

  @Override
  int run(Workspace workspace, Terminal out) {
    Stats stats = Stats.of(workspace.graph());
    if (json) {
      out.json(workspace.graphJson().stats(stats));
      return Cli.SUCCESS;
    }
    out.line(Style.STRONG.of(row("Language", "Files", "Symbols", "Edges")));
    for (Stats.Share share : stats.languages()) {
      out.line(row(share));
    }
    out.line(row(new Stats.Share("total", stats.files(), stats.symbols(), stats.edges())));
    out.line();
    out.line(
        Words.count(stats.cycles(), "cycle"),
        ", ",
        Words.count(stats.unresolved(), "unresolved import"));
    list(
        out,
        "Hubs, by dependents",
        stats.hubs(),
        hub -> counted(hub.dependents(), workspace.name(hub.file().path())));
    list(
        out,
        "External packages, by files that use them",
        stats.external(),
        usage -> counted(usage.files(), usage.name()));
    return Cli.SUCCESS;
  }

  private <T> void list(Terminal out, String title, List<T> items, Function<T, String> line) {
    if (items.isEmpty()) {
      return;
    }
    out.line();
    out.line(Style.STRONG.of(title));
    int shown = all ? items.size() : Math.min(SHORT_LIST, items.size());
    items.subList(0, shown).forEach(item -> out.line(line.apply(item)));
    if (shown < items.size()) {
      out.line(Style.FAINT.of("  and " + Words.number(items.size() - shown) + " more with --all"));
    }
  }

  private static String counted(int count, String name) {
    return Strings.padStart(Words.number(count), 7, ' ') + "  " + name;
  }

  private static String row(Stats.Share share) {
    return row(
        share.language(),
        Words.number(share.files()),
        Words.number(share.symbols()),
        Words.number(share.edges()));
  }

  private static String row(String name, String... cells) {
    StringBuilder row = new StringBuilder(Strings.padEnd(name, COLUMN, ' '));
    for (String cell : cells) {
      row.append(Strings.padStart(cell, COLUMN, ' '));
    }
    return row.toString();
  }
}
