package dev.coppice.server.query.rename;

import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;

/**
 * A reason for a person to review a rename.
 *
 * @param replacement the new name where the place may be a use, and is renamed if the person
 *     agrees; empty where the doubt is about the whole rename
 */
public record Doubt(Path file, Range range, String reason, String replacement) {
  public boolean isUse() {
    return !replacement.isEmpty();
  }

  static Doubt about(Decl decl, String reason) {
    return new Doubt(decl.file().path(), decl.nameRange(), reason, "");
  }
}
