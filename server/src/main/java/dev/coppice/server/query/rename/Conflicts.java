package dev.coppice.server.query.rename;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Refuses a new name that is taken, or that would change what some name refers to. */
final class Conflicts {
  private final Search search;
  private final Binder binder;
  private final Overrides overrides;
  private final Family family;

  private Conflicts(Search search, Overrides overrides, Family family) {
    this.search = search;
    this.binder = search.binder();
    this.overrides = overrides;
    this.family = family;
  }

  static void check(Search search, Overrides overrides, Family family) {
    Conflicts conflicts = new Conflicts(search, overrides, family);
    family.names().forEach(conflicts::checkDeclaration);
    Map<String, List<SourceFile>> bearers = new HashMap<>();
    family.spellings().values().forEach(name -> bearers.put(name, family.filesHolding(name)));
    boolean isFresh = bearers.values().stream().allMatch(List::isEmpty);
    Set<Unit> edited = new HashSet<>();
    Set<Object> checked = new HashSet<>();
    for (Occurrence each : family.occurrences()) {
      String name = family.newName(each);
      if (name.isEmpty()) {
        throw new Refusal(
            each.name() + " would have no name like it",
            new Place(each.unit().file(), each.range()));
      }
      edited.add(each.unit());
      for (Occurrence.Reference reference : each.references()) {
        if (!isFresh || conflicts.mayMeetLibrary(each, reference.expr(), checked)) {
          conflicts.checkUse(each.unit(), reference, name);
        }
      }
    }
    family
        .spellings()
        .forEach(
            (old, name) ->
                conflicts.checkBearers(old, name, bearers.getOrDefault(name, List.of()), edited));
  }

  /** A library's names reach a bare name only through a star or a supertype, alike in one type. */
  private boolean mayMeetLibrary(Occurrence at, int reference, Set<Object> checked) {
    Unit unit = at.unit();
    if (!unit.exprs().is(reference, Op.NAME)) {
      return false;
    }
    Decl type = unit.decl(unit.exprs().scope(reference)).enclosingType();
    return checked.add(List.of(at.name(), type == null ? unit.root() : type))
        && (unit.name("*") >= 0
            || unit.file().language().has(Feature.HEADERS)
            || (type != null && (type.supertypeExprs().length > 0 || !type.scope().isFile())));
  }

  private void checkDeclaration(Decl decl, String name) {
    if (name.isEmpty()) {
      return;
    }
    for (Decl other : decl.owner().declared(name)) {
      if (other.has(decl.spaces()) && other.kind() != Kind.NARROWING && !family.has(other)) {
        throw taken(name, other);
      }
    }
    if (decl.kind().isClassLike() || decl.scope().kind().isClassLike()) {
      // In some languages, a member that bears its type's name is a constructor or an error.
      List<Decl> near = new ArrayList<>(decl.declared(name));
      near.add(decl.scope());
      near.stream()
          .filter(each -> each.name().equals(name) && !family.has(each))
          .forEach(each -> requireFree(name, Binding.of(each)));
    }
    Site site = Site.hidden(name, decl.spaces() | Space.MACRO, decl.scope());
    if (RenameRules.isMember(decl)) {
      requireFree(
          name, binder.members().inherited(binder.hierarchy().inside(decl.scope()), true, site));
      requireFree(name, binder.member(binder.hierarchy().inside(decl.scope()), site));
      for (Decl heir : overrides.takesPart(decl) ? overrides.descendants(decl) : List.<Decl>of()) {
        requireFree(name, binder.members().inherited(binder.hierarchy().inside(heir), true, site));
      }
    } else if (!decl.has(Flag.MEMBER_ONLY)) {
      requireHidden(name, binder.rules(decl.unit()).names().lookup(site), decl);
    }
  }

  /** Under its new name, a use must not find something else first. */
  private void checkUse(Unit unit, Occurrence.Reference reference, String name) {
    int expr = reference.expr();
    Binding found = binder.candidates(unit, expr, name, spacesOf(unit, expr));
    if (!unit.exprs().is(expr, Op.NAME)) {
      requireFree(name, found);
      return;
    }
    Decl meant = reference.binding().hasDecls() ? reference.binding().first() : family.subject();
    requireHidden(name, found, meant);
    for (Decl alias : unit.named(name)) {
      if (alias.kind() == Kind.ALIAS
          && !RenameRules.isLocal(meant)
          && unit.decl(unit.exprs().scope(expr)).isInside(alias.scope())) {
        throw taken(name, alias);
      }
    }
  }

