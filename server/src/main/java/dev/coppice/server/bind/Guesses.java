package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Edges;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The last resort for a member of an unknown receiver: the few members that have its name. */
final class Guesses {
  /** With more files to choose from than this, a guess says too little to be shown. */
  private static final int MAX_FILES = 3;

  private Guesses() {}

  static Binding of(Binder binder, Unit unit, int reference) {
    Site site = Site.of(unit, reference);
    Rules rules = binder.rules(unit);
    Unit library = rules.library();
    if (library != null && !members(library, site).isEmpty()) {
      return Binding.UNKNOWN; // The receiver is as likely to be a list or a string.
    }
    List<SourceFile> files = binder.snapshot().declaring(Keys.member(Keys.hash(site.name())));
    // The names of a component's props and data recur in every other, and tell nothing.
    files.removeIf(file -> !rules.isKin(file) || file.language().isComponent());
    int[] edges = binder.edges().of(unit.file());
    files.sort((a, b) -> distance(a, unit, edges) - distance(b, unit, edges));
    if (files.size() > MAX_FILES || unit.file().language().isComponent()) {
      files.removeIf(file -> distance(file, unit, edges) > 1);
    }
    List<Found> found = new ArrayList<>();
    for (SourceFile file : files.size() > MAX_FILES ? List.<SourceFile>of() : files) {
      found.addAll(members(binder.unit(file), site));
    }
    int call = unit.exprs().second(reference);
    if (call >= 0 && rules.has(Trait.STATIC_TYPES)) {
      int count = unit.exprs().operands(call).length;
      found.removeIf(
          each -> each.decl().kind().isFunction() && !binder.overloads().takes(each, count));
    }
    return found.isEmpty()
        ? Binding.UNKNOWN
        : new Binding(Binding.State.GUESSED, found, Value.UNKNOWN, "");
  }

  private static int distance(SourceFile file, Unit from, int[] edges) {
    if (file.id() == from.file().id()) {
      return 0;
    }
    return Arrays.stream(edges).anyMatch(edge -> Edges.target(edge) == file.id()) ? 1 : 2;
  }

  private static List<Found> members(Unit unit, Site site) {
    List<Found> found = new ArrayList<>();
    for (Decl decl : unit.named(site.name())) {
      Kind holder = decl.scope().kind();
      if (holder.holdsMembers() && decl.kind().canBeSymbol() && decl.has(site.spaces())) {
        found.add(new Found(decl, Substitution.EMPTY, true));
      }
    }
    return found;
  }
}
