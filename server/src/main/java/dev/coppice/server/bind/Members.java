package dev.coppice.server.bind;

import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds a member of any kind of receiver. */
public final class Members {

  private final Binder binder;

  Members(Binder binder) {
    this.binder = binder;
  }

  /** The usual lookup, on which {@link MemberRules#member} builds. */
  public Binding of(Value receiver, Site site) {
    Rules rules = binder.rules(site.unit());
    if (!receiver.isKnown()) {
      return Binding.UNKNOWN;
    }
    if (receiver instanceof Value.Union union) {
      return ofAny(union.options(), site);
    }
    if (receiver instanceof Value.Module module) {
      return binder.rules(module.scope().unit()).names().memberOfModule(module.scope(), site);
    }
    if (receiver instanceof Value.Namespace namespace) {
      return rules.names().memberOfNamespace(namespace, site);
    }
    if (receiver instanceof Value.Type type) {
      return ofObject(type.instance(), false, site);
    }
    Binding found = ofObject(receiver, true, site);
    Value delegate = receiver;
    // Types may delegate to each other in a circle.
    List<Value> tried = new ArrayList<>();
    while (!found.hasDecls() && binder.budget().spend()) {
      tried.add(delegate);
      Value next = rules.members().delegate(delegate, site);
      if (next == null || tried.stream().anyMatch(each -> binder.values().isSameType(each, next))) {
        break;
      }
      delegate = next;
      Binding further = ofObject(delegate, true, site);
      // What the delegate lacks may still be the member of a library's wrapper.
      found = further.isAbsent() ? found : further;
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
        if (isMember(decl, site) && rules.members().isAccessible(decl, site)) {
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
    return binder.values().of(binder.member(receiver, Site.hidden(name, Space.ANY, asker)));
  }

  /** An object of an owner's associated type. */
  Value project(Value owner, Decl alias) {
    if (owner instanceof Value.Variable || owner instanceof Value.Projection) {
      return new Value.Projection(owner, alias);
    }
    Value computed = binder.rules(alias.unit()).values().projected(owner, alias);
    if (computed != null) {
      return computed;
    }
    Binding member = inherited(owner, false, Site.hidden(alias.name(), Space.TYPE, alias));
    if (!member.hasDecls() || member.first().typeExpr() < 0) {
      return owner instanceof Value.External outside
          ? new Value.External("", outside.origin())
          : new Value.Variable(alias);
    }
    return binder.budget().nested(Value.UNKNOWN, () -> binder.values().of(member).instance());
  }

  private Binding ofObject(Value object, boolean bound, Site site) {
    if (!object.isKnown()) {
      return Binding.UNKNOWN;
    }
    Ancestry ancestry = binder.hierarchy().of(object, site.unit());
    Binding found = inLayers(ancestry.layers(), object, bound, site);
    if (found.isAbsent()) {
      found = ofBlankets(object, bound, site);
    }
    if (!found.isAbsent()) {
      return found;
    }
    if (object instanceof Value.External outside) {
      return binder.rules(site.unit()).names().memberOfExternal(outside, site);
    }
    if (ancestry.external() instanceof Value.External ancestor) {
      return Binding.external(site.name(), ancestor.origin());
    }
    if (ancestry.others().contains(Value.UNKNOWN)) {
      return Binding.UNKNOWN;
    }
    // Stubs list only the members through which values flow.
    boolean stubbed = ancestry.layers().stream().anyMatch(layer -> layer.holder().isStub());
    return stubbed ? Binding.external(site.name(), "") : Binding.ABSENT;
  }

  /** A member that an extension of all types gives an object. */
  public Binding ofBlankets(Value object, boolean bound, Site site) {
    for (Decl extension : binder.hierarchy().extensionsNamed("*", site.unit())) {
      List<Layer> layers = new ArrayList<>();
      Layer own = binder.hierarchy().asLayer(extension, object);
      layers.add(own);
      for (Value supertype : binder.hierarchy().supertypes(extension)) {
        layers.addAll(
            binder.hierarchy().of(own.with().apply(binder, supertype), site.unit()).layers());
      }
      Binding found = inLayers(layers, object, bound, site);
      if (found.hasDecls() && meetsBounds(extension, object, site)) {
        return found;
      }
    }
    return Binding.ABSENT;
  }

  private boolean meetsBounds(Decl extension, Value object, Site site) {
    if (!(binder.hierarchy().inside(extension) instanceof Value.Variable variable)) {
      return false;
    }
    for (Value bound : binder.hierarchy().supertypes(variable.of())) {
      if (bound instanceof Value.Instance required
          && !required.type().isInLibrary()
          && binder.hierarchy().of(object, site.unit()).indexOf(required.type()) < 0) {
        return false;
      }
    }
    return object.isKnown();
  }

  private Binding ofAny(List<Value> options, Site site) {
    Map<Decl, Found> found = new LinkedHashMap<>();
    Binding other = Binding.ABSENT;
    for (Value option : options) {
      Binding member = binder.member(option, site);
      if (member.isExact()) {
        member.found().forEach(each -> found.putIfAbsent(each.decl(), each));
      }
      other = other.isAbsent() ? member : other;
    }
    return found.isEmpty() ? other : Binding.of(new ArrayList<>(found.values()));
  }

  private static boolean isMember(Decl decl, Site site) {
    Kind kind = decl.kind();
    return Binder.answers(decl, site.spaces())
        && kind != Kind.TYPE_PARAMETER
        && kind != Kind.PARAMETER;
  }
}
