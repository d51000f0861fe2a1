package dev.coppice.server.query.move;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.edit.Changes;
import dev.coppice.server.query.edit.Rewrites;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.rename.Refusal;
import dev.coppice.server.query.rename.Rename;
import dev.coppice.server.query.rename.Target;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Feature;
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
    for (SourceFile file : move.files()) {
      if (file.language().has(Feature.TYPE_PER_FILE)) {
        renameType(binder, move, file, changes);
      }
    }
    List<String> warnings = new ArrayList<>(move.warnings());
    warnings.addAll(
        Gaps.in(
            snapshot, gap -> move.files().stream().anyMatch(file -> file.language().isKin(gap))));
    warnings.addAll(budget.causes());
    return new Moves(changes, warnings);
  }

  /** A type that is named after its file takes the file's new name. */
  private static void renameType(Binder binder, Move move, SourceFile file, Changes changes) {
    String fileName = String.valueOf(move.to(file.path()).getFileName());
    String name = fileName.substring(0, Math.max(0, fileName.lastIndexOf('.')));
    Unit unit = binder.unit(file);
    Decl type =
        unit.root().declared(file.stem()).stream()
            .filter(each -> each.kind().isType())
            .findFirst()
            .orElse(null);
    if (type == null
        || Language.ofFileName(fileName) != file.language()
        || !unit.root().declared(name).isEmpty()) {
      return;
    }
    String hindrance;
    try {
      Rename rename =
          Rename.of(Target.at(new Cursor(binder, unit, type.nameAt(), Exprs.NONE, type)), name);
      if (!rename.doubts().isEmpty()) {
        hindrance = rename.doubts().get(0).reason();
      } else if (!move.folderAfter(file).equals(file.folder()) || move.destinations().size() > 1) {
        hindrance = "it is renamed as part of a larger move";
      } else {
        rename
            .changes()
            .edits()
            .forEach((path, edits) -> edits.forEach(edit -> changes.add(path, edit)));
        return;
      }
    } catch (Refusal refusal) {
      hindrance = refusal.reason();
    }
    move.warn(file, "keeps the name " + type.name() + " for its type, as " + hindrance);
  }
}
