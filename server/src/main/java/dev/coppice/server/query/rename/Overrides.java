package dev.coppice.server.query.rename;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.query.navigation.Types;
import dev.coppice.worker.facts.Kind;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the members that share a name because one overrides or implements another. */
final class Overrides {
  private final Search search;
  private final Binder binder;
  private final Map<Decl, List<Decl>> descendants = new HashMap<>();

  Overrides(Search search) {
    this.search = search;
    this.binder = search.binder();
  }

  /**
   * The members that meet this one in some type, those of libraries too. A type may implement an
   * interface with a method that it inherits, so each subtype is looked at, whatever it declares.
   */
  List<Decl> of(Decl member, List<Decl> namesakes) {
    if (!takesPart(member)) {
      return List.of();
    }
    Set<Decl> types = new LinkedHashSet<>(List.of(member.scope()));
    types.addAll(descendants(member));
    for (Decl namesake : namesakes) {
      if (RenameRules.isMember(namesake) && namesake.scope().kind() != Kind.OBJECT) {
        types.add(namesake.scope());
      }
    }
    Set<Decl> met = new LinkedHashSet<>();
    for (Decl type : types) {
      Hierarchy.Ancestry ancestry = ancestry(type);
      Hierarchy.Layer own = ancestry.layerOf(member.scope());
      for (Hierarchy.Layer layer : own == null ? List.<Hierarchy.Layer>of() : ancestry.layers()) {
        for (Decl other : layer.holder().declared(member.name())) {
          if (own != null
              && !other.scope().equals(member.scope())
              && takesPart(other)
              && mayMatch(
                  new Found(member, own.with(), true), new Found(other, layer.with(), true))) {
            met.add(other);
          }
        }
      }
    }
    return List.copyOf(met);
  }

  /** The name of a supertype that was not read and may declare a member too; else null. */
  @Nullable String unreadSupertype(Decl member) {
    if (!takesPart(member) || !search.rules(member).mayOverrideUnread(member)) {
      return null;
    }
    Hierarchy.Ancestry ancestry = ancestry(member.scope());
    for (Value other : ancestry.others()) {
      if (other instanceof Value.External outside && !outside.name().isEmpty()) {
        return outside.name();
      } else if (other instanceof Value.External || !other.isKnown()) {
        return "a supertype";
      }
    }
    return null;
  }

  boolean takesPart(Decl member) {
    return RenameRules.isMember(member)
        && member.kind() != Kind.CONSTRUCTOR
        && !member.kind().isClassLike()
        && search.rules(member).canOverride(member);
  }

  /** Whether a type or an extension has another among its layers. */
  boolean inherits(Decl type, Decl ancestor) {
    return ancestry(type).indexOf(typeOf(binder, ancestor)) >= 0;
  }

  /** The type that an extension extends; else the holder itself. */
  static Decl typeOf(Binder binder, Decl holder) {
    return holder.kind() == Kind.EXTENSION
            && binder.hierarchy().inside(holder) instanceof Value.Instance object
        ? object.type()
        : holder;
  }

  private Hierarchy.Ancestry ancestry(Decl type) {
    return binder.hierarchy().of(binder.hierarchy().inside(type), type.unit());
  }

  /** The subtypes of a member's type, at any depth. */
  List<Decl> descendants(Decl member) {
    Decl type = typeOf(binder, member.scope());
    return descendants.computeIfAbsent(
        type,
        key ->
            type.kind().isClassLike() && !type.isInLibrary()
                ? Types.implementations(binder, Answer.exactly(List.of(type))).exact()
                : List.of());
  }

  /** Two overloads that are taken for one are only renamed together, which does no harm. */
  private boolean mayMatch(Found one, Found other) {
    if (!binder.rules(one.decl().unit()).has(Trait.STATIC_TYPES)) {
      return one.decl().has(other.decl().spaces());
    }
    List<Value> ones = binder.calls().parameterTypes(one);
    List<Value> others = binder.calls().parameterTypes(other);
    boolean match =
        ones.size() == others.size()
            && one.decl().kind().isFunction() == other.decl().kind().isFunction();
    for (int i = 0; match && i < ones.size(); i++) {
      match = !differ(ones.get(i), others.get(i), one.decl().file(), other.decl().file());
    }
    return match;
  }

  /** Each language has its own types for numbers and lists, so those of two are not compared. */
  private boolean differ(Value one, Value other, SourceFile ones, SourceFile others) {
    if (ones.language().family() != others.language().family()
        || !(one instanceof Value.Instance a && other instanceof Value.Instance b)) {
      return false;
    }
    if (!a.type().name().equals(b.type().name())) {
      return true;
    }
    // An array or a pointer is a stub's generic type, whose argument is part of the signature.
    List<Value> items = a.type().isStub() ? binder.values().typeArguments(a) : List.of();
    List<Value> otherItems = binder.values().typeArguments(b);
    return items.size() == 1
        && otherItems.size() == 1
        && binder.budget().spend()
        && differ(items.get(0), otherItems.get(0), ones, others);
  }
}
