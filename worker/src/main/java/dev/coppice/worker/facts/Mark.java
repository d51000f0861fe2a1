package dev.coppice.worker.facts;

/**
 * Something that one language's extractor tells its rules about a declaration or a reference. Each
 * language lists its marks in one enum, of at most {@link #LIMIT} constants; kin share that enum.
 */
public interface Mark {
  /** As many as fit into a reference's head. */
  int LIMIT = Integer.SIZE - Exprs.MARK_SHIFT;

  int ordinal();

  default int bit() {
    return 1 << ordinal();
  }
}
