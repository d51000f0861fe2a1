package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which implementations hold for an object, and which traits a site can use. */
final class RustTraits extends RuleSet {
  /** The standard traits that a type may have without an {@code impl} in its text. */
  private static final Set<String> DERIVED =
      Set.of("Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd");

  /** The standard traits whose absence tells, as macros seldom implement them. */
  private static final Set<String> WRITTEN_OUT =
      Set.of(
          "Iterator",
          "DoubleEndedIterator",
          "ExactSizeIterator",
          "Future",
          "Read",
          "BufRead",
          "Write",
          "Seek",
          "Deref",
          "DerefMut",
          "Hasher",
          "Fn",
          "FnMut",
          "FnOnce",
          "AsyncFn",
          "AsyncFnMut",
          "AsyncFnOnce");

  final MacroMembers macros = new MacroMembers(binder, this);

  private final RustModules modules;
  private final Prelude prelude;
  private final Cache<Decl, List<Decl>> imported = binder.cache(List.of());
  private final Set<Decl> proving = new HashSet<>();

  RustTraits(Binder binder, RustModules modules, Prelude prelude) {
    super(binder);
    this.modules = modules;
    this.prelude = prelude;
  }

  static boolean isConcrete(Value object) {
    return object instanceof Value.Instance instance
        && (instance.type().kind() == Kind.STRUCT || instance.type().kind() == Kind.ENUM);
  }

  /** The trait that something is or implements. */
  @Nullable Decl traitOf(Decl holder) {
    if (holder.kind() != Kind.EXTENSION) {
      return holder.kind() == Kind.INTERFACE ? holder : null;
    }
    List<Value> traits = hierarchy.supertypes(holder);
    return traits.isEmpty() ? null : named(traits.get(0));
  }

  /** Whether an {@code impl} is for the object's type arguments, and not only for its type. */
  boolean applies(Decl holder, Value object) {
    return holder.kind() != Kind.EXTENSION
        || object instanceof Value.Variable
        || !differ(hierarchy.inside(holder), object, false);
  }

  /** Whether the bounds of a library's implementation of a trait may be met. */
  boolean meetsBounds(Layer impl) {
    Decl holder = impl.holder();
    if (!LibraryCrates.holds(holder)
        || holder.kind() != Kind.EXTENSION
        || holder.supertypeExprs().length == 0) {
      return true;
    }
    for (Decl parameter : values.typeParameters(holder)) {
      Value argument = impl.with().get(parameter);
      for (Value bound : argument == null ? List.<Value>of() : hierarchy.supertypes(parameter)) {
        Decl trait = named(bound);
        if (trait != null && argument != null && lacks(argument, trait)) {
          return false;
        }
      }
    }
    return true;
  }

  /** An object's associated type, by the first of its type's implementations that gives it. */
  Value associated(Value object, String name, Decl asker) {
    return associated(object, name, Set.of(), asker);
  }

  /** The same, by the implementations of some traits only, unless none is named. */
  Value associated(Value object, String name, Set<String> traits, Decl asker) {
    if (object instanceof Value.Instance instance && isConcrete(object)) {
      Decl type = instance.type();
      // A library's type mostly has it in its own file, and then no other need be read.
      Value beside =
          LibraryCrates.holds(type)
              ? givenBy(type.unit().named(type.name()), instance, name, traits)
              : Value.UNKNOWN;
      return beside.or(
          () -> givenBy(hierarchy.extensionsOf(type, asker.unit()), instance, name, traits));
    }
    return values
        .of(members.inherited(object, false, Site.hidden(name, Space.TYPE, asker)))
        .instance();
  }

