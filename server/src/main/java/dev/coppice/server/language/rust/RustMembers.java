package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rust's search for a member: at each dereference, inherent members and then those of traits. */
final class RustMembers {
  private static final int MAX_DEREFERENCES = 8;

  private RustMembers() {}

  static Binding find(Binder binder, Value receiver, Site site) {
    boolean bound = !(receiver instanceof Value.Type);
    Value object = settled(binder, bound ? receiver : receiver.instance(), site.scope());
    List<Value> steps = bound ? steps(binder, object, site.scope()) : List.of(object);
    for (Value step : steps) {
      Binding found = own(binder, step, bound, step != steps.get(steps.size() - 1), site);
      if (found.hasDecls()) {
        return site.offset() < 0 ? found : asDeclaredByTrait(binder, found);
      }
    }
    // What is left are blanket implementations, and the reasons why there is no answer.
    Binding rest = binder.members().of(bound ? object : object.asType(), site);
    boolean foreign = !(object instanceof Value.Instance own) || own.type().isInLibrary();
    return rest.hasDecls() && foreign && !isUsable(binder, rest.first(), object, site)
        ? Binding.to(Value.UNKNOWN)
        : rest;
  }

  /** The variant that a site names, where the receiver is an enum. */
  static Binding variant(Value receiver, Site site) {
    if (receiver instanceof Value.Type type && type.instance() instanceof Value.Instance object) {
      for (Decl decl : object.type().declared(site.name())) {
        if (decl.kind() == Kind.ENUM_MEMBER && decl.has(site.spaces())) {
          return Binding.of(List.of(new Found(decl, object.with(), false)));
        }
      }
    }
    return Binding.ABSENT;
  }

  /** An associated type refers to its declaration in the trait, and has the implementer's value. */
  private static Binding asDeclaredByTrait(Binder binder, Binding member) {
    Decl given = member.first();
    if (given.kind() != Kind.TYPE_ALIAS || given.scope().kind() == Kind.INTERFACE) {
      return member;
    }
    Value value = binder.values().of(member);
    for (Value trait : binder.hierarchy().supertypes(given.scope())) {
      Site site = Site.hidden(given.name(), Space.TYPE, given);
      for (Decl declared : binder.members().inherited(trait, false, site).decls()) {
        if (declared.typeExpr() < 0) {
          return Binding.of(
              List.of(
                  new Found(declared, Substitution.EMPTY.plus(declared, value.instance()), false)));
        }
      }
    }
    return Binding.to(value);
  }

  /** A value, and all that it dereferences to in turn. */
  static List<Value> steps(Binder binder, Value value, Decl asker) {
    List<Value> steps = new ArrayList<>();
    for (Value at = value; at != null && steps.size() < MAX_DEREFERENCES; ) {
      steps.add(at);
      at = target(binder, at, asker);
    }
    return steps;
  }

  /** What a value dereferences to, if anything. */
  static @Nullable Value target(Binder binder, Value value, Decl asker) {
    Binding method =
        binder.members().inherited(value, true, Site.hidden("__deref", Space.ANY, asker));
    return method.hasDecls()
        ? settled(binder, binder.calls().returned(method.found().get(0)), asker)
        : null;
  }

  /** A field of a tuple, a tuple struct or a variant. */
  static Binding positional(Binder binder, Value receiver, int index, Decl asker) {
    for (Value step : steps(binder, settled(binder, receiver, asker), asker)) {
      if (step instanceof Value.Tuple tuple && index < tuple.items().size()) {
        return Binding.to(tuple.items().get(index));
      }
      if (step instanceof Value.Instance object) {
        List<Decl> fields = object.type().children(Kind.FIELD);
        if (index < fields.size() && fields.get(index).name().isEmpty()) {
          return Binding.of(List.of(new Found(fields.get(index), object.with(), true)));
        }
      }
    }
    return Binding.to(Value.UNKNOWN);
  }

  /**
   * Looks an associated type up in the bounds of its owner. A type parameter that a call left open
   * is unknown, since Rust infers it from later code.
   */
  static Value settled(Binder binder, Value value, Decl asker) {
    if (value instanceof Value.Projection projection) {
      Value owner = settled(binder, projection.owner(), asker);
      Site site = Site.hidden(projection.alias().name(), Space.TYPE, asker);
      Binding given = binder.members().inherited(owner, false, site);
      if (given.hasDecls() && given.first().typeExpr() >= 0) {
        return binder.values().of(given).instance();
      }
      return owner.isKnown() ? value : owner;
    }
    return value instanceof Value.Variable variable && isOpen(variable.of(), asker)
        ? Value.UNKNOWN
        : value;
  }

