package dev.coppice.server.query.navigation;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Range;

/** A range of an indexed file. */
public record Place(SourceFile file, Range range) {
  /** A declaration's name; for a file, its start. */
  public static Place of(Decl decl) {
    return new Place(decl.file(), decl.nameRange());
  }
}
