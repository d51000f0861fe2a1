package dev.coppice.server.query.navigation;

import com.google.common.collect.Sets;
import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Finds the uses of a declaration by binding each reference of its name, in the files that mention
 * that name, and then of each other name that an alias gives it.
 */
public final class References {
  private final Binder binder;
  private final List<Decl> subjects = new ArrayList<>();
  private final Set<Long> places = new HashSet<>();

  /** The names that exported aliases give the subjects. */
  private final Set<String> renamings = ConcurrentHashMap.newKeySet();

  /** The subjects that are only overridden by those that are meant. */
  private final Set<Long> overriddenPlaces = new HashSet<>();

  private final Set<Use> ofOverridden = new ConcurrentSkipListSet<>();

  private References(Binder binder, List<Decl> meant) {
    this.binder = binder;
    add(meant);
  }

  private void add(List<Decl> decls) {
    for (Decl each : decls) {
      for (Decl decl : binder.rules(each.unit()).uses().redeclarations(each)) {
        if (places.add(placeOf(decl))) {
          subjects.addAll(withAccessors(decl));
        }
      }
    }
  }

  /**
   * A field and the members that are generated from it are one subject. What is generated from a
   * type or a function, such as a logger, is a subject of its own.
   */
  private static List<Decl> withAccessors(Decl decl) {
    Decl origin = decl.origin();
    if (origin.kind().isType() || origin.kind().isFunction() || origin.isFile()) {
      return List.of(decl);
    }
    List<Decl> all = origin.generatedMembers();
    all.add(0, origin);
    return all;
  }

  /** All uses in the workspace, the declarations among them, by path and position. */
  public static Answer<Use> of(Binder binder, Answer<Decl> subjects) {
    return of(binder, subjects, List.of(), new ArrayList<>());
  }

  /**
   * As {@link #of}, and in the same pass the uses of some members that the subjects override, which
   * are added to {@code theirs} by path and position.
   */
  static Answer<Use> of(
      Binder binder, Answer<Decl> subjects, List<Decl> overridden, List<Use> theirs) {
    return subjects
        .then(decls -> new References(binder, decls).everywhere(overridden, theirs))
        .transform(References::distinct)
        .lacking(binder.budget().causes());
  }

  /** The uses in one file. */
  public static Answer<Use> in(Binder binder, Answer<Decl> subjects, Unit unit) {
    return subjects
        .then(decls -> new References(binder, decls).within(unit))
        .transform(References::distinct)
        .lacking(binder.budget().causes());
  }

  private Answer<Use> everywhere(List<Decl> overridden, List<Use> theirs) {
    List<Answer<Use>> parts = new ArrayList<>(List.of(Answer.exactly(declarations())));
    Set<Long> meant = Set.copyOf(places);
    add(overridden);
    overriddenPlaces.addAll(Sets.difference(places, meant));
    Set<String> searched = new HashSet<>();
    Queue<String> names = new ArrayDeque<>(names());
    while (!names.isEmpty()) {
      String name = names.remove();
      if (searched.add(name)) {
        parts.addAll(
            Scans.over(binder, candidates(name), (own, unit) -> List.of(scan(own, unit, name))));
        names.addAll(renamings);
      }
    }
    theirs.addAll(ofOverridden);
    Rules rules = binder.rules(subjects.get(0).unit());
    boolean confined =
        subjects.stream().allMatch(decl -> isConfined(decl) && !decl.file().summary().truncated());
    return joined(parts).lacking(confined ? List.of() : Gaps.in(binder.snapshot(), rules::isKin));
  }

  private Answer<Use> within(Unit unit) {
    List<Answer<Use>> parts = new ArrayList<>();
    parts.add(Answer.exactly(declarations()).filter(use -> use.file() == unit.file()));
    Set<String> names = names();
    for (Decl alias : unit.root().children(Kind.ALIAS)) {
      if (!names.contains(alias.name()) && leadsHere(binder.target(alias, Space.ANY).decls())) {
        names.add(alias.name());
      }
    }
    for (String name : names) {
      parts.add(scan(binder, unit, name));
    }
    return joined(parts);
  }

  /** One place may hold two references, or a declaration too. If one is exact, the place is. */
  private static Answer<Use> joined(List<Answer<Use>> parts) {
    Answer<Use> all = Answer.concat(parts);
    if (!all.possible().isEmpty()) {
      all.possible().removeIf(new TreeSet<>(all.exact())::contains);
    }
    return all;
  }

  private List<Use> declarations() {
    List<Use> uses = new ArrayList<>();
    for (Decl decl : subjects) {
      uses.add(new Use(decl.file(), decl.nameRange(), Use.Role.DECLARATION, decl.scope().id()));
    }
    return uses;
  }

  private Set<String> names() {
    Set<String> names = new HashSet<>();
    for (Decl decl : subjects) {
      names.add(decl.isFile() ? moduleName(decl.file()) : decl.name());
      names.addAll(binder.rules(decl.unit()).uses().otherNames(decl));
      if (decl.kind() == Kind.CONSTRUCTOR) {
        names.add(decl.scope().name());
      }
    }
    names.remove("");
    return names;
  }

  private List<SourceFile> candidates(String name) {
    Decl first = subjects.get(0);
    if (first.name().equals(name) && subjects.stream().allMatch(this::isConfined)) {
      return subjects.stream().map(Decl::file).distinct().toList();
    }
    Rules rules = binder.rules(first.unit());
    List<SourceFile> files = binder.snapshot().mentioning(name);
    files.removeIf(
        file -> subjects.stream().noneMatch(each -> file.language().sees(each.file().language())));
    files = rules.uses().filesThatSee(subjects, files);
    for (Decl decl : subjects) {
      if (!files.contains(decl.file()) && !decl.isInLibrary()) {
        files.add(decl.file());
      }
    }
    return files;
  }

