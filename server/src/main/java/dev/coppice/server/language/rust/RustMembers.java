package dev.coppice.server.language.rust;

import com.google.common.primitives.Ints;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustFacts.RustMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rust's search for a member: at each dereference, inherent members and then those of traits. */
final class RustMembers extends RuleSet implements MemberRules {
  private final RustScopes names;

  RustMembers(Binder binder, RustScopes names) {
    super(binder);
    this.names = names;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    if (!receiver.isKnown()
        || receiver instanceof Value.Namespace
        || receiver instanceof Value.Module
        || receiver instanceof Value.Union) {
      return members.of(receiver, site);
    }
    // Imports must not wait on implementations, whose own heads wait on imports.
    if (receiver instanceof Value.External outside && RustScopes.isPathInto(outside, site)) {
      return names.memberOfExternal(outside, site);
    }
    Integer index = Ints.tryParse(site.name());
    return variant(receiver, site)
        .or(() -> index == null ? find(receiver, site) : positional(receiver, index, site.scope()));
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    return member.isInLibrary() || names.isVisible(member, site);
  }

  @Override
  public @Nullable Value delegate(Value receiver, Site site) {
    return target(receiver, site.scope());
  }

  private Binding find(Value receiver, Site site) {
    boolean bound = !(receiver instanceof Value.Type);
    Value object = settled(bound ? receiver : receiver.instance(), site.scope());
    List<Value> steps = bound ? steps(object, site.scope()) : List.of(object);
    for (Value step : steps) {
      Binding found = own(step, bound, step != steps.get(steps.size() - 1), site);
      if (found.hasDecls()) {
        return site.isWritten() ? asDeclaredByTrait(found) : found;
      }
    }
    // What is left are blanket implementations, and the reasons why there is no answer.
    Binding rest = members.of(bound ? object : object.asType(), site);
    boolean foreign = !(object instanceof Value.Instance own) || own.type().isInLibrary();
    return rest.hasDecls() && foreign && !isUsable(rest.first(), object, site)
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
  private Binding asDeclaredByTrait(Binding member) {
    Decl given = member.first();
    if (given.kind() != Kind.TYPE_ALIAS || given.scope().kind() == Kind.INTERFACE) {
      return member;
    }
    Value value = values.of(member);
    for (Value trait : hierarchy.supertypes(given.scope())) {
      Site site = Site.hidden(given.name(), Space.TYPE, given);
      for (Decl declared : members.inherited(trait, false, site).decls()) {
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
  List<Value> steps(Value value, Decl asker) {
    List<Value> steps = new ArrayList<>();
    for (Value at = value; at != null && binder.budget().spend(); at = target(at, asker)) {
      for (Value earlier : steps) {
        if (!binder.budget().spend() || values.isSameType(earlier, at)) {
          return steps; // Types may dereference to each other in a circle.
        }
      }
      steps.add(at);
    }
    return steps;
  }

  /** What a value dereferences to, if anything. */
  private @Nullable Value target(Value value, Decl asker) {
    Binding method = members.inherited(value, true, Site.hidden("__deref", Space.ANY, asker));
    return method.hasDecls() ? settled(calls.returned(method.found().get(0)), asker) : null;
  }

  /** A field of a tuple, a tuple struct or a variant. */
  Binding positional(Value receiver, int index, Decl asker) {
    for (Value step : steps(settled(receiver, asker), asker)) {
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
  Value settled(Value value, Decl asker) {
    if (value instanceof Value.Projection projection) {
      Value owner = settled(projection.owner(), asker);
      Site site = Site.hidden(projection.alias().name(), Space.TYPE, asker);
      Binding given = members.inherited(owner, false, site);
      if (given.hasDecls() && given.first().typeExpr() >= 0) {
        return values.of(given).instance();
      }
      return owner.isKnown() ? value : owner;
    }
    return value instanceof Value.Variable variable && isOpen(variable.of(), asker)
        ? Value.UNKNOWN
        : value;
  }

  private boolean isOpen(Decl variable, Decl asker) {
    return variable.kind() == Kind.TYPE_PARAMETER
        ? !asker.isInside(variable.scope())
        : variable.kind() == Kind.TYPE_ALIAS && variable.supertypeExprs().length == 0;
  }

  private Binding own(Value object, boolean bound, boolean wraps, Site site) {
    List<Layer> layers = hierarchy.of(object, site.unit()).layers();
    List<Found> inherent = new ArrayList<>();
    List<Found> implemented = new ArrayList<>();
    List<Found> provided = new ArrayList<>();
    for (Layer layer : layers) {
      Decl holder = layer.holder();
      if (holder.declared(site.name()).isEmpty() || !applies(holder, object)) {
        continue;
      }
      boolean isImpl = holder.kind() == Kind.EXTENSION && holder.supertypeExprs().length > 0;
      for (Found each : members.inLayers(List.of(layer), object, bound, site).found()) {
        // A method of Pin<&mut Self> is one of what the pointer holds.
        boolean ofTarget = wraps && each.decl().has(RustMark.WRAPPED_SELF) && isInLibrary(object);
        if (!ofTarget && isUsable(each.decl(), object, site)) {
          (isImpl ? implemented : holder.kind() == Kind.INTERFACE ? provided : inherent).add(each);
        }
      }
    }
    if (inherent.isEmpty() && implemented.isEmpty()) {
      return Binding.of(provided.isEmpty() ? provided : provided.subList(0, 1));
    }
    List<Found> found = inherent.isEmpty() ? implemented : inherent;
    if (found.size() > 1) {
      List<Decl> ranked = names.ranked(Binding.of(found).decls(), site.scope());
      found.sort((a, b) -> ranked.indexOf(a.decl()) - ranked.indexOf(b.decl()));
    }
    return Binding.of(found);
  }

  private boolean isInLibrary(Value object) {
    return object instanceof Value.Instance instance && instance.type().isInLibrary();
  }

  /** Whether an {@code impl} is for the object's type arguments, and not only for its type. */
  private boolean applies(Decl holder, Value object) {
    return holder.kind() != Kind.EXTENSION
        || object instanceof Value.Variable
        || !differ(hierarchy.inside(holder), object, false);
  }

  private boolean differ(Value written, Value actual, boolean inner) {
    if (written instanceof Value.Instance one && actual instanceof Value.Instance other) {
      if (!one.type().equals(other.type())) {
        return inner
            && one.type().kind() != Kind.INTERFACE
            && other.type().kind() != Kind.INTERFACE;
      }
      List<Value> wanted = values.typeArguments(one);
      List<Value> given = values.typeArguments(other);
      for (int i = 0; i < wanted.size() && binder.budget().spend(); i++) {
        if (differ(wanted.get(i), given.get(i), true)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A method of a workspace's trait can be called where the trait is in scope or is a bound. */
  private boolean isUsable(Decl member, Value object, Site site) {
    boolean concrete =
        object instanceof Value.External
            || (object instanceof Value.Instance instance
                && (instance.type().kind() == Kind.STRUCT || instance.type().kind() == Kind.ENUM));
    Decl trait = concrete && site.isWritten() ? traitOf(member.scope()) : null;
    if (trait == null || trait.isInLibrary() || member.kind() != Kind.METHOD) {
      return true;
    }
    Site named = site.asking(trait.name(), Space.TYPE);
    if (binder.rules(site.unit()).names().lookup(named).decls().contains(trait)) {
      return true;
    }
    for (Decl scope = site.scope(); ; scope = scope.scope()) {
      if (trait.equals(traitOf(scope))) {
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

  private @Nullable Decl traitOf(Decl holder) {
    if (holder.kind() != Kind.EXTENSION) {
      return holder.kind() == Kind.INTERFACE ? holder : null;
    }
    List<Value> traits = hierarchy.supertypes(holder);
    return !traits.isEmpty() && traits.get(0) instanceof Value.Instance trait ? trait.type() : null;
  }
}
