package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Declarations that are one thing: overloads, a getter and its setter, a constant and its type, and
 * interfaces, classes and namespaces that share a name, in one scope or among the globals.
 */
final class Merging {
  private Merging() {}

  /** All parts of what a declaration declares, itself too. */
  static List<Decl> parts(Binder binder, Decl decl) {
    if (decl.isFile() || decl.name().isEmpty() || decl.kind() == Kind.PARAMETER) {
      return List.of(decl);
    }
    return binder.once("parts", decl, 0, List.of(decl), () -> findParts(binder, decl));
  }

  /** Objects of all else that gives a type or an object literal members, in its own variables. */
  static List<Value> otherParts(Binder binder, Decl decl) {
    List<Value> parts = new ArrayList<>();
    if (decl.kind() == Kind.OBJECT) {
      addExtensions(binder, decl, parts);
    } else if (decl.kind().isClassLike()) {
      List<Decl> own = binder.values().typeParameters(decl);
      for (Decl part : parts(binder, decl)) {
        if (part.kind().isClassLike() && !part.equals(decl)) {
          List<Decl> theirs = binder.values().typeParameters(part);
          Substitution with = Substitution.EMPTY;
          for (int i = 0; i < Math.min(own.size(), theirs.size()); i++) {
            with = with.plus(theirs.get(i), new Value.Variable(own.get(i)));
          }
          parts.add(new Value.Instance(part, with));
        }
      }
    }
    return parts;
  }

  private static List<Decl> findParts(Binder binder, Decl decl) {
    Set<Decl> parts = new LinkedHashSet<>();
    Decl owner = decl.owner();
    boolean opens = decl.kind().isClassLike() || decl.kind() == Kind.MODULE;
    for (Decl scope :
        opens && owner.kind() == Kind.MODULE ? parts(binder, owner) : List.of(owner)) {
      parts.addAll(scope.declared(decl.name()));
    }
    if (opens && owner.isFile() && !decl.isInLibrary()) {
      List<Decl> globals =
          ScriptModules.globals(binder, Site.hidden(decl.name(), Space.ANY, owner));
      if (globals.contains(decl)) {
        globals.removeIf(other -> other.kind() == Kind.CLASS && decl.kind() == Kind.CLASS);
        parts.addAll(globals);
      }
    }
    parts.removeIf(other -> !other.equals(decl) && !merges(decl, other));
    if (!parts.contains(decl)) {
      return List.of(decl);
    }
    List<Decl> sorted = new ArrayList<>(parts);
    sorted.sort(Comparator.comparing(part -> part.kind() != decl.kind()));
    return sorted;
  }

  private static boolean merges(Decl one, Decl other) {
    return other.kind().canBeSymbol()
        && (other.has(Space.ANY)
            || (other.kind().isFunction() && !other.has(ScriptForms.SELF_NAMED)))
        && one.has(Flag.STATIC) == other.has(Flag.STATIC)
        && one.has(Flag.MEMBER_ONLY) == other.has(Flag.MEMBER_ONLY);
  }

  /** The assignments that add to the object literal of a variable or a property. */
  private static void addExtensions(Binder binder, Decl object, List<Value> parts) {
    String name = object.scope().name();
    if (name.isEmpty()
        || object.isInLibrary()
        || object.scope().kind().isFunction()
        || object.scope().kind().isType()) {
      return;
    }
    Set<Decl> named = new LinkedHashSet<>(object.unit().named(name));
    if (!object.has(Flag.LOCAL)) {
      named.addAll(binder.hierarchy().extensionsNamed(name, object.unit()));
    }
    for (Decl each : named) {
      if (each.kind() == Kind.EXTENSION
          && (!object.has(Flag.LOCAL) || each.isInside(object.scope().scope()))
          && binder.hierarchy().inside(each) instanceof Value.Instance extended
          && extended.type().equals(object)) {
        parts.add(new Value.Instance(each, Substitution.EMPTY));
      }
    }
  }
}
