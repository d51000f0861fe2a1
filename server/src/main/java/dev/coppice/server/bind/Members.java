package dev.coppice.server.bind;

import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;

/** Finds a member of any kind of receiver. */
public final class Members {
  private static final int MAX_DELEGATES = 8;

  private final Binder binder;

  Members(Binder binder) {
    this.binder = binder;
  }

  /** The usual lookup, on which {@link Rules#member} builds. */
  public Binding of(Value receiver, Site site) {
    Rules rules = binder.rules(site.unit());
    if (!receiver.isKnown()) {
      return Binding.UNKNOWN;
    }
    if (receiver instanceof Value.Union union) {
      return ofAny(union.options(), site);
    }
    if (receiver instanceof Value.Module module) {
      return binder.rules(module.scope().unit()).memberOfModule(binder, module.scope(), site);
    }
    if (receiver instanceof Value.Namespace namespace) {
      return rules.memberOfNamespace(binder, namespace, site);
    }
    if (receiver instanceof Value.Type type) {
      return ofObject(type.instance(), false, site);
    }
    Binding found = ofObject(receiver, true, site);
    Value delegate = receiver;
    for (int i = 0; i < MAX_DELEGATES && !found.hasDecls(); i++) {
      Value next = rules.delegate(binder, delegate, site);
      if (next == null) {
        break;
      }
      delegate = next;
      found = ofObject(delegate, true, site);
    }
    return found;
  }

  /** The members that an object's layers declare; absent where none does. */
  public Binding inherited(Value object, boolean bound, Site site) {
    return inLayers(binder.hierarchy().of(object, site.unit()).layers(), object, bound, site);
  }

  /** The members that the given layers declare for an object; absent where none does. */
  public Binding inLayers(List<Layer> layers, Value object, boolean bound, Site site) {
    Rules rules = binder.rules(site.unit());
    boolean merges = rules.has(Trait.INHERITED_OVERLOADS);
    List<Found> found = new ArrayList<>();
    boolean extensionsOnly = true;
    for (Layer layer : layers) {
      boolean isExtension = layer.holder().kind() == Kind.EXTENSION;
      // A type and its extensions are one scope, whose members a supertype's do not overload.
      if (!found.isEmpty() && !(isExtension && extensionsOnly)) {
        extensionsOnly = false;
        if (!merges || !found.get(0).decl().kind().isFunction()) {
          break;
        }
      }
      for (Decl decl : layer.holder().declared(site.name())) {
        if (isMember(decl, site) && rules.isAccessible(binder, decl, site)) {
          found.add(new Found(decl, layer.with().plus(layer.holder(), object), bound));
        }
      }
    }
    if (!merges && found.stream().anyMatch(each -> each.decl().has(Flag.STATIC) != bound)) {
      List<Found> fitting = new ArrayList<>(found);
      fitting.removeIf(each -> each.decl().has(Flag.STATIC) == bound);
      found = rules.has(Trait.IMPLICIT_SELF) ? found : fitting;
    }
    return binder.follow(found, site.spaces());
  }

  /** The value of a member that the text does not name, such as {@code length}. */
  public Value valueOf(Value receiver, String name, Decl asker) {
    return binder.values().of(binder.member(receiver, new Site(name, Space.ANY, asker, -1)));
  }

  /** An object of an owner's associated type. */
  Value project(Value owner, Decl alias) {
    if (owner instanceof Value.Variable || owner instanceof Value.Projection) {
      return new Value.Projection(owner, alias);
    }
    Value computed = binder.rules(alias.unit()).projected(binder, owner, alias);
    if (computed != null) {
      return computed;
    }
    Binding member = inherited(owner, false, new Site(alias.name(), Space.TYPE, alias, -1));
    if (!member.hasDecls() || member.first().typeExpr() < 0) {
      return owner instanceof Value.External ? Value.UNKNOWN : new Value.Variable(alias);
    }
    // Not remembered, as it depends on the owner; asked only so that a cycle of aliases ends.
    return binder.once(
        "projection", new Object(), 0, Value.UNKNOWN, () -> binder.values().of(member).instance());
  }

  private Binding ofObject(Value object, boolean bound, Site site) {
    if (!object.isKnown()) {
      return Binding.UNKNOWN;
    }
    Ancestry ancestry = binder.hierarchy().of(object, site.unit());
    Binding found = inLayers(ancestry.layers(), object, bound, site);
    if (found.isAbsent()) {
      found = ofBlankets(object, ancestry, bound, site);
    }
    if (!found.isAbsent()) {
      return found;
    }
    if (object instanceof Value.External outside) {
      return binder.rules(site.unit()).memberOfExternal(binder, outside, site);
    }
    for (Value other : ancestry.others()) {
      if (other instanceof Value.External outside) {
        return Binding.to(beyond(outside, site.name()));
      }
    }
    if (ancestry.others().contains(Value.UNKNOWN)) {
      return Binding.UNKNOWN;
    }
    // A library lists only the members through which values flow.
    boolean stubbed = ancestry.layers().stream().anyMatch(layer -> layer.holder().isOutside());
    return stubbed ? Binding.to(Value.UNKNOWN) : Binding.ABSENT;
  }

  /**
   * A member of something external; it may hand back a type argument, and so a workspace's type.
   */
  static Value beyond(Value.External outside, String name) {
    boolean opaque = outside.arguments().stream().allMatch(Value.External.class::isInstance);
    return opaque ? new Value.External(name, outside.origin()) : Value.UNKNOWN;
  }

  private Binding ofBlankets(Value object, Ancestry ancestry, boolean bound, Site site) {
    for (Decl extension : binder.hierarchy().extensionsNamed("*", site.unit())) {
      List<Layer> layers = new ArrayList<>();
      Layer own = binder.hierarchy().asLayer(extension, object);
      layers.add(own);
      for (Value supertype : binder.hierarchy().supertypes(extension)) {
        layers.addAll(
            binder.hierarchy().of(own.with().apply(binder, supertype), site.unit()).layers());
      }
      Binding found = inLayers(layers, object, bound, site);
      if (found.hasDecls() && meetsBounds(extension, object, ancestry)) {
        return found;
      }
    }
    return Binding.ABSENT;
  }

  private boolean meetsBounds(Decl extension, Value object, Ancestry ancestry) {
    if (!(binder.hierarchy().inside(extension) instanceof Value.Variable variable)) {
      return false;
    }
    for (Value bound : binder.hierarchy().supertypes(variable.of())) {
      if (bound instanceof Value.Instance required
          && !required.type().isOutside()
          && ancestry.indexOf(required.type()) < 0) {
        return false;
      }
    }
    return object.isKnown();
  }

  private Binding ofAny(List<Value> options, Site site) {
    List<Found> found = new ArrayList<>();
    Binding other = Binding.ABSENT;
    for (Value option : options) {
      Binding member = binder.member(option, site);
      for (Found each : member.found()) {
        if (found.stream().noneMatch(known -> known.decl().equals(each.decl()))) {
          found.add(each);
        }
      }
      other = other.isAbsent() ? member : other;
    }
    return found.isEmpty() ? other : Binding.of(found);
  }

  private static boolean isMember(Decl decl, Site site) {
    Kind kind = decl.kind();
    return Binder.answers(decl, site.spaces())
        && kind != Kind.TYPE_PARAMETER
        && kind != Kind.PARAMETER;
  }
}
