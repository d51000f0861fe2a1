package dev.coppice.server.cli;

import picocli.CommandLine.Parameters;

/** A command about one declaration. */
abstract class SubjectCommand extends WorkspaceCommand {
  @Parameters(
      paramLabel = "TARGET",
      description =
          "A name such as Maps.newHashMap, FILE:NAME, the FILE:LINE of a declaration, FILE:LINE:COL or FILE:LINE:NAME.")
  String target = "";
}