  private Answer<Use> scan(Binder own, Unit unit, String name) {
    List<Use> exact = new ArrayList<>();
    List<Use> possible = new ArrayList<>();
    Set<String> scanned = new HashSet<>();
    Queue<String> names = new ArrayDeque<>(List.of(name));
    while (!names.isEmpty()) {
      String next = names.remove();
      if (!scanned.add(next)) {
        continue;
      }
      for (Decl alias : aliasesOf(unit, next)) {
        Binding target = own.target(alias, Space.ANY);
        if (leadsHere(target.decls()) && !leadsOnlyToOverridden(target.decls())) {
          if (!alias.has(Flag.MEMBER_ONLY)) {
            (target.isExact() ? exact : possible)
                .add(new Use(unit.file(), alias.nameRange(), Use.Role.IMPORT, alias.scope().id()));
          }
          names.add(alias.name());
          if (!alias.has(Flag.PRIVATE | Flag.LOCAL)) {
            renamings.add(alias.name());
          }
        }
      }
      for (int reference : unit.references(next)) {
        Answer<Decl> meant = meantBy(own, unit, reference);
        if (leadsHere(meant.best())) {
          Exprs exprs = unit.exprs();
          Use use =
              new Use(
                  unit.file(),
                  unit.rangeOf(reference),
                  roleOf(exprs, reference),
                  exprs.scope(reference));
          if (leadsOnlyToOverridden(meant.best())) {
            ofOverridden.add(use);
          } else {
            (meant.exact().isEmpty() ? possible : exact).add(use);
          }
        }
      }
    }
    return new Answer<>(exact, possible, List.of());
  }

  /** The aliases that may stand for what has this name, under the same name or another. */
  private List<Decl> aliasesOf(Unit unit, String name) {
    List<Decl> aliases = new ArrayList<>();
    int wanted = unit.name(name);
    Decls decls = unit.decls();
    for (int decl = 1; wanted >= 0 && decl < decls.count(); decl++) {
      int value = decls.kind(decl) == Kind.ALIAS ? decls.value(decl) : Exprs.NONE;
      if (value >= 0) {
        boolean declared = unit.exprs().op(value) == Op.DECLARED;
        int source = declared ? decls.name(unit.exprs().first(value)) : unit.exprs().name(value);
        if (source == wanted || decls.name(decl) == wanted) {
          aliases.add(unit.decl(decl));
        }
      }
    }
    return aliases;
  }

  /** What a reference means. Where its receiver does not tell, any subject that it could mean. */
  private Answer<Decl> meantBy(Binder own, Unit unit, int reference) {
    if (own.isUndecided(unit, reference)) {
      return Answer.possibly(subjects).filter(decl -> own.guesses().mayMean(unit, reference, decl));
    }
    Answer<Decl> bound = own.bind(unit, reference).answer();
    return subjects.get(0).kind() != Kind.CONSTRUCTOR || leadsHere(bound.best())
        ? bound
        : bound.then(types -> Cursor.constructors(own, unit, reference, types.get(0)));
  }

  private boolean leadsHere(List<Decl> decls) {
    for (Decl decl : decls) {
      if (places.contains(placeOf(decl))) {
        return true;
      }
    }
    return false;
  }

  private boolean leadsOnlyToOverridden(List<Decl> decls) {
    return !overriddenPlaces.isEmpty()
        && decls.stream()
            .map(References::placeOf)
            .allMatch(place -> overriddenPlaces.contains(place) || !places.contains(place));
  }

  /** Two declarations with one name in the text, like a record's field and accessor, are one. */
  private static long placeOf(Decl decl) {
    return (long) decl.file().id() << Integer.SIZE | (decl.isFile() ? 0 : decl.nameAt() + 1);
  }

  /** Whether only its own file can name it. A parameter may be named by a caller. */
  private boolean isConfined(Decl decl) {
    Decl scope = decl.scope();
    if (decl.kind() == Kind.PARAMETER) {
      return !binder.rules(decl.unit()).has(Trait.NAMED_ARGUMENTS);
    }
    return decl.has(Flag.LOCAL)
        ? !scope.kind().holdsMembers()
        : decl.kind() == Kind.TYPE_PARAMETER && !scope.isFile();
  }

  private static Use.Role roleOf(Exprs exprs, int reference) {
    if (exprs.callOf(reference) >= 0) {
      return Use.Role.CALL;
    }
    return exprs.isWrite(reference) ? Use.Role.WRITE : Use.Role.READ;
  }

  /** The name by which other files may refer to a file as a module. */
  private static String moduleName(SourceFile file) {
    return file.language().namesItsFolder(file.stem())
        ? String.valueOf(file.folder().getFileName())
        : file.stem();
  }

  /** Sorts, and keeps the first use of each place. */
  private static List<Use> distinct(List<Use> all) {
    List<Use> uses = new ArrayList<>(all);
    Collections.sort(uses);
    List<Use> kept = new ArrayList<>(uses.size());
    for (Use use : uses) {
      if (kept.isEmpty() || kept.get(kept.size() - 1).compareTo(use) != 0) {
        kept.add(use);
      }
    }
    return kept;
  }
}
