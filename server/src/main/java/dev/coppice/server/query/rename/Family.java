package dev.coppice.server.query.rename;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;

/**
 * All that must be renamed together, grown from a {@link Target} until nothing more joins: what is
 * declared or bound at a place that is renamed, overrides, and members that are made from a name.
 */
final class Family {
  private final Search search;
  private final Binder binder;
  private final Overrides overrides;
  private final Decl subject;

  /** Each declaration, with its new name. */
  private final Map<Decl, String> names = new LinkedHashMap<>();

  /** Each name by which code refers to them, with the new one, or empty if there can be none. */
  private final Map<String, String> spellings = new LinkedHashMap<>();

  private final Map<String, Search.Places> places = new LinkedHashMap<>();
  private final Set<Occurrence> own = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Queue<Decl> unlinked = new ArrayDeque<>();
  private final Set<Decl> overriding = new HashSet<>();
  private boolean confined = true;

  Family(Search search, Overrides overrides, List<Decl> subjects, String name) {
    this.search = search;
    this.binder = search.binder();
    this.overrides = overrides;
    this.subject = subjects.get(0);
    subjects.forEach(each -> admit(each, name));
    for (int size = 0; size < names.size(); ) {
      size = names.size();
      searchNewSpellings();
      claimOccurrences();
      while (!unlinked.isEmpty()) {
        link(unlinked.remove());
      }
      if (size == names.size()) {
        for (Decl tied : search.rules(subject).tiedByUse(names.keySet(), others())) {
          if (tied.isInLibrary()) {
            throw new Refusal(
                subject.name() + " must match " + tied.qualifiedName() + " of a library");
          }
          admitBeside(subject, tied);
        }
      }
    }
    requireWritten();
  }

  Decl subject() {
    return subject;
  }

  /** The declarations, with their new names. */
  Map<Decl, String> names() {
    return names;
  }

  Map<String, String> spellings() {
    return spellings;
  }

  /** A field and its getter may have one name now, and two after the rename. */
  String newName(Occurrence at) {
    for (Occurrence.Reference reference :
        at.declared().isEmpty() ? at.references() : List.<Occurrence.Reference>of()) {
      Binding binding = reference.binding();
      if (binding.hasDecls() && binding.first().name().equals(at.name()) && has(binding.first())) {
        return Objects.requireNonNull(names.get(binding.first()));
      }
    }
    return Objects.requireNonNull(spellings.get(at.name()));
  }

  boolean has(Decl decl) {
    return names.containsKey(decl);
  }

  boolean hasAny(Binding binding) {
    return binding.found().stream().anyMatch(each -> has(each.decl()));
  }

  /** Whether only the subject's file can name any of it. */
  boolean isConfined() {
    return confined;
  }

  /** The files in its reach that may hold a name. */
  List<SourceFile> filesHolding(String name) {
    return confined ? List.of(subject.file()) : search.holding(name);
  }

  /** Whether a member was found to override, or to be overridden by, another. */
  boolean isOverriding(Decl member) {
    return overriding.contains(member);
  }

  /** The occurrences that are renamed. */
  List<Occurrence> occurrences() {
    return select(true);
  }

  /** The occurrences of its spellings that are not known to be its own. */
  List<Occurrence> others() {
    return select(false);
  }

  List<Word> words() {
    return places.values().stream().flatMap(each -> each.words().stream()).toList();
  }

  private List<Occurrence> select(boolean renamed) {
    List<Occurrence> all = new ArrayList<>();
    for (Search.Places each : places.values()) {
      for (Occurrence occurrence : each.occurrences()) {
        if (own.contains(occurrence) == renamed) {
          all.add(occurrence);
        }
      }
    }
    return all;
  }

  /** A name may be implied, as that of Kotlin's companion is. */
  private void requireWritten() {
    Set<Decl> written = new HashSet<>();
    own.forEach(each -> written.addAll(each.declared()));
    for (Decl decl : names.keySet()) {
      if (!decl.has(Flag.GENERATED) && !written.contains(decl)) {
        throw new Refusal(decl.name() + " is not written where it is declared", Place.of(decl));
      }
    }
  }

