package dev.coppice.server.query.assist;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes sense of half-typed code by parsing a copy in which something is filled in. */
final class Drafts {
  private Drafts() {}

  /**
   * The first wanted reference at {@code nameAt}: in the text as it is, or in a copy with one of
   * the fillers inserted at the cursor. A copy's snapshot is seen by nobody else.
   */
  static @Nullable Cursor reference(
      Cursor typed, String text, int nameAt, List<String> fillers, Predicate<Cursor> wanted) {
    Snapshot snapshot = typed.binder().snapshot();
    SourceFile file = typed.unit().file();
    Range at = typed.unit().lines().range(nameAt, nameAt);
    int gap = Math.min(typed.offset(), text.length());
    Cursor cursor = Cursor.at(snapshot, typed.binder().budget(), file, at.line(), at.column());
    for (int tried = 0; !startsAt(cursor, nameAt) || !wanted.test(cursor); tried++) {
      if (tried == fillers.size()) {
        return null;
      }
      String filled = text.substring(0, gap) + fillers.get(tried) + text.substring(gap);
      if (snapshot.sources().parse(Request.Job.FACTS, file.language(), filled)
          instanceof Reply.Facts facts) {
        Snapshot.Editor editor = snapshot.edit();
        FileSummary summary = Codec.decodeSummary(facts.summary());
        SourceFile draft = editor.put(file.path(), file.language(), summary, facts::body);
        cursor = Cursor.at(editor.build(), typed.binder().budget(), draft, at.line(), at.column());
      }
    }
    return cursor;
  }

  /**
   * A declaration as the file's real text has it, since a draft's offsets are off after the gap.
   */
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

  private static boolean startsAt(Cursor cursor, int nameAt) {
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
