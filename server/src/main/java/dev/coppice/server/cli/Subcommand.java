package dev.coppice.server.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** A command that prints an answer, as text or as JSON. Its call returns the exit code. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand
  @SuppressWarnings("NullAway.Init")
  Cli cli;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;
}