  private Value givenBy(
      List<Decl> namesakes, Value.Instance object, String name, Set<String> traits) {
    for (Decl impl : namesakes) {
      for (Decl alias : impl.kind() == Kind.EXTENSION ? impl.declared(name) : List.<Decl>of()) {
        if (alias.kind() == Kind.TYPE_ALIAS
            && (traits.isEmpty() || traits.contains(writtenTrait(impl)))
            && isFor(impl, object)) {
          Layer layer = hierarchy.asLayer(impl, object);
          Value given =
              binder
                  .budget()
                  .nested(
                      Value.UNKNOWN,
                      () ->
                          meetsBounds(layer)
                              ? layer
                                  .with()
                                  .plus(impl, object)
                                  .apply(binder, values.writtenType(alias))
                              : Value.UNKNOWN);
          if (given.isKnown() && !isOpen(given, impl)) {
            return given;
          }
        }
      }
    }
    return Value.UNKNOWN;
  }

  /** Whether a type is one of an impl's own parameters, of which the object says nothing. */
  private static boolean isOpen(Value type, Decl impl) {
    return type instanceof Value.Projection projection
        ? isOpen(projection.owner(), impl)
        : type instanceof Value.Variable variable
            && variable.of().isInside(impl)
            && impl.isInLibrary();
  }

