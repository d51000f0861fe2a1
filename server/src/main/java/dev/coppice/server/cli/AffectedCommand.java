package dev.coppice.server.cli;

import dev.coppice.server.query.affected.Affected;
import dev.coppice.server.query.affected.Link;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.report.AffectedAnswers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "affected",
    description = "List all that a change may affect, such as to choose tests.")
final class AffectedCommand extends WorkspaceCommand {
  /** Stands where a list of tests would, so that a runner which is given it fails. */
  private static final String FAILED = "coppice-affected-failed";

  @Parameters(
      paramLabel = "FILE",
      description = "Changed files or folders. They need not exist any more.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "REV",
      description = "Take all that differs from this Git revision, committed or not.")
  @Nullable String revision;

  @Option(names = "--tests", description = "List only test files.")
  boolean tests;

  @Option(names = "--why", description = "Show the chain from a change to each file.")
  boolean why;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description =
          "Write the list there, and succeed also if it is empty. An error leaves no file.")
  @Nullable Path output;

  /** A pipe loses the exit code, and no output would pass for no tests. */
  static void markFailure(List<String> arguments, Terminal out) {
    if (arguments.indexOf("affected") == 0
        && arguments.contains("--tests")
        && arguments.stream().noneMatch(each -> each.matches("--(json|why|output).*"))) {
      out.line(FAILED);
      out.flush();
    }
  }

  @Override
  void validate() {
    try {
      if (output != null && Files.isRegularFile(cli.workingFolder.resolve(output))) {
        Files.delete(cli.workingFolder.resolve(output));
      }
    } catch (IOException e) {
      throw new CommandFailure("cannot replace " + output, e);
    }
    if (names.isEmpty() && revision == null) {
      throw new CommandFailure("name the changed files, or give --since REV");
    }
  }

  @Override
  int run(Workspace workspace, Terminal out) {
    AffectedAnswers answers = new AffectedAnswers(workspace.report());
    Affected found = answers.find(names, revision, tests);
    if (output != null) {
      write(
          cli.workingFolder.resolve(output),
          found.files().stream().map(each -> workspace.name(each.path)).toList());
    }
    if (json) {
      out.json(json(workspace, found));
    } else if (output == null || why) {
      answers.print(found, why);
    }
    return output == null ? exitCode(found.files()) : Cli.SUCCESS;
  }

  private static void write(Path path, List<String> lines) {
    try {
      WholeFile.write(path, lines.stream().map(each -> each + "\n").collect(Collectors.joining()));
    } catch (IOException e) {
      throw new CommandFailure("cannot write " + path, e);
    }
  }

  private Object json(Workspace workspace, Affected found) {
    Map<String, Object> all =
        GraphJson.object(
            "files", found.files().stream().map(each -> workspace.jsonName(each.path)).toList(),
            "inert", found.inert().stream().map(workspace::jsonName).toList(),
            "unplaced", found.unplaced().stream().map(workspace::jsonName).toList());
    if (why) {
      Map<String, Object> chains = new LinkedHashMap<>();
      for (Link file : found.files()) {
        chains.put(
            workspace.jsonName(file.path),
            file.chain().stream()
                .map(
                    link ->
                        GraphJson.object(
                            "file", workspace.jsonName(link.path), "reason", link.reason))
                .toList());
      }
      all.put("why", chains);
    }
    return all;
  }
}
