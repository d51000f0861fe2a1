package dev.coppice.server.resolve;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Import;
import java.util.List;

/**
 * Finds the files that one language's imports lead to, by that language's own rules. One serves all
 * snapshots of a layout, from any thread: it may remember what it learns of paths, project files
 * and signatures, and nothing else about a file.
 */
public interface Resolver {
  Resolution resolve(SourceFile from, Import wanted);

  /** What is wrong with the language's project files, one entry a file. Reads them all. */
  default List<Problem> problems() {
    return List.of();
  }
}
