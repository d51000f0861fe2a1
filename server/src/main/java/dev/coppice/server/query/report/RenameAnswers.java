package dev.coppice.server.query.report;

import dev.coppice.server.index.Decl;
import dev.coppice.server.query.edit.Diff;
import dev.coppice.server.query.lookup.LookupFailure;
import dev.coppice.server.query.lookup.Subject;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.server.query.rename.Doubt;
import dev.coppice.server.query.rename.Refusal;
import dev.coppice.server.query.rename.Rename;
import dev.coppice.server.query.rename.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works a rename out, and tells its diff or why it is refused. It writes nothing. */
public final class RenameAnswers {
  private static final int MAX_DOUBTS = 50;

  /**
   * What came of asking.
   *
   * @param rename null where it is refused whatever a person may say
   * @param refusal null where it may be applied
   */
  public record Outcome(@Nullable Rename rename, @Nullable String refusal) {}

  private final Report report;

  public RenameAnswers(Report report) {
    this.report = report;
  }

  /**
   * Prints the diff, or the refusal as notes. The index must be complete.
   *
   * @param withPossible whether to rename the possible uses too, and not refuse for a doubt
   * @throws LookupFailure where the target is no one thing
   */
  public Outcome rename(String target, String name, boolean withPossible) {
    Rename rename;
    try {
      rename = Rename.of(targetOf(target), name);
    } catch (Refusal refusal) {
      Place place = refusal.place();
      String reason =
          refusal.reason()
              + (place == null
                  ? ""
                  : " (" + report.place(place.file().path(), place.range()).text() + ")");
      report.out().note("cannot rename " + target + ": " + reason);
      return new Outcome(null, reason);
    }
    if (!rename.doubts().isEmpty()) {
      report
          .out()
          .note(withPossible ? "review these places:" : "cannot rename " + target + " exactly:");
      list(rename.doubts());
      if (!withPossible) {
        return new Outcome(rename, rename.doubts().get(0).reason());
      }
    }
    if (report.showsLines()) {
      Diff.of(report.snapshot(), rename.changes()).forEach(report.out()::code);
    }
    return new Outcome(rename, null);
  }

  private Target targetOf(String text) {
    Subject subject = report.subject(text);
    Cursor cursor = subject.cursor();
    if (cursor != null) {
      return Target.at(cursor);
    }
    List<Decl> named = subject.declarations().exact();
    if (named.isEmpty()) {
      throw new LookupFailure(text + " leads to no declaration");
    }
    return Target.of(subject.binder(), named);
  }

  private void list(List<Doubt> doubts) {
    for (Doubt doubt : doubts.subList(0, Math.min(MAX_DOUBTS, doubts.size()))) {
      report
          .out()
          .detail("  " + report.place(doubt.file(), doubt.range()).text() + "  " + doubt.reason());
    }
    if (doubts.size() > MAX_DOUBTS) {
      report.out().detail("  and " + Words.number(doubts.size() - MAX_DOUBTS) + " more");
    }
  }
}
