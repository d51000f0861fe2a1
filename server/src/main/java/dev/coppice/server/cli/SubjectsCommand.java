package dev.coppice.server.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** A command that answers for each of several declarations in turn. */
abstract class SubjectsCommand extends SubjectCommand {
  @Parameters(index = "1..*", paramLabel = "TARGET", description = "Further targets.")
  List<String> others = new ArrayList<>();

  /** Prints the answer for one target, and returns its exit code. */
  abstract int run(Workspace workspace, Terminal out, String one);

  @Override
  final int run(Workspace workspace, Terminal out) {
    return workspace.forEach(target, others, json, one -> run(workspace, out, one));
  }
}
