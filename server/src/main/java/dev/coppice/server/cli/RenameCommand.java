package dev.coppice.server.cli;

import dev.coppice.server.query.edit.Changes;
import dev.coppice.server.query.edit.Transaction;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.rename.Doubt;
import dev.coppice.server.query.rename.Rename;
import dev.coppice.server.query.report.RenameAnswers;
import dev.coppice.server.query.report.Words;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rename", description = "Rename a declaration and its uses, and print the diff.")
final class RenameCommand extends WorkspaceCommand {
  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description =
          "FILE:LINE:COL, the FILE:LINE of a declaration, or a name such as Maps.newHashMap.")
  String target = "";

  @Parameters(index = "1", paramLabel = "NAME", description = "The new name.")
  String name = "";

  @Option(names = "--write", description = "Change the files: all of them, or none.")
  boolean write;

  @Option(
      names = "--possible",
      description = "Rename the possible uses too, and list what to review.")
  boolean possible;

  @Override
  int run(Workspace workspace, Terminal out) {
    RenameAnswers.Outcome outcome =
        new RenameAnswers(workspace.report()).rename(target, name, possible);
    Rename rename = outcome.rename();
    Changes changes =
        rename == null || outcome.refusal() != null ? new Changes() : rename.changes();
    if (rename != null && outcome.refusal() != null) {
      out.note("add --possible to rename it all the same");
    } else if (rename != null && write) {
      write(workspace, rename);
      out.note("changed " + Words.count(changes.edits().size(), "file"));
    }
    if (json) {
      List<Doubt> doubts = rename == null ? List.of() : rename.doubts();
      Map<String, Object> result = json(workspace, changes, doubts);
      result.put("written", write && outcome.refusal() == null);
      if (outcome.refusal() != null) {
        result.put("refused", outcome.refusal());
      }
      out.json(result);
    }
    return outcome.refusal() == null ? Cli.SUCCESS : Cli.FINDINGS;
  }

  private static void write(Workspace workspace, Rename rename) {
    try {
      Transaction.write(rename.changes(), rename.texts());
    } catch (Transaction.Failure e) {
      throw new CommandFailure(
          "cannot write " + workspace.name(e.file()) + ": " + e.getMessage(), e);
    }
  }

  private static Map<String, Object> json(
      Workspace workspace, Changes changes, List<Doubt> doubts) {
    List<Object> edits = new ArrayList<>();
    changes
        .edits()
        .forEach(
            (file, all) ->
                all.forEach(
                    each -> edits.add(entry(workspace, file, each.range(), "text", each.text()))));
    List<Object> moves = new ArrayList<>();
    changes
        .moves()
        .forEach(
            (from, to) ->
                moves.add(
                    GraphJson.object(
                        "from", workspace.jsonName(from), "to", workspace.jsonName(to))));
    return GraphJson.object(
        "edits", edits,
        "moves", moves,
        "possible",
            doubts.stream()
                .map(each -> entry(workspace, each.file(), each.range(), "reason", each.reason()))
                .toList());
  }

  private static Object entry(
      Workspace workspace, Path file, Range range, String key, String value) {
    return GraphJson.object(
        "file", workspace.jsonName(file), "range", Workspace.jsonRange(range), key, value);
  }
}
