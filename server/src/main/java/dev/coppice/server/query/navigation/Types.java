package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Type definitions, the type hierarchy and implementations. */
public final class Types {

  private Types() {}

  /**
   * The type of the name under a cursor; for a library's container, the types that it holds too.
   */
  public static Answer<Decl> definitionsAt(Cursor cursor) {
    Binder binder = cursor.binder();
    Decl declared = cursor.declared();
    Value value =
        cursor.reference() >= 0
            ? binder.values().of(cursor.unit(), cursor.reference())
            : declared == null ? Value.UNKNOWN : binder.values().of(declared);
    Set<Decl> types = new LinkedHashSet<>();
    collect(binder, value, types, new HashSet<>());
    return cursor.qualify(Answer.exactly(List.copyOf(types)));
  }

  /** The types that a type extends or implements directly, in its extensions too. */
  public static Answer<Decl> supertypes(Binder binder, Decl type) {
    Set<Decl> supertypes = new LinkedHashSet<>();
    for (Decl holder : withExtensions(binder, type)) {
      for (Value each : binder.hierarchy().supertypes(holder)) {
        if (each instanceof Value.Instance object && !object.type().isStub()) {
          supertypes.add(object.type());
        }
      }
    }
    return Answer.exactly(List.copyOf(supertypes)).lacking(binder.budget().causes());
  }

  /**
   * The types that extend or implement a type directly. An extension stands for an outside type.
   */
  public static Answer<Decl> subtypes(Binder binder, Decl type) {
    Set<Decl> subtypes = new LinkedHashSet<>();
    for (Decl holder : heirs(binder, type)) {
      subtypes.add(typeOf(binder, holder));
    }
    return searched(binder, type, subtypes);
  }

  /** A type's subtypes at any depth, a member's overrides in them, or a prototype's definition. */
  public static Answer<Decl> implementations(Binder binder, Answer<Decl> subjects) {
    return subjects.then(decls -> implementations(binder, decls));
  }

  private static Answer<Decl> implementations(Binder binder, List<Decl> subjects) {
    Set<Decl> found = new LinkedHashSet<>();
    for (Decl subject : subjects) {
      if (subject.kind().isClassLike()) {
        found.addAll(descendants(binder, subject));
        continue;
      }
      if (subject.scope().kind().holdsMembers()) {
        for (Decl heir : descendants(binder, typeOf(binder, subject.scope()))) {
          found.addAll(overrides(binder, subject, heir));
        }
      }
      for (Decl same : binder.rules(subject.unit()).uses().counterparts(subject)) {
        if (subject.has(Flag.BODILESS) && !same.has(Flag.BODILESS)) {
          found.add(same);
        }
      }
    }
    return searched(binder, subjects.get(0), found);
  }

  private static Answer<Decl> searched(Binder binder, Decl subject, Set<Decl> found) {
    return Answer.exactly(List.copyOf(found))
        .lacking(Gaps.in(binder.snapshot(), binder.rules(subject.unit())::isKin))
        .lacking(binder.budget().causes());
  }

  private static List<Decl> overrides(Binder binder, Decl member, Decl heir) {
    Rules rules = binder.rules(member.unit());
    int count = member.children(Kind.PARAMETER).size();
    List<Decl> found = new ArrayList<>();
    for (Decl holder : withExtensions(binder, heir)) {
      for (Decl each : holder.declared(member.name())) {
        boolean overload =
            rules.has(Trait.STATIC_TYPES) && each.children(Kind.PARAMETER).size() != count;
        if (each.kind().canBeSymbol() && !overload) {
          found.addAll(rules.uses().counterparts(each));
        }
      }
    }
    found.removeIf(each -> each.has(Flag.BODILESS));
    List<Decl> alike = new ArrayList<>(found);
    alike.removeIf(each -> !parameterTypes(binder, each).equals(parameterTypes(binder, member)));
    return alike.isEmpty() ? found : alike;
  }

  private static List<Object> parameterTypes(Binder binder, Decl function) {
    List<Object> types = new ArrayList<>();
    for (Decl parameter : function.children(Kind.PARAMETER)) {
      Value type = binder.values().writtenType(parameter);
      types.add(
          type instanceof Value.Instance object
              ? object.type()
              : type instanceof Value.External outside ? outside.name() : "");
    }
    return types;
  }

