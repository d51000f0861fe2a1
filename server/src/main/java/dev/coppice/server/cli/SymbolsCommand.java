package dev.coppice.server.cli;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.report.SymbolAnswers;
import dev.coppice.server.query.report.Words;
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "symbols", description = "Search the workspace's symbols, the best match first.")
final class SymbolsCommand extends WorkspaceCommand {
  private static final int MAX_LIMIT = 1_000_000;

  @Parameters(
      index = "0",
      paramLabel = "QUERY",
      description = "A name, its start, its humps (ImLi), or a qualified name (Maps.newHash).")
  String query = "";

  @Parameters(index = "1..*", paramLabel = "QUERY", description = "Further queries.")
  List<String> others = new ArrayList<>();

  @Mixin FilterOptions filter = new FilterOptions();

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "Show at most this many (default: 100).")
  int limit = SymbolSearch.LIMIT;

  @Override
  void validate() {
    filter.validate();
    if (limit < 1 || limit > MAX_LIMIT) {
      throw new CommandFailure("--limit must be from 1 to " + Words.number(MAX_LIMIT));
    }
  }

  @Override
  int run(Workspace workspace, Terminal out) {
    return workspace.forEach(query, others, json, one -> run(workspace, out, one));
  }

  private int run(Workspace workspace, Terminal out, String one) {
    Answer<Hit> answer = new SymbolAnswers(workspace.report()).search(one, limit, filter.filter());
    List<Hit> hits = answer.exact();
    if (json) {
      List<Object> entries = new ArrayList<>();
      for (Hit hit : hits.subList(0, Math.min(limit, hits.size()))) {
        Map<String, Object> entry =
            GraphJson.object(
                "name", hit.name(), "kind", hit.kind().id(), "container", hit.container());
        entry.putAll(workspace.jsonPlace(hit.file(), hit.range()));
        entries.add(entry);
      }
      out.json(
          GraphJson.object(
              "symbols", entries, "more", hits.size() > limit, "incomplete", answer.incomplete()));
    } else if (hits.size() > limit) {
      out.note("more match than these " + Words.number(limit) + "; raise --limit to see them");
    }
    return exitCode(hits);
  }
}