  /** A method of a trait can be called where the trait is in scope or is a bound. */
  boolean isUsable(Decl member, Value object, Site site) {
    boolean concrete = object instanceof Value.External || isConcrete(object);
    Decl trait = concrete && site.isWritten() ? traitOf(member.scope()) : null;
    if (trait == null || trait.isStub() || member.kind() != Kind.METHOD) {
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
        if (path >= 0
            && alias.unit().nameOf(path).equals(trait.name())
            && (!trait.isInLibrary() || binder.target(alias, Space.TYPE).decls().contains(trait))) {
          return true;
        }
      }
      if (scope.kind().isModule()) {
        // A namesake hides a trait's name, but not its methods.
        return trait.isInLibrary() && inScope(site).contains(trait);
      }
    }
  }

  /**
   * A member of a library's trait in scope that the trait's own crate implements for an object, as
   * it may do for all types or for those of other crates.
   */
  Binding fromLibraries(List<Value> steps, boolean bound, Site site) {
    List<Decl> traits = inScope(site);
    traits.removeIf(trait -> trait.declared(site.name()).isEmpty());
    for (Value step : steps) {
      for (Decl trait : traits) {
        Layer impl = implementation(trait, step);
        if (impl != null || isDerivable(trait)) {
          Binding found =
              members.inLayers(List.of(new Layer(trait, argumentsOf(impl))), step, bound, site);
          if (found.hasDecls()) {
            return found;
          }
        }
      }
    }
    return Binding.ABSENT;
  }

  /** The names that macros declare, and that {@link #fromLibraries} may find for an object. */
  List<String> furtherNames(Value object, Site site) {
    List<Decl> holders = inScope(site);
    holders.removeIf(this::isDerivable);
    holders.addAll(macros.macrosOf(object, site.unit()));
    return holders.stream()
        .flatMap(holder -> holder.children(Kind.METHOD).stream())
        .map(Decl::name)
        .toList();
  }

  private boolean isDerivable(Decl trait) {
    return modules.libraries.isStandard(trait) && DERIVED.contains(trait.name());
  }

  /** The libraries' traits that a site's scopes and its prelude bring in. */
  List<Decl> inScope(Site site) {
    Set<Decl> found = new LinkedHashSet<>();
    for (Decl scope = site.scope(); ; scope = scope.scope()) {
      found.addAll(importedBy(scope));
      if (scope.kind().isModule()) {
        break;
      }
    }
    if (prelude.module(site.scope()) instanceof Value.Module module) {
      found.addAll(importedBy(module.scope()));
    }
    return new ArrayList<>(found);
  }

  private List<Decl> importedBy(Decl scope) {
    return imported.get(
        scope,
        () -> {
          List<Decl> found = new ArrayList<>();
          addTraits(scope, found, new HashSet<>());
          found.removeIf(decl -> decl.kind() != Kind.INTERFACE || !LibraryCrates.holds(decl));
          return found;
        });
  }

  private void addTraits(Decl scope, List<Decl> found, Set<Decl> seen) {
    boolean foreign = !seen.isEmpty() && scope.isInLibrary();
    for (Decl child : seen.add(scope) ? scope.children() : List.<Decl>of()) {
      if (foreign && child.has(Flag.PRIVATE)) {
        continue;
      }
      if (child.has(Flag.TRANSPARENT)) {
        addTraits(child, found, seen);
      } else if (child.kind() == Kind.WILDCARD) {
        if (values.of(child.unit(), child.valueExpr()) instanceof Value.Module module) {
          addTraits(module.scope(), found, seen);
        }
      } else if (child.kind() != Kind.ALIAS) {
        found.add(child);
      } else if (!child.name().isEmpty() && !Character.isLowerCase(child.name().charAt(0))) {
        found.addAll(binder.target(child, Space.TYPE).decls());
      }
    }
  }

  private @Nullable Layer implementation(Decl trait, Value object) {
    String own =
        object instanceof Value.Instance instance
            ? instance.type().name()
            : object instanceof Value.External outside ? outside.name() : "";
    for (String name : List.of(own, CrateIndex.ANY)) {
      for (SourceFile file : modules.libraries.implementing(trait, name)) {
        for (Decl impl : binder.unit(file).named(name)) {
          if (impl.kind() == Kind.EXTENSION
              && writtenTrait(impl).equals(trait.name())
              && trait.equals(traitOf(impl))
              && isFor(impl, object)) {
            Layer layer = hierarchy.asLayer(impl, object);
            if (meetsBounds(layer)) {
              return layer;
            }
          }
        }
      }
    }
    return null;
  }

  /** The name of an implementation's trait as it is written, which takes no lookup; else empty. */
  private static String writtenTrait(Decl impl) {
    Exprs exprs = impl.unit().exprs();
    int[] written = impl.supertypeExprs();
    int name =
        written.length == 0
            ? Exprs.NONE
            : exprs.is(written[0], Op.APPLY) ? exprs.first(written[0]) : written[0];
    return name < 0 ? "" : impl.unit().nameOf(name);
  }

  private boolean isFor(Decl impl, Value object) {
    Value extended = hierarchy.inside(impl);
    return extended instanceof Value.Instance written
        ? object instanceof Value.Instance actual
            && written.type().equals(actual.type())
            && applies(impl, object)
        : extended instanceof Value.Variable || object instanceof Value.External;
  }

  /** What an implementation says of its trait's type parameters. */
  private Substitution argumentsOf(@Nullable Layer impl) {
    return impl != null
            && impl.with().apply(binder, hierarchy.supertypes(impl.holder()).get(0))
                instanceof Value.Instance trait
        ? trait.with()
        : Substitution.EMPTY;
  }

  /** Whether an object surely does not implement a trait. */
  private boolean lacks(Value object, Decl trait) {
    boolean told =
        modules.libraries.isStandard(trait) ? WRITTEN_OUT.contains(trait.name()) : !trait.isStub();
    boolean known =
        object instanceof Value.Instance
            || object instanceof Value.Variable
            || (object instanceof Value.External outside && Prelude.isPrimitive(outside.name()));
    if (!told || !known) {
      return false;
    }
    Hierarchy.Ancestry ancestry = hierarchy.of(object, trait.unit());
    if (ancestry.indexOf(trait) >= 0) {
      return false;
    }
    if (!proving.add(trait)) {
      return true; // With references erased, one for &T asks for itself.
    }
    boolean lacking = implementation(trait, object) == null;
    proving.remove(trait);
    return lacking;
  }

  /** The trait of a bound, also of one that fixes its associated types. */
  private @Nullable Decl named(Value bound) {
    Decl type = bound instanceof Value.Instance instance ? instance.type() : null;
    if (type != null && type.kind() == Kind.OBJECT) {
      List<Value> traits = hierarchy.supertypes(type);
      return traits.isEmpty() ? null : named(traits.get(0));
    }
    return type;
  }

  private boolean differ(Value written, Value actual, boolean inner) {
    if (written instanceof Value.External one && Prelude.isPrimitive(one.name())) {
      return actual instanceof Value.External other
          ? Prelude.isPrimitive(other.name()) && !other.name().equals(one.name())
          : isConcrete(actual) && !((Value.Instance) actual).type().name().equals("__Scalar");
    }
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
}