  private static Set<Decl> descendants(Binder binder, Decl type) {
    Set<Decl> found = new LinkedHashSet<>();
    List<Decl> open = new ArrayList<>(List.of(type));
    for (int i = 0; i < open.size(); i++) {
      for (Decl heir : heirs(binder, open.get(i))) {
        if (!heir.equals(type) && found.add(heir) && heir.kind().isClassLike()) {
          open.add(heir);
        }
      }
    }
    return found;
  }

  /** The types and extensions that name a type as their supertype, or fit it as an interface. */
  private static List<Decl> heirs(Binder binder, Decl type) {
    Rules rules = binder.rules(type.unit());
    List<SourceFile> files =
        type.name().isEmpty() ? new ArrayList<>() : binder.snapshot().mentioning(type.name());
    files.removeIf(file -> !rules.isKin(file));
    List<Decl> heirs = Scans.over(binder, files, (own, unit) -> heirsIn(own, unit, type));
    List<Decl> methods = type.children(Kind.METHOD);
    if (rules.has(Trait.STRUCTURAL_INTERFACES)
        && type.kind() == Kind.INTERFACE
        && !methods.isEmpty()) {
      String name = methods.get(0).name();
      files = binder.snapshot().declaring(Keys.member(Keys.hash(name)));
      files.removeIf(file -> !rules.isKin(file));
      heirs.addAll(
          Scans.over(
              binder,
              files,
              (own, unit) ->
                  unit.named(name).stream()
                      .map(method -> typeOf(own, method.scope()))
                      .filter(each -> each.kind().isType() && each.kind() != Kind.INTERFACE)
                      .filter(each -> rules.uses().satisfies(each, type))
                      .toList()));
    }
    return heirs;
  }

  private static List<Decl> heirsIn(Binder binder, Unit unit, Decl type) {
    List<Decl> heirs = new ArrayList<>();
    List<Decl> parts = new ArrayList<>(binder.rules(unit).members().otherParts(type));
    parts.add(type);
    for (int id = 1; id < unit.decls().count(); id++) {
      if (unit.decls().supertypes(id) >= 0 && unit.decls().kind(id).holdsMembers()) {
        for (Value each : binder.hierarchy().supertypes(unit.decl(id))) {
          if (each instanceof Value.Instance object && parts.contains(object.type())) {
            heirs.add(unit.decl(id));
          }
        }
      }
    }
    return heirs;
  }

  private static List<Decl> withExtensions(Binder binder, Decl type) {
    List<Decl> holders = new ArrayList<>(List.of(type));
    if (type.kind().isClassLike()) {
      holders.addAll(binder.hierarchy().extensionsOf(type, type.unit()));
    }
    return holders;
  }

  /** The workspace's type that an extension extends; else the holder itself. */
  private static Decl typeOf(Binder binder, Decl holder) {
    return holder.kind() == Kind.EXTENSION
            && binder.hierarchy().inside(holder) instanceof Value.Instance object
            && !object.type().isStub()
        ? object.type()
        : holder;
  }

  private static void collect(Binder binder, Value value, Set<Decl> types, Set<Decl> functions) {
    List<Value> parts = List.of();
    if (value instanceof Value.Instance object && !object.type().isStub()) {
      types.add(object.type());
      parts = object.type().isInLibrary() ? binder.values().typeArguments(value) : parts;
    } else if (value instanceof Value.Variable variable && !variable.of().isStub()) {
      types.add(typeOf(binder, variable.of()));
    } else if (value instanceof Value.Callable callable) {
      Found function = callable.overloads().get(0);
      parts = functions.add(function.decl()) ? List.of(binder.calls().returned(function)) : parts;
    } else if (value instanceof Value.Type type) {
      parts = List.of(type.instance());
    } else if (value instanceof Value.Union union) {
      parts = union.options();
    } else if (value instanceof Value.Tuple tuple) {
      parts = tuple.items();
    } else {
      parts = binder.values().typeArguments(value);
    }
    for (Value part : binder.budget().spend() ? parts : List.<Value>of()) {
      collect(binder, part, types, functions);
    }
  }
}
