package dev.coppice.server.query.assist;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes sense of half-typed code by parsing a copy in which something is filled in. */
final class Drafts {
  private Drafts() {}

  /**
   * The reference at {@code nameAt} in the first copy that has one there, each copy having one of the
   * fillers inserted at {@code gap}. Its snapshot is seen by nobody else.
   */
  static @Nullable Cursor referenceIn(
      Cursor original, String text, int gap, List<String> fillers, int nameAt) {
    Snapshot snapshot = original.binder().snapshot();
    SourceFile file = original.unit().file();
    Range at = original.unit().lines().range(nameAt, nameAt);
    for (String filler : fillers) {
      String filled = text.substring(0, gap) + filler + text.substring(gap);
      if (snapshot.sources().parse(Request.Job.FACTS, file.language(), filled)
          instanceof Reply.Facts facts) {
        Snapshot.Editor editor = snapshot.edit();
        SourceFile draft =
            editor.put(
                file.path(), file.language(), Codec.decodeSummary(facts.summary()), facts::body);
        Cursor cursor = Cursor.at(editor.build(), draft, at.line(), at.column());
        if (startsAt(cursor, nameAt)) {
          return cursor;
        }
      }
    }
    return null;
  }

  /** A declaration as the file's real text has it, since a draft's offsets are off after the gap. */
  static Decl original(Cursor original, Decl decl) {
    if (decl.file() != original.unit().file() && decl.file().id() == original.unit().file().id()) {
      for (Decl each : original.unit().named(decl.name())) {
        if (each.nameRange().line() == decl.nameRange().line() && each.kind() == decl.kind()) {
          return each;
        }
      }
    }
    return decl;
  }

  static boolean startsAt(Cursor cursor, int nameAt) {
    return cursor.reference() >= 0 && cursor.unit().exprs().offset(cursor.reference()) == nameAt;
  }

  /** Where the name that ends at an offset starts. */
  static int nameStart(String text, int end) {
    int start = end;
    while (start > 0
        && (Character.isUnicodeIdentifierPart(text.charAt(start - 1))
            || text.charAt(start - 1) == '$')) {
      start--;
    }
    return start;
  }
}
