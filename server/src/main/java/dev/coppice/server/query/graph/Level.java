package dev.coppice.server.query.graph;

import java.nio.file.Path;

/** The graph of files or of folders, as far as the search for cycles needs it. */
public interface Level {
  /** The edges that take effect when a file is loaded. */
  Digraph loadTime();

  Path path(int node);

  /** An import that makes this load-time edge. */
  Step step(int from, int to);

  /** How many file-to-file edges a load-time edge stands for. */
  int weight(int from, int to);
}