  /** What bears the new name already must keep its meaning. */
  private void checkBearers(String old, String name, List<SourceFile> files, Set<Unit> edited) {
    if (name.isEmpty()) {
      return;
    }
    Search.Places places = search.in(files, name);
    List<Decl> renamed =
        family.names().keySet().stream().filter(decl -> decl.name().equals(old)).toList();
    for (Occurrence at : places.occurrences()) {
      for (Decl other : at.declared()) {
        if (renamed.stream().anyMatch(decl -> clash(decl, other)) && !family.has(other)) {
          throw taken(name, other);
        }
      }
      for (Occurrence.Reference reference : at.references()) {
        if (isCaptured(at.unit(), reference, old, renamed, edited)) {
          throw new Refusal(
              "the new name would capture another " + name,
              new Place(at.unit().file(), at.range()));
        }
      }
    }
    if (search.rules(family.subject()).ignoresCase() && isCalled(family.subject())) {
      for (Word word : places.words()) {
        Decl other = Objects.requireNonNull(word.unit()).declarationAt(word.offset());
        if (other != null && isCalled(other) && !family.has(other)) {
          throw taken(name, other);
        }
      }
    }
  }

  private static boolean isCalled(Decl decl) {
    return decl.kind().isFunction() || decl.kind().isType();
  }

  private boolean clash(Decl renamed, Decl other) {
    if (renamed.kind() == Kind.MACRO && renamed.has(Space.MACRO) && isTextual(renamed)) {
      return true;
    } else if (!other.has(renamed.spaces())) {
      return false;
    } else if (RenameRules.isLocal(renamed)) {
      return RenameRules.isLocal(other) && other.isInside(renamed.scope());
    } else if (RenameRules.isMember(renamed)) {
      return RenameRules.isMember(other) && overrides.inherits(other.scope(), renamed.scope());
    }
    // A folder's files may be one package, of which each build takes only some.
    return renamed.file().language().has(Feature.FOLDER_PACKAGES)
        && other.scope().isFile()
        && other.file().folder().equals(renamed.file().folder());
  }

  private boolean isCaptured(
      Unit unit, Occurrence.Reference reference, String old, List<Decl> renamed, Set<Unit> edited) {
    int expr = reference.expr();
    int spaces = spacesOf(unit, expr);
    if (family.hasAny(reference.binding())) {
      return false;
    } else if (!unit.exprs().is(expr, Op.NAME)) {
      return family.hasAny(binder.candidates(unit, expr, old, spaces));
    }
    Decl scope = unit.decl(unit.exprs().scope(expr));
    Binding now = reference.binding();
    boolean staysLocal = now.hasDecls() && RenameRules.isLocal(now.first());
    for (Decl decl : renamed) {
      boolean isBare =
          !RenameRules.isMember(decl) || search.rules(decl).reachesMembers(Site.of(unit, expr));
      if (isBare
          && decl.has(spaces)
          && (decl.unit().equals(unit)
              ? scope.isInside(decl.owner())
              : isGlobal(decl, unit, edited))
          && (!staysLocal || decl.isInside(now.first().scope()))) {
        return true;
      }
    }
    return !staysLocal && family.hasAny(binder.candidates(unit, expr, old, spaces));
  }

  /** Whether another file may see it without an import of its own. */
  private static boolean isGlobal(Decl decl, Unit unit, Set<Unit> edited) {
    return edited.contains(unit)
        && decl.kind() != Kind.ALIAS
        && decl.owner().kind().isModule()
        && !decl.unit().root().qualifiedName().isEmpty();
  }

  private int spacesOf(Unit unit, int reference) {
    int spaces = unit.exprs().spaces(reference);
    return unit.exprs().is(reference, Op.NAME) ? search.rules(unit).rivalSpaces(spaces) : spaces;
  }

  private static boolean isTextual(Decl macro) {
    return macro.file().language().has(Feature.HEADERS);
  }

  /** A local may hide a namesake that is neither a local nor a macro; others only a built-in. */
  private void requireHidden(String name, Binding found, Decl renamed) {
    if (found.hasDecls()
        && found.decls().stream()
            .allMatch(each -> each.isInLibrary() && search.rules(renamed).mayHide(renamed, each))) {
      return;
    }
    if (!RenameRules.isLocal(renamed)
        || found.decls().stream()
            .anyMatch(each -> RenameRules.isLocal(each) || each.kind() == Kind.MACRO)
        || found.decls().stream().anyMatch(each -> each.isInside(renamed.scope()))) {
      requireFree(name, found);
    }
  }

  private void requireFree(String name, Binding found) {
    for (Decl other : found.decls()) {
      if (!family.has(other) && found.state() != Binding.State.POSSIBLE) {
        throw taken(name, other);
      }
    }
  }

  private static Refusal taken(String name, Decl other) {
    String bearer = other.kind() == Kind.ALIAS ? "an import" : "the " + other.kind().id();
    String full = other.kind() == Kind.ALIAS || other.isFile() ? "" : " " + other.qualifiedName();
    return new Refusal("the name " + name + " is taken by " + bearer + full, Place.of(other));
  }
}
