package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.index.Cancellation;
import dev.coppice.server.index.Decl;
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
import java.util.concurrent.ConcurrentHashMap;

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

  private References(Binder binder, List<Decl> meant) {
    this.binder = binder;
    for (Decl each : meant) {
      for (Decl decl : binder.rules(each.unit()).counterparts(binder, each)) {
        if (places.add(placeOf(decl))) {
          subjects.add(decl);
        }
      }
    }
  }

  /** All uses in the workspace, the declarations among them, by path and position. */
  public static List<Use> of(Binder binder, List<Decl> subjects, Cancellation cancellation) {
    References search = new References(binder, subjects);
    List<Use> uses = search.declarations();
    Set<String> searched = new HashSet<>();
    Queue<String> names = new ArrayDeque<>(search.names());
    while (!names.isEmpty()) {
      String name = names.remove();
      if (searched.add(name)) {
        uses.addAll(
            Scans.over(
                binder.snapshot(),
                search.candidates(name),
                cancellation,
                (own, unit) -> search.scan(own, unit, name)));
        names.addAll(search.renamings);
      }
    }
    return distinct(uses);
  }

  /** The uses in one file. */
  public static List<Use> in(Binder binder, List<Decl> subjects, Unit unit) {
    References search = new References(binder, subjects);
    List<Use> uses = search.declarations();
    uses.removeIf(use -> use.file() != unit.file());
    Set<String> names = search.names();
    for (Decl alias : unit.root().children(Kind.ALIAS)) {
      if (!names.contains(alias.name()) && search.leadsHere(binder.target(alias, Space.ANY))) {
        names.add(alias.name());
      }
    }
    for (String name : names) {
      uses.addAll(search.scan(binder, unit, name));
    }
    return distinct(uses);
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
      names.addAll(binder.rules(decl.unit()).otherNames(decl));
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
    files.removeIf(file -> !rules.isKin(file));
    files = rules.filesThatSee(binder, subjects, files);
    for (Decl decl : subjects) {
      if (!files.contains(decl.file())) {
        files.add(decl.file());
      }
    }
    return files;
  }

  private List<Use> scan(Binder own, Unit unit, String name) {
    List<Use> uses = new ArrayList<>();
    Set<String> scanned = new HashSet<>();
    Queue<String> names = new ArrayDeque<>(List.of(name));
    while (!names.isEmpty()) {
      String next = names.remove();
      if (!scanned.add(next)) {
        continue;
      }
      for (Decl alias : aliasesOf(unit, next)) {
        if (leadsHere(own.target(alias, Space.ANY))) {
          if (!alias.has(Flag.MEMBER_ONLY)) {
            uses.add(new Use(unit.file(), alias.nameRange(), Use.Role.IMPORT, alias.scope().id()));
          }
          names.add(alias.name());
          if (!alias.has(Flag.PRIVATE | Flag.LOCAL)) {
            renamings.add(alias.name());
          }
        }
      }
      for (int reference : unit.references(next)) {
        if (refersHere(own, unit, reference)) {
          Exprs exprs = unit.exprs();
          Use.Role role = roleOf(exprs, reference);
          uses.add(new Use(unit.file(), unit.rangeOf(reference), role, exprs.scope(reference)));
        }
      }
    }
    return uses;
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

  private boolean refersHere(Binder own, Unit unit, int reference) {
    Binding binding = own.bind(unit, reference);
    if (binding.state() == Binding.State.UNKNOWN && own.rules(unit).has(Trait.STATIC_TYPES)) {
      binding = own.bindOrGuess(unit, reference);
      return binding.found().size() == 1 && leadsHere(binding);
    }
    return leadsHere(binding)
        || (subjects.get(0).kind() == Kind.CONSTRUCTOR
            && binding.hasDecls()
            && leadsHere(
                Binding.ofDecls(Cursor.constructors(own, unit, reference, binding.first()))));
  }

  private boolean leadsHere(Binding binding) {
    for (int i = 0; i < binding.found().size(); i++) {
      if (places.contains(placeOf(binding.found().get(i).decl()))) {
        return true;
      }
    }
    return false;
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
    if (exprs.op(reference) != Op.KEYWORD && exprs.second(reference) >= 0) {
      return Use.Role.CALL;
    }
    return exprs.isWrite(reference) ? Use.Role.WRITE : Use.Role.READ;
  }

  /** The name by which other files may refer to a file as a module. */
  private static String moduleName(SourceFile file) {
    String stem = file.stem();
    boolean standsForFolder = stem.equals("__init__") || stem.equals("mod") || stem.equals("index");
    return standsForFolder ? String.valueOf(file.folder().getFileName()) : stem;
  }

  /** Sorts, and keeps the first use of each place. */
  private static List<Use> distinct(List<Use> uses) {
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
