package dev.coppice.server.cli;

import dev.coppice.server.query.lookup.Filter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The choice of the results that are wanted. */
final class FilterOptions {
  @Option(
      names = "--path",
      paramLabel = "PATH",
      description = "Only results in this file, folder or glob; with ! before it, none of them.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      split = ",",
      description = "Only this kind of symbol (class), of reference (write) or of caller (method).")
  List<String> kinds = new ArrayList<>();

  @Option(names = "--tests", description = "Only results in test files.")
  boolean onlyTests;

  @Option(names = "--no-tests", description = "No results in test files.")
  boolean noTests;

  void validate() {
    if (onlyTests && noTests) {
      throw new CommandFailure("--tests and --no-tests disagree");
    }
  }

  Filter filter() {
    return new Filter(paths, kinds, (onlyTests || noTests) ? onlyTests : null);
  }
}
