package dev.coppice.worker.syntax;

import dev.coppice.worker.wire.WorkerFiles;

/** Chooses between the two parsers. */
public final class Parsers {
  private Parsers() {}

  /** The optimized parser where its library loads and is wanted, else the portable one. */
  public static Parser best() {
    if (WorkerFiles.expectsOptimizedParser()) {
      try {
        return new OptimizedParser();
      } catch (UnsatisfiedLinkError builtForAnotherSystem) {
        return portable();
      }
    }
    return portable();
  }

  public static Parser portable() {
    return new PortableParser();
  }
}
