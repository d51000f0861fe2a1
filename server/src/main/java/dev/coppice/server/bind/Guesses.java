package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Edges;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * What a member of an unknown receiver may be. References list every use that {@link #mayMean}
 * allows. Definition offers only the few {@link #nearby} ones, since a long list says nothing.
 */
public final class Guesses {
  /** With more files than this to choose from, none of them is likely. */
  private static final int FEW_FILES = 3;

  private final Binder binder;

  Guesses(Binder binder) {
    this.binder = binder;
  }

  /** Whether nothing but its receiver's type could keep a reference from meaning a declaration. */
  public boolean mayMean(Unit unit, int reference, Decl decl) {
    Site site = Site.of(unit, reference);
    Rules rules = binder.rules(unit);
    int call = unit.exprs().second(reference);
    boolean counted = call >= 0 && rules.has(Trait.STATIC_TYPES) && decl.kind().isFunction();
    return followsReceiver(decl)
        && decl.has(site.spaces())
        && canLoad(unit.file(), decl.file())
        && rules.members().isAccessible(decl, site)
        && (!counted
            || binder
                .overloads()
                .takes(
                    new Found(decl, Substitution.EMPTY, true), unit.exprs().operands(call).length));
  }

  /**
   * The members of a reference's name, where few files declare one, or few of the file and those
   * that it imports. None where the standard library has the name too.
   */
  public List<Decl> nearby(Unit unit, int reference) {
    Site site = Site.of(unit, reference);
    Rules rules = binder.rules(unit);
    Unit stubs = rules.stubs();
    if (stubs != null && !members(stubs, site).isEmpty()) {
      return List.of();
    }
    SourceFile from = unit.file();
    List<SourceFile> files = binder.snapshot().declaring(Keys.member(Keys.hash(site.name())));
    // The names of a component's props and data recur in every other, and tell nothing.
    files.removeIf(
        file -> !rules.isKin(file) || file.language().isComponent() || !canLoad(from, file));
    files.sort((a, b) -> distance(from, a) - distance(from, b));
    if (files.size() > FEW_FILES || from.language().isComponent()) {
      files.removeIf(file -> distance(from, file) > 1);
    }
    List<Decl> found = new ArrayList<>();
    for (SourceFile file : files.size() > FEW_FILES ? List.<SourceFile>of() : files) {
      found.addAll(members(binder.unit(file), site));
    }
    return found;
  }

  /** The members of any type in a unit that have a site's name. */
  public static List<Decl> members(Unit unit, Site site) {
    List<Decl> found = unit.named(site.name());
    found.removeIf(
        decl ->
            !decl.scope().kind().holdsMembers()
                || !decl.kind().canBeSymbol()
                || !decl.has(site.spaces()));
    return found;
  }

  /** Whether objects from one file can turn up in another. A test's stay in tests. */
  public boolean canLoad(SourceFile from, SourceFile file) {
    return !file.isLibrary()
        && (binder.snapshot().standing(file) != Standing.TEST
            || binder.snapshot().standing(from) == Standing.TEST
            || distance(from, file) <= 1);
  }

  /** Whether it is a member, or a function that is called like one. */
  private static boolean followsReceiver(Decl decl) {
    List<Decl> parameters = decl.children(Kind.PARAMETER);
    return decl.kind().canBeSymbol()
        && (decl.scope().kind().holdsMembers()
            || decl.has(Flag.MEMBER_ONLY)
            || (!parameters.isEmpty() && parameters.get(0).has(Flag.RECEIVER)));
  }

  /** 0 for the file itself, 1 for one that it imports, else 2. */
  private int distance(SourceFile from, SourceFile file) {
    if (file.id() == from.id()) {
      return 0;
    }
    for (int edge : binder.edges().of(from)) {
      if (Edges.target(edge) == file.id()) {
        return 1;
      }
    }
    return 2;
  }
}