  private void admit(Decl decl, String name) {
    if (has(decl)) {
      return;
    }
    Target.requireOwn(decl);
    names.put(decl, name);
    spellings.putIfAbsent(decl.name(), name);
    unlinked.add(decl);
    RenameRules rules = search.rules(decl);
    if (confined && !(rules.isConfined(decl) && decl.unit().equals(subject.unit()))) {
      confined = false;
      places.clear();
      own.clear();
    }
    if (decl.kind() == Kind.ALIAS) {
      return;
    }
    UseRules uses = binder.rules(decl.unit()).uses();
    for (String other : uses.otherNames(decl)) {
      String respelled = rules.respelled(decl, other, name);
      if (!other.equals(respelled)) {
        spellings.putIfAbsent(other, respelled == null ? "" : respelled);
      }
    }
    uses.redeclarations(decl).forEach(each -> admitBeside(decl, each));
    if (decl.has(Flag.GENERATED)) {
      admitBeside(decl, decl.origin());
      return;
    }
    for (Decl made : decl.generatedMembers()) {
      String respelled = rules.respelled(decl, made, name);
      if (!made.name().equals(respelled)) {
        admit(made, respelled == null ? "" : respelled);
      }
    }
  }

  /** Admits what must keep the name of a known declaration, or a name that is made from it. */
  private void admitBeside(Decl known, Decl decl) {
    if (has(decl)) {
      return;
    }
    String name = Objects.requireNonNull(names.get(known));
    String respelled =
        decl.name().equals(known.name())
            ? name
            : search.rules(known).respelled(known, decl.name(), name);
    respelled = spellings.getOrDefault(decl.name(), respelled);
    if (respelled == null || respelled.equals(decl.name())) {
      Target.requireOwn(decl);
      throw new Refusal(known.name() + " takes its name from " + decl.name(), Place.of(decl));
    }
    admit(decl, respelled);
  }

  private void searchNewSpellings() {
    for (String spelling : spellings.keySet()) {
      if (!places.containsKey(spelling)) {
        places.put(spelling, search.in(filesHolding(spelling), spelling));
      }
    }
  }

  private void claimOccurrences() {
    for (Occurrence each : others()) {
      if (each.declared().stream().anyMatch(decl -> has(decl) || standsForIt(decl))
          || each.references().stream().anyMatch(reference -> leadsHere(each, reference))) {
        own.add(each);
        String name = Objects.requireNonNull(spellings.get(each.name()));
        each.declared().forEach(decl -> admit(decl, name));
        each.references().forEach(reference -> admitBound(reference.binding(), name, each));
      }
    }
  }

  /**
   * An alias that is given the very name, as a default import often is, serves uses that change.
   */
  private boolean standsForIt(Decl decl) {
    return subject.kind() != Kind.ALIAS
        && Target.hasOwnName(decl)
        && hasAny(binder.target(decl, Space.ANY));
  }

  /** One place that names several things, as a member of a union does, ties their names. */
  private void admitBound(Binding binding, String name, Occurrence at) {
    if (subject.kind() == Kind.ALIAS || !binding.isExact()) {
      return;
    }
    for (Decl decl : binding.decls()) {
      if (decl.isFile() || decl.name().equals(at.name())) {
        admit(decl, name);
      }
    }
  }