  private static boolean isOpen(Decl variable, Decl asker) {
    return variable.kind() == Kind.TYPE_PARAMETER
        ? !asker.isInside(variable.scope())
        : variable.kind() == Kind.TYPE_ALIAS && variable.supertypeExprs().length == 0;
  }

  private static Binding own(Binder binder, Value object, boolean bound, boolean wraps, Site site) {
    List<Layer> layers = binder.hierarchy().of(object, site.unit()).layers();
    List<Found> inherent = new ArrayList<>();
    List<Found> implemented = new ArrayList<>();
    List<Found> provided = new ArrayList<>();
    for (Layer layer : layers) {
      Decl holder = layer.holder();
      if (holder.declared(site.name()).isEmpty() || !applies(binder, holder, object)) {
        continue;
      }
      boolean isImpl = holder.kind() == Kind.EXTENSION && holder.supertypeExprs().length > 0;
      for (Found each : binder.members().inLayers(List.of(layer), object, bound, site).found()) {
        // A method of Pin<&mut Self> is one of what the pointer holds.
        boolean ofTarget = wraps && each.decl().has(RustForms.WRAPPED_SELF) && isInLibrary(object);
        if (!ofTarget && isUsable(binder, each.decl(), object, site)) {
          (isImpl ? implemented : holder.kind() == Kind.INTERFACE ? provided : inherent).add(each);
        }
      }
    }
    if (inherent.isEmpty() && implemented.isEmpty()) {
      return Binding.of(provided.isEmpty() ? provided : provided.subList(0, 1));
    }
    List<Found> found = inherent.isEmpty() ? implemented : inherent;
    if (found.size() > 1) {
      List<Decl> ranked = Conditions.ranked(binder, Binding.of(found).decls(), site.scope());
      found.sort((a, b) -> ranked.indexOf(a.decl()) - ranked.indexOf(b.decl()));
    }
    return Binding.of(found);
  }

  private static boolean isInLibrary(Value object) {
    return object instanceof Value.Instance instance && instance.type().isInLibrary();
  }

  /** Whether an {@code impl} is for the object's type arguments, and not only for its type. */
  private static boolean applies(Binder binder, Decl holder, Value object) {
    return holder.kind() != Kind.EXTENSION
        || object instanceof Value.Variable
        || !differ(binder, binder.hierarchy().inside(holder), object, 0);
  }

  private static boolean differ(Binder binder, Value written, Value actual, int depth) {
    if (written instanceof Value.Instance one && actual instanceof Value.Instance other) {
      if (!one.type().equals(other.type())) {
        return depth > 0
            && one.type().kind() != Kind.INTERFACE
            && other.type().kind() != Kind.INTERFACE;
      }
      List<Value> wanted = binder.values().typeArguments(one);
      List<Value> given = binder.values().typeArguments(other);
      for (int i = 0; i < wanted.size() && depth < MAX_DEREFERENCES; i++) {
        if (differ(binder, wanted.get(i), given.get(i), depth + 1)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A method of a workspace's trait can be called where the trait is in scope or is a bound. */
  private static boolean isUsable(Binder binder, Decl member, Value object, Site site) {
    boolean concrete =
        object instanceof Value.External
            || (object instanceof Value.Instance instance
                && (instance.type().kind() == Kind.STRUCT || instance.type().kind() == Kind.ENUM));
    Decl trait = concrete && site.offset() >= 0 ? traitOf(binder, member.scope()) : null;
    if (trait == null || trait.isInLibrary() || member.kind() != Kind.METHOD) {
      return true;
    }
    Site named = site.asking(trait.name(), Space.TYPE);
    if (binder.rules(site.unit()).names().lookup(named).decls().contains(trait)) {
      return true;
    }
    for (Decl scope = site.scope(); ; scope = scope.scope()) {
      if (trait.equals(traitOf(binder, scope))) {
        return true;
      }
      for (Decl alias : scope.children(Kind.ALIAS)) {
        int path = alias.valueExpr();
        if (path >= 0 && alias.unit().nameOf(path).equals(trait.name())) {
          return true;
        }
      }
      if (scope.kind().isModule()) {
        return false;
      }
    }
  }

  private static @Nullable Decl traitOf(Binder binder, Decl holder) {
    if (holder.kind() != Kind.EXTENSION) {
      return holder.kind() == Kind.INTERFACE ? holder : null;
    }
    List<Value> traits = binder.hierarchy().supertypes(holder);
    return !traits.isEmpty() && traits.get(0) instanceof Value.Instance trait ? trait.type() : null;
  }
}
