package dev.coppice.server.query.move;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.edit.Changes;
import dev.coppice.server.query.edit.Rewrites;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The edits to make before files and folders move. They name files by their old paths.
 *
 * @param warnings what the edits cannot mend or may lack, as clauses for the user
 */
public record Moves(Changes changes, List<String> warnings) {
  /** Takes the new path of each file or folder that is about to move. */
  public static Moves of(Snapshot snapshot, Budget budget, Map<Path, Path> destinations) {
    Binder binder = Languages.binder(snapshot, budget);
    Move move =
        new Move(
            binder,
            destinations,
            moving -> MovedSources.after(snapshot, moving),
            // The missing facts of that snapshot are no news for the user.
            after -> Languages.edges(after, new Budget(budget)));
    Map<Language, ImportRules> rules = new EnumMap<>(Language.class);
    Changes changes = new Changes();
    List<SourceFile> files = new ArrayList<>(snapshot.files());
    files.sort(Snapshot.BY_PATH);
    for (SourceFile file : files) {
      budget.check();
      ImportRules own =
          rules.computeIfAbsent(file.language().family(), each -> Languages.imports(binder, each));
      if (move.moves(file.path()) || own.mayFollow(move, file)) {
        Rewrite rewrite = Rewrite.of(binder.unit(file), snapshot.sources().text(file.path()));
        if (rewrite == null) {
          move.warn(file, "has changed since it was indexed, and was not edited");
        } else {
          own.follow(move, rewrite);
          Rewrites.edits(rewrite).forEach(edit -> changes.add(file.path(), edit));
        }
      }
    }
    List<String> warnings = new ArrayList<>(move.warnings());
    warnings.addAll(
        Gaps.in(
            snapshot, gap -> move.files().stream().anyMatch(file -> file.language().isKin(gap))));
    warnings.addAll(budget.causes());
    return new Moves(changes, warnings);
  }
}
