package dev.coppice.server.language.script;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * Tells which values carry an object with one of some members, at any depth, and which files can
 * come by such a value.
 */
final class Carriers {
  private final Binder binder;
  private final Set<Decl> members;
  private final Map<Decl, Boolean> known = new HashMap<>();
  private final Set<Value> empty = Sets.newIdentityHashSet();
  private final Set<Decl> visited = new HashSet<>();

  Carriers(Binder binder, Set<Decl> members) {
    this.binder = binder;
    this.members = members;
  }

  boolean carries(Value value) {
    Set<Value> seen = Sets.newIdentityHashSet();
    boolean found = search(value, seen);
    // A type in a cycle may have been given up on only because the search was inside it.
    if (!found) {
      visited.forEach(each -> known.put(each, false));
      empty.addAll(seen);
    }
    visited.clear();
    return found;
  }

  /**
   * The members' files, and those that name a declaration which carries them.
   *
   * @param transitive whether to go on from the declarations in those files
   */
  Set<Unit> files(boolean transitive) {
    Set<Unit> units = new LinkedHashSet<>();
    Set<Decl> carriers = new HashSet<>();
    Queue<Decl> open = new ArrayDeque<>();
    for (Decl member : members) {
      units.add(member.unit());
      offer(outermost(member), carriers, open);
    }
    while (!open.isEmpty()) {
      Decl carrier = open.remove();
      boolean isShared = !carrier.has(Flag.PRIVATE) || isDefaultExport(carrier);
      List<SourceFile> files = isShared ? binder.snapshot().mentioning(carrier.name()) : List.of();
      for (SourceFile file : Iterables.concat(List.of(carrier.file()), files, importers(carrier))) {
        Unit unit = binder.unit(file);
        for (Decl user :
            file.language().isKin(Language.TYPESCRIPT) ? users(unit, carrier) : List.<Decl>of()) {
          units.add(unit);
          if (transitive || user.kind() == Kind.ALIAS) {
            offer(user, carriers, open);
          }
        }
      }
    }
    return units;
  }

  private void offer(Decl decl, Set<Decl> carriers, Queue<Decl> open) {
    if (decl.isFile() || carriers.contains(decl)) {
      return;
    }
    // What is made of a carrier and has no known type may carry too.
    Value value = decl.kind() == Kind.ALIAS ? Value.UNKNOWN : binder.values().of(decl);
    if (isOpaque(value instanceof Value.Type ? value.instance() : value) || carries(value)) {
      carriers.add(decl);
      open.add(decl);
    }
  }

  static boolean isOpaque(Value value) {
    return !value.isKnown() || value instanceof Value.External;
  }

  /** The outermost declarations of a file that name a carrier; the file itself for a statement. */
  private List<Decl> users(Unit unit, Decl carrier) {
    List<Decl> users = new ArrayList<>();
    boolean isOwn = unit.equals(carrier.unit());
    for (int reference : unit.references(carrier.name())) {
      Binding binding = isOwn ? Binding.UNKNOWN : binder.bind(unit, reference);
      if (!binding.hasDecls()
          || carrier.kind() == Kind.ALIAS
          || binding.decls().contains(carrier)) {
        users.add(outermost(unit, reference));
      }
    }
    for (Decl alias : unit.root().children(Kind.ALIAS)) {
      int source = alias.valueExpr();
      boolean isRenamed = source >= 0 && !alias.name().equals(carrier.name());
      if (isRenamed
          && (unit.nameOf(source).equals(carrier.name())
              || (unit.nameOf(source).equals(ScriptFacts.DEFAULT_EXPORT)
                  && binder.target(alias, Space.ANY).decls().contains(carrier)))) {
        users.add(alias);
      }
    }
    return users;
  }

  /** A default export may be imported under any name. */
  private List<SourceFile> importers(Decl carrier) {
    return isDefaultExport(carrier)
        ? binder.snapshot().mentioning(ScriptFacts.DEFAULT_EXPORT)
        : List.of();
  }

  private boolean isDefaultExport(Decl decl) {
    return decl.unit().root().declared(ScriptFacts.DEFAULT_EXPORT).stream()
        .anyMatch(
            each -> each.equals(decl) || binder.target(each, Space.ANY).decls().contains(decl));
  }

  private static Decl outermost(Unit unit, int reference) {
    Decl scope = outermost(unit.decl(unit.exprs().scope(reference)));
    int offset = unit.exprs().offset(reference);
    for (Decl each : scope.isFile() ? scope.children() : List.<Decl>of()) {
      if (unit.decls().start(each.id()) <= offset
          && offset < unit.decls().end(each.id())
          && each.kind() != Kind.ALIAS) {
        return each;
      }
    }
    return scope;
  }

  private static Decl outermost(Decl decl) {
    while (!decl.scope().isFile()) {
      decl = decl.scope();
    }
    return decl;
  }

  private boolean search(Value value, Set<Value> seen) {
    if (isOpaque(value) || empty.contains(value) || !seen.add(value) || !binder.budget().enter()) {
      return false;
    }
    boolean found = false;
    if (value instanceof Value.Instance object) {
      found = search(object.type(), seen) || searchAll(object.with().entries().values(), seen);
    } else if (value instanceof Value.Callable callable) {
      for (Found each : callable.overloads()) {
        found =
            found || search(each.decl(), seen) || searchAll(each.with().entries().values(), seen);
      }
    } else if (value instanceof Value.Variable variable) {
      found = search(variable.of(), seen);
    } else if (value instanceof Value.Projection projection) {
      found = search(projection.owner(), seen);
    } else if (value instanceof Value.Tuple tuple) {
      found = searchAll(tuple.items(), seen);
    } else if (value instanceof Value.Union || value instanceof Value.Type) {
      found =
          searchAll(
              value instanceof Value.Type ? List.of(value.instance()) : value.options(), seen);
    }
    binder.budget().leave();
    return found;
  }

  private boolean searchAll(Collection<Value> values, Set<Value> seen) {
    return values.stream().anyMatch(each -> search(each, seen));
  }

  /** Looks into a type or a function. A library's carries only what its type arguments do. */
  private boolean search(Decl decl, Set<Value> seen) {
    if (decl.isInLibrary() || known.containsKey(decl) || !visited.add(decl)) {
      return known.getOrDefault(decl, false);
    }
    List<Value> parts = new ArrayList<>();
    boolean found = false;
    if (decl.kind().isFunction()) {
      decl.children(Kind.PARAMETER).forEach(each -> parts.add(binder.values().of(each)));
      parts.add(binder.calls().returned(new Found(decl)));
    } else {
      parts.addAll(binder.hierarchy().supertypes(decl));
      parts.add(decl.has(ScriptMark.MAPPED) ? binder.values().writtenType(decl) : Value.UNKNOWN);
      found = decl.children().stream().anyMatch(members::contains);
      for (Decl member : found ? List.<Decl>of() : decl.children()) {
        parts.add(RenameRules.isMember(member) ? binder.values().of(member) : Value.UNKNOWN);
      }
    }
    found = found || searchAll(parts, seen);
    if (found) {
      known.put(decl, true);
    }
    return found;
  }
}
