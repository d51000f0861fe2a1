package dev.coppice.server.cli;

import dev.coppice.server.cache.CacheFolder;
import dev.coppice.server.query.graph.GraphJson;
import dev.coppice.server.query.report.Words;
import dev.coppice.server.workspace.Contents;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "clean", description = "Empty the cache, which all workspaces share.")
final class CleanCommand extends Subcommand {
  @Override
  public Integer call() {
    CacheFolder cache = CacheFolder.ofUser();
    long freed;
    try {
      freed = cache.clean();
    } catch (IOException e) {
      throw new CommandFailure(
          "cannot empty the cache in " + cache.path() + ": " + Contents.reason(e), e);
    }
    if (json) {
      cli.terminal.json(GraphJson.object("cache", cache.path().toString(), "freedBytes", freed));
    } else {
      cli.terminal.line("Freed ", Words.megabytes(freed), " in ", cache.path());
    }
    return Cli.SUCCESS;
  }
}
