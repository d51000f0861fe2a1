package dev.coppice.server.language.rust;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Guesses;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustFacts.RustMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rust's search for a member: at each dereference, inherent members and then those of traits. */
final class RustMembers extends RuleSet implements MemberRules {
  private final RustModules modules;
  private final Prelude prelude;
  private final RustTraits traits;
  private final Cache<List<Object>, Optional<Value>> targets = binder.cache(Optional.empty());
  private final Map<String, List<FileTable>> primitives = new HashMap<>();

  RustMembers(Binder binder, RustModules modules, Prelude prelude, RustTraits traits) {
    super(binder);
    this.modules = modules;
    this.prelude = prelude;
    this.traits = traits;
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
    if (receiver instanceof Value.External outside && Prelude.isPathInto(outside, site)) {
      return prelude.memberOfExternal(outside, site);
    }
    Integer index = Ints.tryParse(site.name());
    return variant(receiver, site)
        .or(() -> index == null ? find(receiver, site) : positional(receiver, index, site.scope()));
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    return member.isStub() || modules.isVisible(member, site);
  }

  @Override
  public List<FileTable> libraryExtensions(Decl type) {
    if (type.isStub() && type.unit().equals(prelude.standIns())) {
      return List.of(new FileTable(List.of(type.file())));
    }
    return type.isInLibrary() ? modules.libraries.extending(type) : List.of();
  }

  /** Numbers, {@code bool} and {@code char} have no declaration, but the toolchain extends them. */
  @Override
  public List<FileTable> libraryExtensions(String name, Unit asker) {
    return Prelude.isPrimitive(name) && !name.equals("str")
        ? primitives.computeIfAbsent(
            name, unused -> modules.libraries.extendingStandard(name, prelude.standIns().file()))
        : List.of();
  }

  /** A name that standard types have too is no likelier to be the workspace's. */
  @Override
  public List<Decl> guess(Unit unit, int reference) {
    return Guesses.members(prelude.standIns(), Site.of(unit, reference)).isEmpty()
        ? binder.guesses().nearby(unit, reference)
        : List.of();
  }

  @Override
  public @Nullable Value delegate(Value receiver, Site site) {
    return target(receiver, site.scope());
  }

  private Binding find(Value receiver, Site site) {
    boolean bound = !(receiver instanceof Value.Type);
    Value object = settled(bound ? receiver : receiver.instance(), site.scope());
    // What it dereferences to is only read for a member that it lacks.
    Binding found = own(object, bound, site);
    List<Value> steps = bound && !found.hasDecls() ? steps(object, site.scope()) : List.of(object);
    for (int i = 1; i < steps.size() && !found.hasDecls(); i++) {
      found = own(steps.get(i), bound, site);
    }
    if (found.hasDecls()) {
      return site.isWritten() ? asDeclaredByTrait(found) : found;
    }
    for (Value step : site.isWritten() && site.spaces() != Space.FIELD ? steps : List.<Value>of()) {
      found = traits.macros.find(step, bound, site);
      if (found.hasDecls()) {
        return found;
      }
    }
    for (Value step : steps) {
      found = members.ofBlankets(step, bound, site);
      if (found.hasDecls() && !found.first().isStub()) {
        boolean foreign = !(object instanceof Value.Instance own) || own.type().isInLibrary();
        if (!foreign || traits.isUsable(found.first(), object, site)) {
          return found;
        }
      }
    }
    boolean known =
        site.isWritten()
            && site.spaces() != Space.FIELD
            && steps.stream().noneMatch(RustMembers::isUnread);
    found = known ? traits.fromLibraries(steps, bound, site) : Binding.ABSENT;
    if (found.hasDecls()) {
      return found;
    }
    // What is left are the stubs' blanket implementations, and the reasons why there is no answer.
    Binding rest = members.of(bound ? object : object.asType(), site);
    if (rest.hasDecls() && !rest.first().isStub()) { // It was ruled out above.
      return rest.first().isInLibrary()
          ? Binding.external(site.name(), "")
          : isInLibrary(object) || !(object instanceof Value.Instance)
              ? Binding.to(Value.UNKNOWN)
              : rest;
    }
    // A library's type may have members that macros declare.
    return rest.isAbsent() && steps.stream().anyMatch(RustMembers::isInLibrary)
        ? Binding.external(site.name(), "")
        : rest;
  }

  /** Whether a value may have any member of its own, as its library is not installed. */
  private static boolean isUnread(Value value) {
    return !value.isKnown()
        || (value instanceof Value.External outside && !Prelude.isPrimitive(outside.name()));
  }

  boolean hasStandard() {
    return modules.libraries.hasStandard();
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
    // The same object each time, so that what is cached for it serves each of its members.
    Optional<Value> found =
        value instanceof Value.Instance object
            ? targets.get(
                List.of(object.type(), object.with(), asker), () -> dereference(value, asker))
            : dereference(value, asker);
    return found.orElse(null);
  }

