package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Range;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Where the name or the import under a cursor is defined and declared. */
public final class Definitions {
  private Definitions() {}

  /** Those with a body, where there are any. */
  public static Answer<Place> definitions(Cursor cursor) {
    return find(cursor, false);
  }

  /** Those without a body, where there are any. */
  public static Answer<Place> declarations(Cursor cursor) {
    return find(cursor, true);
  }

  /** The declarations that are to be shown for the name under a cursor. */
  public static Answer<Decl> decls(Cursor cursor, boolean bodiless) {
    return cursor.qualify(
        cursor
            .targets()
            .then(targets -> orConstructors(cursor, targets))
            .transform(targets -> shown(cursor.binder(), targets, bodiless)));
  }

  /** Of the declarations of each target, those with a body or those without, where it has any. */
  public static List<Decl> shown(Binder binder, List<Decl> targets, boolean bodiless) {
    Set<Decl> shown = new LinkedHashSet<>();
    for (Decl target : targets) {
      List<Decl> all = new ArrayList<>(binder.rules(target.unit()).uses().counterparts(target));
      Preference.keep(all, decl -> decl.has(Flag.BODILESS) == bodiless);
      shown.addAll(all);
    }
    return new ArrayList<>(shown);
  }

  private static Answer<Decl> orConstructors(Cursor cursor, List<Decl> targets) {
    Answer<Decl> constructors =
        cursor.binder().rules(cursor.unit()).has(Trait.NAMED_CONSTRUCTORS)
            ? Cursor.constructors(
                cursor.binder(), cursor.unit(), cursor.reference(), targets.get(0))
            : Answer.none();
    return constructors.isEmpty() ? Answer.exactly(targets) : constructors;
  }

  private static Answer<Place> find(Cursor cursor, boolean bodiless) {
    Answer<Place> places = decls(cursor, bodiless).map(Place::of);
    return places.isEmpty() && cursor.reference() < 0
        ? Answer.exactly(importedFiles(cursor)).lacking(places.incomplete())
        : places;
  }

  private static List<Place> importedFiles(Cursor cursor) {
    Unit unit = cursor.unit();
    Range at = unit.lines().range(cursor.offset(), cursor.offset());
    Binder binder = cursor.binder();
    List<Place> places = new ArrayList<>();
    for (Import each : unit.imports()) {
      if (!places.isEmpty() || each.implicit() || !each.range().touches(at.line(), at.column())) {
        continue;
      }
      if (!unit.file().isLibrary()
          && binder.edges().resolve(unit.file(), each) instanceof Resolution.Files files) {
        for (int id : files.ids()) {
          SourceFile file = binder.snapshot().file(id);
          if (file != null) {
            places.add(new Place(file, Range.START));
          }
        }
      } else {
        for (Decl root : binder.rules(unit).names().imported(unit, each).decls()) {
          if (root.isFile() && !root.isStub()) {
            places.add(new Place(root.file(), Range.START));
          }
        }
      }
    }
    return places;
  }
}
