package dev.coppice.server.query.report;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.query.affected.Affected;
import dev.coppice.server.query.affected.Change;
import dev.coppice.server.query.affected.GitChanges;
import dev.coppice.server.query.affected.Link;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks what a change affects, and tells the answer with what it had to assume. */
public final class AffectedAnswers {
  private final Report report;

  public AffectedAnswers(Report report) {
    this.report = report;
  }

  /** Takes the changes that are named, and with a revision also all since then. */
  public Affected find(List<String> names, @Nullable String revision, boolean onlyTests) {
    Snapshot snapshot = report.snapshot();
    List<Change> changes = new ArrayList<>(Change.named(snapshot, report.workingFolder(), names));
    List<Path> missing = changes.stream().map(Change::path).filter(Files::notExists).toList();
    if (revision != null) {
      changes.addAll(GitChanges.since(snapshot, report.root(), revision, report.budget()));
    }
    report.noteProblems();
    Affected found = Affected.by(snapshot, changes, onlyTests, report.budget());
    note("not on disk, so counted as deleted", missing);
    note("left out of the index, so counted as changed", found.unread());
    note("its uses are unknown, so all tests of its package count", found.unplaced());
    note("taken for documentation", found.inert());
    report.budget().causes().forEach(cause -> report.out().note("all tests count, as " + cause));
    if (found.files().isEmpty()) {
      report.nothing(
          changes.isEmpty()
              ? "nothing has changed"
              : "no " + (onlyTests ? "test" : "source") + " file is affected");
    }
    return found;
  }

  /** One path a line; with {@code why}, each above the chain that leads to it. */
  public void print(Affected found, boolean why) {
    for (Link file : found.files()) {
      if (why) {
        report.line(report.name(file.path));
        for (Link link : file.chain()) {
          report.line(
              "  ", Style.PLACE.of(report.name(link.path)), Style.FAINT.of("  " + link.reason));
        }
      } else {
        report.entry(file.path);
      }
    }
  }

  private void note(String what, List<Path> paths) {
    if (!paths.isEmpty()) {
      report.out().note(what + ": " + Names.some(paths.stream().map(report::name).toList()));
    }
  }
}
