package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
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
  public static List<Place> definitions(Cursor cursor) {
    return find(cursor, false);
  }

  /** Those without a body, where there are any. */
  public static List<Place> declarations(Cursor cursor) {
    return find(cursor, true);
  }

  /** The declarations that are to be shown for the name under a cursor. */
  public static List<Decl> decls(Cursor cursor, boolean bodiless) {
    Binder binder = cursor.binder();
    List<Decl> targets = cursor.targets();
    if (!targets.isEmpty()
        && cursor.reference() >= 0
        && binder.rules(cursor.unit()).has(Trait.NAMED_CONSTRUCTORS)) {
      List<Decl> constructors =
          Cursor.constructors(binder, cursor.unit(), cursor.reference(), targets.get(0));
      targets = constructors.isEmpty() ? targets : constructors;
    }
    Set<Decl> shown = new LinkedHashSet<>();
    for (Decl target : targets) {
      List<Decl> all = binder.rules(target.unit()).counterparts(binder, target);
      List<Decl> preferred = new ArrayList<>(all);
      preferred.removeIf(decl -> decl.has(Flag.BODILESS) != bodiless);
      shown.addAll(preferred.isEmpty() ? all : preferred);
    }
    return new ArrayList<>(shown);
  }

  private static List<Place> find(Cursor cursor, boolean bodiless) {
    List<Place> places = new ArrayList<>();
    for (Decl decl : decls(cursor, bodiless)) {
      places.add(Place.of(decl));
    }
    return places.isEmpty() && cursor.reference() < 0 ? importedFiles(cursor) : places;
  }

  private static List<Place> importedFiles(Cursor cursor) {
    Unit unit = cursor.unit();
    Range at = unit.lines().range(cursor.offset(), cursor.offset());
    List<Place> places = new ArrayList<>();
    for (Import each : unit.imports()) {
      if (places.isEmpty()
          && !each.implicit()
          && each.range().touches(at.line(), at.column())
          && cursor.binder().edges().resolve(unit.file(), each) instanceof Resolution.Files files) {
        for (int id : files.ids()) {
          SourceFile file = cursor.binder().snapshot().file(id);
          if (file != null) {
            places.add(new Place(file, Range.START));
          }
        }
      }
    }
    return places;
  }
}
