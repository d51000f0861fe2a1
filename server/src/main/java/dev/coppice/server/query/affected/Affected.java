package dev.coppice.server.query.affected;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.GapKind;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.project.Inventory;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.FileSummary;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.Codec;
import dev.coppice.worker.wire.Reply;
import dev.coppice.worker.wire.Request;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * All that may behave differently after some changes. It chooses tests to run, so where in doubt it
 * includes. Uses count as they are now and, in a draft that no other query sees, as they were
 * before a file was deleted or lost a declaration.
 *
 * @param files the source files that exist, by path; the changed ones are among them
 * @param inert the changed files that affect nothing, as documentation does
 * @param unplaced the changed files whose uses are unknown, for which their packages' tests count
 * @param unread the files that are missing from the index, and so count as changed
 */
public record Affected(List<Link> files, List<Path> inert, List<Path> unplaced, List<Path> unread) {
  public static Affected by(Snapshot now, List<Change> changes, boolean onlyTests, Budget budget) {
    if (changes.isEmpty()) {
      return new Affected(List.of(), List.of(), List.of(), List.of());
    }
    Set<Path> paths = new TreeSet<>();
    changes.forEach(change -> paths.add(change.path()));
    Snapshot before = before(now, changes, budget);
    Spread spread = new Spread(before, paths, budget);
    List<Path> inert = new ArrayList<>();
    List<Path> unplaced = new ArrayList<>();
    for (Path path : paths) {
      if (now.rootOf(path) == null && !spread.configuresCode(path)) {
        continue; // Of what lies above the workspace, only settings such as a lock file count.
      }
      Link link = new Link(path, Files.exists(path) ? "changed" : "was deleted", null);
      if (!spread.change(link)) {
        boolean isDocumentation = spread.subprojects().isDocumentation(path);
        (isDocumentation ? inert : unplaced).add(path);
      }
      SourceFile gone = now.file(path) == null ? before.file(path) : null;
      if (gone != null && gone.language().has(Feature.TYPE_PER_FILE)) { // Its text may be unknown.
        before
            .mentioning(gone.stem())
            .forEach(user -> spread.frontier().reach(link.then(user.path(), "names it")));
      }
    }
    List<Path> unread = addGaps(now, spread, budget);
    Map<Path, Link> found = spread.finish();
    if (before != now) {
      Spread later = new Spread(now, paths, budget);
      found.values().stream().filter(spread.frontier()::passesOn).forEach(later.frontier()::reach);
      later.finish().forEach(found::putIfAbsent);
    }
    List<Link> files = new ArrayList<>();
    for (Link link : found.values()) {
      SourceFile file = now.file(link.path) == null ? null : before.file(link.path);
      boolean isLeftOut = now.gaps().containsKey(link.path) && Files.isRegularFile(link.path);
      if (file != null
          ? !onlyTests || spread.subprojects().isTest(file)
          : isLeftOut && (!onlyTests || Standing.isNamedAsTest(Inventory.nameOf(link.path)))) {
        files.add(link);
      }
    }
    inert.removeIf(path -> now.file(path) != null);
    return new Affected(files, inert, unplaced, unread);
  }

  /**
   * Any change may reach a file whose imports are unknown. Those of a minified one, or of one that
   * has no grammar here, are among its words. Where edges may be missing, no test can be ruled out.
   */
  private static List<Path> addGaps(Snapshot now, Spread spread, Budget budget) {
    List<Path> unread = new ArrayList<>();
    now.gaps()
        .forEach(
            (path, reason) -> {
              if (GapKind.of(reason) == GapKind.UNREAD) {
                unread.add(path);
                Link link = new Link(path, "is not indexed whole, and so counts as changed", null);
                if (Files.isDirectory(path)) {
                  spread.selectAll(link);
                } else {
                  spread.frontier().reach(link);
                }
              }
            });
    for (String cause : budget.causes()) {
      spread.selectAll(
          new Link(now.roots().get(0), "may have uses that are unknown: " + cause, null));
    }
    return unread;
  }

  /** The snapshot with what is gone put back, as far as that can change where imports lead. */
  private static Snapshot before(Snapshot now, List<Change> changes, Budget budget) {
    Snapshot.Editor draft = now.edit();
    boolean differs = false;
    for (Change change : changes) {
      budget.check();
      SourceFile present = now.file(change.path());
      Language language =
          present != null
              ? present.language()
              : Language.of(
                  String.valueOf(change.path().getFileName()),
                  Objects.requireNonNullElse(change.before(), ""));
      if (language == null
          || now.rootOf(change.path()) == null
          || (present != null && change.before() == null)) {
        continue;
      }
      Reply reply =
          now.sources()
              .parse(Request.Job.FACTS, language, Objects.requireNonNullElse(change.before(), ""));
      if (!(reply instanceof Reply.Facts) && present == null) {
        reply = now.sources().parse(Request.Job.FACTS, language, "");
      }
      if (reply instanceof Reply.Facts facts) {
        FileSummary summary = Codec.decodeSummary(facts.summary());
        if (present == null || differsInReach(present, summary)) {
          draft.put(change.path(), language, summary, facts::body);
          differs = true;
        }
      }
    }
    return differs ? draft.build() : now;
  }

  /** Whether other files may have reached it in ways in which they no longer do. */
  private static boolean differsInReach(SourceFile present, FileSummary former) {
    if (present.summary().signature() != former.signature()) {
      return true;
    }
    // Where a file is reached by an import alone, its importers stay.
    return !present.language().has(Feature.RUNS_ON_LOAD)
        && !present.language().has(Feature.FOLDER_PACKAGES)
        && !present.language().has(Feature.TYPE_PER_FILE)
        && !Arrays.stream(former.keys()).allMatch(present.summary()::hasKey);
  }
}