  private Optional<Value> dereference(Value value, Decl asker) {
    Site site = Site.hidden("__deref", Space.ANY, asker);
    boolean real = modules.libraries.hasStandard();
    Binding method =
        real && value instanceof Value.Instance object && RustTraits.isConcrete(object)
            ? inherent(
                object, hierarchy.extensionsNamed(object.type().name(), asker.unit()), true, site)
            : members.inherited(value, true, site);
    if (!method.hasDecls()
        && real
        && value instanceof Value.Instance object
        && object.type().isStub()) {
      method = members.inherited(value, true, site);
    }
    if (method.hasDecls()) {
      return Optional.of(settled(calls.returned(method.found().get(0)), asker));
    }
    Value target = real ? traits.associated(value, "Target", asker) : Value.UNKNOWN;
    return target.isKnown() ? Optional.of(settled(target, asker)) : Optional.empty();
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

  /** A member of an object's type itself: an inherent one, an implemented one, or a trait's own. */
  private Binding own(Value object, boolean bound, Site site) {
    if (!(object instanceof Value.Instance instance) || !RustTraits.isConcrete(object)) {
      return best(hierarchy.of(object, site.unit()).layers(), object, bound, site);
    }
    // Each step reads more files: the type's own, those that extend it, those of its traits.
    Decl type = instance.type();
    Binding found =
        LibraryCrates.holds(type)
            ? inherent(instance, holdersBeside(type, site.name()), bound, site)
            : Binding.ABSENT;
    if (found.hasDecls()) {
      return found;
    }
    List<Decl> impls = hierarchy.extensionsOf(type, site.unit());
    List<Layer> layers = new ArrayList<>(List.of(new Layer(type, instance.with())));
    for (Decl impl : impls) {
      if (!impl.declared(site.name()).isEmpty()) {
        layers.add(hierarchy.asLayer(impl, object));
      }
    }
    found = best(layers, object, bound, site);
    return found.hasDecls() || site.spaces() == Space.FIELD
        ? found
        : provided(instance, impls, bound, site);
  }

  /** What declares a name in a type's file. An impl may call the type by an alias. */
  private static List<Decl> holdersBeside(Decl type, String name) {
    return type.unit().named(name).stream().map(Decl::owner).distinct().toList();
  }

  /** The members of a type, and of those among some declarations that are its inherent impls. */
  private Binding inherent(Value.Instance object, List<Decl> namesakes, boolean bound, Site site) {
    List<Layer> layers = new ArrayList<>(List.of(new Layer(object.type(), object.with())));
    for (Decl each : namesakes) {
      if (each.kind() == Kind.EXTENSION
          && each.supertypeExprs().length == 0
          && !each.declared(site.name()).isEmpty()
          && isExtensionOf(each, object.type())) {
        layers.add(hierarchy.asLayer(each, object));
      }
    }
    return best(layers, object, bound, site);
  }

  /** A member of a trait that a type derives or implements. */
  private Binding provided(Value.Instance object, List<Decl> impls, boolean bound, Site site) {
    for (Decl holder : Iterables.concat(List.of(object.type()), impls)) {
      for (Value trait : hierarchy.supertypes(holder)) {
        if (hierarchy.of(trait, site.unit()).layers().stream()
            .allMatch(each -> each.holder().declared(site.name()).isEmpty())) {
          continue;
        }
        Layer impl =
            holder.kind() == Kind.EXTENSION
                ? hierarchy.asLayer(holder, object)
                : new Layer(holder, object.with());
        if (traits.applies(holder, object) && traits.meetsBounds(impl)) {
          List<Layer> layers = hierarchy.of(impl.with().apply(binder, trait), site.unit()).layers();
          Binding found = best(layers, object, bound, site);
          if (found.hasDecls()) {
            return found;
          }
        }
      }
    }
    return Binding.ABSENT;
  }

  private Binding best(List<Layer> layers, Value object, boolean bound, Site site) {
    List<Found> inherent = new ArrayList<>();
    List<Found> implemented = new ArrayList<>();
    List<Found> provided = new ArrayList<>();
    for (Layer layer : layers) {
      Decl holder = layer.holder();
      boolean isImpl = holder.kind() == Kind.EXTENSION && holder.supertypeExprs().length > 0;
      if (holder.declared(site.name()).isEmpty()
          || (isImpl && !inherent.isEmpty())
          || !traits.applies(holder, object)) {
        continue;
      }
      for (Found each : members.inLayers(List.of(layer), object, bound, site).found()) {
        // A method of Pin<&mut Self> is one of what the pointer holds.
        boolean ofTarget =
            bound
                && each.decl().has(RustMark.WRAPPED_SELF)
                && isInLibrary(object)
                && target(object, site.scope()) != null;
        if (!ofTarget && traits.isUsable(each.decl(), object, site) && traits.meetsBounds(layer)) {
          (isImpl ? implemented : holder.kind() == Kind.INTERFACE ? provided : inherent).add(each);
        }
      }
    }
    if (inherent.isEmpty() && implemented.isEmpty()) {
      return Binding.of(provided.isEmpty() ? provided : provided.subList(0, 1));
    }
    List<Found> found = inherent.isEmpty() ? implemented : inherent;
    if (found.size() > 1) {
      List<Decl> ranked = modules.ranked(Binding.of(found).decls(), site.scope());
      found.sort((a, b) -> ranked.indexOf(a.decl()) - ranked.indexOf(b.decl()));
      // Which of a library's many implementations runs takes types that are erased here.
      Decl first = found.get(0).decl();
      Decl trait =
          LibraryCrates.holds(first) && first.kind().isFunction()
              ? traits.traitOf(first.scope())
              : null;
      if (trait != null
          && !trait.isStub()
          && found.stream().allMatch(each -> each.decl().isInLibrary())) {
        return members.inLayers(List.of(new Layer(trait, Substitution.EMPTY)), object, bound, site);
      }
    }
    return Binding.of(found);
  }

  private static boolean isInLibrary(Value object) {
    return object instanceof Value.Instance instance && instance.type().isInLibrary();
  }
}
