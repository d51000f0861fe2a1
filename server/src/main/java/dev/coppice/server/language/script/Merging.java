package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Declarations that are one thing: overloads, a getter and its setter, a constant and its type, a
 * field and the inherited one that it assigns, and interfaces, classes and namespaces that share a
 * name, in one scope or among the globals.
 */
final class Merging extends RuleSet implements UseRules {
  private final Cache<Decl, List<Decl>> parts = binder.cache(List.of());
  private final Cache<Decl, Binding> namesakes = binder.cache(Binding.ABSENT);

  private final Globals libraries;

  Merging(Binder binder, Globals libraries) {
    super(binder);
    this.libraries = libraries;
  }

  @Override
  public List<Decl> counterparts(Decl decl) {
    Binding inherited = replacement(decl);
    List<Decl> all = parts(inherited.hasDecls() ? inherited.first() : decl);
    // A library's function has no body, and so would be shown only as the namespace beside it.
    return decl.isInLibrary() && decl.kind().isFunction()
        ? all.stream().filter(each -> each.kind() != Kind.MODULE).toList()
        : all;
  }

  /** A component is its file's default export. */
  @Override
  public List<String> otherNames(Decl decl) {
    boolean component = decl.isFile() && decl.file().language().isComponent();
    return component ? List.of(ScriptFacts.DEFAULT_EXPORT) : List.of();
  }

  /** All parts of what a declaration declares, itself too. */
  List<Decl> parts(Decl decl) {
    return decl.isFile() || decl.name().isEmpty() || decl.kind() == Kind.PARAMETER
        ? List.of(decl)
        : parts.get(decl, 0, List.of(decl), () -> findParts(decl));
  }

  /** The global declarations of the site's name that its file can see. */
  List<Decl> globals(Site site) {
    List<Decl> found = scopes.globals(new Value.Namespace(""), site);
    found.removeIf(
        decl ->
            decl.kind() == Kind.ALIAS
                || (decl.has(Flag.EXPORTED) && decl.scope().isFile())
                || !binder.guesses().canLoad(site.file(), decl.file()));
    return found;
  }

  /** The inherited member that a field stands for, if only methods assign to the field. */
  Binding replacement(Decl member) {
    return member.has(ScriptMark.ASSIGNED_LATE) && !member.has(Flag.STATIC)
        ? inheritedNamesake(member)
        : Binding.ABSENT;
  }

  Binding inheritedNamesake(Decl member) {
    Decl type = member.scope();
    return namesakes.get(
        member,
        () -> {
          List<Layer> layers =
              new ArrayList<>(hierarchy.of(hierarchy.inside(type), member.unit()).layers());
          layers.removeIf(
              layer ->
                  layer.holder().equals(type)
                      || layer.holder().isStub()
                      || Globals.isStandard(layer.holder()));
          Site site = Site.hidden(member.name(), Space.VALUE, member);
          return members.inLayers(layers, new Value.Variable(type), true, site);
        });
  }

  /** Objects of all else that gives a type or an object literal members, in its own variables. */
  List<Value> otherParts(Decl decl) {
    if (decl.kind() == Kind.OBJECT) {
      return additions(decl);
    }
    List<Value> others = new ArrayList<>();
    List<Decl> all = decl.kind().isClassLike() ? parts(decl) : List.of();
    // A library's type may have hundreds of parts, which reach each other through the first. Only a
    // package's global has parts that the first does not know of.
    boolean viaFirst =
        decl.isInLibrary()
            && (Globals.isStandard(decl) || !GlobalTable.isGlobal(decl))
            && !all.isEmpty()
            && !all.get(0).equals(decl);
    for (Decl part : viaFirst ? all.subList(0, 1) : all) {
      if (part.kind().isClassLike() && !part.equals(decl)) {
        others.add(asPart(part, hierarchy.inside(decl)));
      }
    }
    return others;
  }

  /** An object of one part of a type, with the type arguments of an object of another. */
  Value asPart(Decl part, Value object) {
    return values
        .applied(
            new Value.Instance(part, Substitution.EMPTY).asType(), values.typeArguments(object))
        .instance();
  }

  /** Whether declarations of this kind in several files or namespaces add up. */
  static boolean isOpen(Decl decl) {
    return decl.kind().isClassLike() || decl.kind() == Kind.MODULE;
  }

  private List<Decl> findParts(Decl decl) {
    Set<Decl> found = new LinkedHashSet<>();
    Decl owner = decl.owner();
    boolean global = isOpen(decl) && !decl.isStub() && GlobalTable.isGlobal(decl);
    if (global && decl.isInLibrary()) {
      found.addAll(libraries.namesakes(decl));
    }
    for (Decl scope :
        isOpen(decl) && !global && owner.kind() == Kind.MODULE ? parts(owner) : List.of(owner)) {
      for (Decl each : scope.declared(decl.name())) {
        // What a module declares for itself is apart from the global of that name.
        if (GlobalTable.isGlobal(each) == GlobalTable.isGlobal(decl) || !decl.isInLibrary()) {
          found.add(each);
        }
      }
    }
    if (global) {
      List<Decl> globals = globals(Site.hidden(decl.name(), Space.ANY, owner));
      if (decl.isInLibrary() || globals.contains(decl)) {
        globals.removeIf(
            other ->
                other.kind() == Kind.CLASS && (decl.kind() == Kind.CLASS || decl.isInLibrary()));
        found.addAll(globals);
        found.addAll(
            decl.kind() == Kind.CLASS || decl.kind() == Kind.ENUM
                ? List.of()
                : libraries.namesakes(decl));
      }
    }
    found.removeIf(other -> !other.equals(decl) && !merges(decl, other));
    return found.contains(decl)
        ? found.stream().sorted(Comparator.comparing(part -> part.kind() != decl.kind())).toList()
        : List.of(decl);
  }

  private static boolean merges(Decl one, Decl other) {
    return other.kind().canBeSymbol()
        && (other.has(Space.ANY)
            || (other.kind().isFunction() && !other.has(ScriptMark.SELF_NAMED)))
        && (other.kind() != Kind.MODULE || one.has(Space.MODULE) == other.has(Space.MODULE))
        && one.has(Flag.STATIC) == other.has(Flag.STATIC)
        && one.has(Flag.MEMBER_ONLY) == other.has(Flag.MEMBER_ONLY);
  }

  /** The assignments that add to the object literal of a variable or a property. */
  private List<Value> additions(Decl object) {
    List<Value> found = new ArrayList<>();
    Decl holder = object.scope();
    if (holder.name().isEmpty()
        || object.isInLibrary()
        || holder.kind().isFunction()
        || holder.kind().isType()) {
      return found;
    }
    Set<Decl> named = new LinkedHashSet<>(object.unit().extensions(holder.name()));
    if (!object.has(Flag.LOCAL)) {
      named.addAll(hierarchy.extensionsNamed(holder.name(), object.unit()));
    }
    for (Decl each : named) {
      if (each.kind() == Kind.EXTENSION
          && (!object.has(Flag.LOCAL) || each.isInside(holder.scope()))
          && hierarchy.inside(each) instanceof Value.Instance extended
          && extended.type().equals(object)) {
        found.add(new Value.Instance(each, Substitution.EMPTY));
      }
    }
    return found;
  }
}
