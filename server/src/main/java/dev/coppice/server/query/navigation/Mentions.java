package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import java.util.ArrayList;
import java.util.List;

/** Finds libraries' declarations by name. Search does not cover those, but uses lead to them. */
public final class Mentions {
  private Mentions() {}

  /** What the workspace means by a name, where that is a library's declaration of that name. */
  public static List<Decl> inLibraries(Binder binder, String name) {
    return Scans.over(
            binder, binder.snapshot().mentioning(name), (own, unit) -> scan(own, unit, name))
        .stream()
        .distinct()
        .toList();
  }

  private static List<Decl> scan(Binder binder, Unit unit, String name) {
    List<Decl> found = new ArrayList<>();
    for (int reference : unit.references(name)) {
      Binding binding = binder.candidates(unit, reference, unit.exprs().spaces(reference));
      if (binding.isExact()) {
        found.addAll(binding.decls());
      }
    }
    found.removeIf(decl -> !decl.isInLibrary() || decl.isStub() || !decl.name().equals(name));
    return found;
  }
}