  private boolean leadsHere(Occurrence at, Occurrence.Reference reference) {
    if (subject.kind() == Kind.ALIAS) {
      return passesAlias(at.unit(), reference);
    }
    Binding binding = reference.binding();
    Exprs exprs = at.unit().exprs();
    if (!binding.hasDecls() && exprs.is(reference.expr(), Op.NAME)) {
      Decl alias = Target.aliasOf(at.unit(), reference.expr());
      return alias != null && has(alias);
    }
    if (binding.isAbsent()
        && exprs.is(reference.expr(), Op.MEMBER)
        && exprs.is(exprs.first(reference.expr()), Op.IMPORT)
        && binder.values().of(at.unit(), exprs.first(reference.expr()))
            instanceof Value.Module module) {
      // An import of what its module has but forgot to export means that all the same.
      return module.scope().declared(at.name()).stream().anyMatch(this::has);
    }
    if (!hasAny(binding) || binding.state() == Binding.State.POSSIBLE) {
      return false;
    }
    // Overloads are renamed one by one, so a place that names several is no sure use of one.
    boolean amongOverloads =
        binder.rules(at.unit()).has(Trait.INHERITED_OVERLOADS) || !binding.isExact();
    return !amongOverloads
        || binding.decls().stream().allMatch(decl -> has(decl) || !decl.kind().isFunction());
  }

  /** A binding tells only where an alias leads, so a use of the alias is known by its scopes. */
  private boolean passesAlias(Unit unit, Occurrence.Reference reference) {
    boolean isBare = unit.exprs().is(reference.expr(), Op.NAME);
    Decl nearest = isBare ? Target.nearest(unit, reference.expr()) : null;
    if (nearest != null || confined) {
      return nearest != null && has(nearest);
    }
    Binding binding = reference.binding();
    int receiver = unit.exprs().first(reference.expr());
    return (unit.exprs().is(reference.expr(), Op.MEMBER)
            && binder.values().of(unit, receiver) instanceof Value.Module module
            && module.scope().declared(subject.name()).stream().anyMatch(this::has))
        || (binding.isExact()
            && binding.hasDecls()
            && (isBare
                || !(binding.first().isFile() || binding.first().name().equals(subject.name())))
            && binder.target(subject, Space.ANY).decls().contains(binding.first()));
  }

  private void link(Decl decl) {
    if (!places.containsKey(decl.name())) {
      searchNewSpellings();
    }
    if (decl.kind() == Kind.ALIAS) {
      linkAlias(decl);
      return;
    }
    List<Decl> namesakes = namesakes(decl.name());
    for (Decl other : overrides.of(decl, namesakes)) {
      if (other.isInLibrary()) {
        throw new Refusal(
            decl.name() + " overrides " + other.qualifiedName() + " of a library", Place.of(decl));
      }
      overriding.add(decl);
      admitBeside(decl, other);
    }
    search.rules(decl).companions(decl, namesakes).forEach(each -> admitBeside(decl, each));
    if (decl.kind().isClassLike()) {
      for (Decl each : namesakes) {
        if (each.kind() == Kind.CONSTRUCTOR && has(Overrides.typeOf(binder, each.scope()))) {
          admitBeside(decl, each);
        }
      }
    } else if (decl.kind() == Kind.PARAMETER && !confined) {
      linkParameter(decl);
    }
  }

  /** Two imports of one name into one scope, as under conditions, serve the same uses. */
  private void linkAlias(Decl alias) {
    for (Decl other : alias.scope().declared(alias.name())) {
      if (other.has(alias.spaces())
          && other.has(Flag.MEMBER_ONLY) == alias.has(Flag.MEMBER_ONLY)
          && other.kind() == Kind.ALIAS) {
        admitBeside(alias, other);
      }
    }
  }

  /** A caller may name a parameter of whichever override or signature its call leads to. */
  private void linkParameter(Decl parameter) {
    Decl function = parameter.scope();
    if (!binder.rules(function.unit()).has(Trait.NAMED_ARGUMENTS)) {
      return;
    }
    List<Decl> related = new ArrayList<>(overrides.of(function, List.of()));
    related.addAll(binder.rules(function.unit()).uses().redeclarations(function));
    for (Decl other : related) {
      for (Decl each : other.declared(parameter.name())) {
        if (each.kind() == Kind.PARAMETER) {
          admitBeside(parameter, each);
        }
      }
    }
  }

  private List<Decl> namesakes(String name) {
    List<Decl> all = new ArrayList<>();
    Objects.requireNonNull(places.get(name))
        .occurrences()
        .forEach(each -> all.addAll(each.declared()));
    return all;
  }
}
