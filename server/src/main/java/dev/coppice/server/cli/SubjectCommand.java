package dev.coppice.server.cli;

import picocli.CommandLine.Parameters;

/** A command about one declaration. */
abstract class SubjectCommand extends WorkspaceCommand {
  @Parameters(
      paramLabel = "TARGET",
      description =
          "FILE:LINE:COL, the FILE:LINE of a declaration, or a name such as Maps.newHashMap.")
  String target = "";
}
