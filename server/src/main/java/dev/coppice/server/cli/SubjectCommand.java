package dev.coppice.server.cli;

import java.util.List;
import picocli.CommandLine.Parameters;

/** A command about one declaration. */
abstract class SubjectCommand extends WorkspaceCommand {
  @Parameters(
      paramLabel = "TARGET",
      description =
          "FILE:LINE:COL, the FILE:LINE of a declaration, or a name such as Maps.newHashMap.")
  String target = "";

  /** Why there is no answer: the target means no declaration, or that has none of {@code what}. */
  int nothing(Workspace workspace, List<?> declarations, String what) {
    return workspace.nothing(
        declarations.isEmpty()
            ? target + " leads to no declaration in the workspace"
            : target + " has no " + what);
  }
}
