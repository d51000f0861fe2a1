package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one language binds. The {@link Binder} makes every choice through one of these methods, each
 * of which does what most languages do; a language overrides those in which it differs. Rules are
 * shared by all threads, and keep no state that depends on more than the layout.
 */
public class Rules {
  private final List<Language> kin;
  private final String library;
  private final Set<Trait> traits;

  /**
   * Makes a language's rules.
   *
   * @param kin the languages whose declarations it can name; its library is written in the first
   * @param library the name of its library, or empty
   */
  public Rules(List<Language> kin, String library, Set<Trait> traits) {
    this.kin = kin;
    this.library = library;
    this.traits = traits;
  }

  public final boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public final boolean isKin(SourceFile file) {
    return kin.contains(file.language());
  }

  public final @Nullable Unit library() {
    return library.isEmpty() ? null : Libraries.get(library, kin.get(0));
  }

  /** Where a name starts in the text, given where its word does. A sigil may move that. */
  public int nameStart(String text, int wordStart) {
    return wordStart;
  }

  /** The spaces of the names that may complete one that is being typed. */
  public int completedSpaces(Site typed, boolean member) {
    return Space.ANY;
  }

  /** What a bare name refers to. */
  public Binding lookup(Binder binder, Site site) {
    Binding found = binder.scopes().outwards(site);
    found = found.isAbsent() ? builtin(binder, site) : found;
    return found.isAbsent() ? Binding.external(site.name(), "") : found;
  }

  /** What the language itself provides under a name. */
  public Binding builtin(Binder binder, Site site) {
    return binder.scopes().library(site);
  }

  /** What a bare name finds in one of the scopes around it. */
  public Binding inScope(Binder binder, Decl scope, Site site) {
    Scopes scopes = binder.scopes();
    if (scope.kind().holdsMembers()) {
      Binding parameter = scopes.typeParameterOf(scope, site);
      return parameter.isAbsent() && has(Trait.IMPLICIT_SELF) && !scopes.isInHead(scope, site)
          ? binder.members().inherited(new Value.Variable(scope), true, site)
          : parameter;
    }
    Binding found = scopes.visibleIn(scope, site);
    if (found.isAbsent() && scope.kind() == Kind.NAMESPACE) {
      found = memberOfNamespace(binder, new Value.Namespace(scope.qualifiedName()), site);
    }
    return found.isAbsent() ? scopes.throughWildcards(scope, site) : found;
  }

  public Binding member(Binder binder, Value receiver, Site site) {
    return binder.members().of(receiver, site);
  }

  /** A member of one of this language's files or closed modules. */
  public Binding memberOfModule(Binder binder, Decl module, Site site) {
    Binding found = binder.scopes().declaredIn(module, site, decl -> true);
    return found.isAbsent()
        ? binder.scopes().through(module.declared("*"), site, wildcard -> true)
        : found;
  }

  public Binding memberOfNamespace(Binder binder, Value.Namespace namespace, Site site) {
    return binder.follow(
        Binding.ofDecls(binder.scopes().globals(namespace, site)).found(), site.spaces());
  }

  /** A member of something external. That of a standard package may be in the library. */
  public Binding memberOfExternal(Binder binder, Value.External outside, Site site) {
    Binding found = isStandardModule(outside) ? binder.scopes().library(site) : Binding.ABSENT;
    return (found.isAbsent() ? Binding.to(Members.beyond(outside, site.name())) : found)
        .from(outside.origin());
  }

  /** Whether something external is a module whose members the library may describe. */
  protected boolean isStandardModule(Value.External outside) {
    return false;
  }

  /** Whether a site may use a member. One that it may not use hides nothing. */
  public boolean isAccessible(Binder binder, Decl member, Site site) {
    return true;
  }

  /** The objects besides a type's own whose members a scope puts in reach, for completion. */
  public List<Value> impliedReceivers(Binder binder, Decl scope, Site site) {
    return List.of();
  }

  /** The next receiver to try for a member that this one lacks, as through a smart pointer. */
  public @Nullable Value delegate(Binder binder, Value receiver, Site site) {
    return null;
  }

  /** The likeliest members for a reference whose receiver is unknown. */
  public Binding guess(Binder binder, Unit unit, int reference) {
    return Guesses.of(binder, unit, reference);
  }

  /** What an import brings, before any member is taken from it. */
  public Binding imported(Binder binder, Unit unit, Import wanted) {
    Resolution resolution = binder.edges().resolve(unit.file(), wanted);
    if (resolution instanceof Resolution.External outside) {
      return Binding.external(wanted.specifier(), outside.name());
    }
    SourceFile file =
        resolution instanceof Resolution.Files files && files.ids().length > 0
            ? binder.snapshot().file(files.ids()[0])
            : null;
    return file == null ? Binding.UNKNOWN : Binding.of(binder.unit(file).root());
  }

  /** The binding of an alias whose value is no plain reference. */
  public Binding denoted(Binder binder, Value value) {
    if (value instanceof Value.Callable callable) {
      return Binding.of(callable.overloads());
    }
    if (value instanceof Value.Module module) {
      return Binding.of(module.scope());
    }
    if (value instanceof Value.Type type && type.instance() instanceof Value.Instance object) {
      return Binding.of(object.type());
    }
    return value.isKnown() ? Binding.to(value) : Binding.UNKNOWN;
  }

  /**
   * All the declarations of the thing that one declares, such as a prototype and its definition.
   */
  public List<Decl> counterparts(Binder binder, Decl decl) {
    return List.of(decl);
  }

  /** The names besides its own by which code can refer to a declaration, as to a getter. */
  public List<String> otherNames(Decl decl) {
    return List.of();
  }

  /** Of the files that mention the name of some declarations, those that can refer to them. */
  public List<SourceFile> filesThatSee(Binder binder, List<Decl> subjects, List<SourceFile> files) {
    return files;
  }

  /** The other declarations of a type that is declared in parts. Each counts as an extension. */
  public List<Decl> otherParts(Binder binder, Decl type) {
    return List.of();
  }

  /** The names that may follow a dot at a site though no receiver's type declares them. */
  public List<String> extensionNames(Binder binder, Site site) {
    return List.of();
  }

  /** What a declaration's name gives. */
  public Value valueOf(Binder binder, Decl decl) {
    return binder.values().byKind(decl);
  }

  /** What {@code this} is in a scope. */
  public Value self(Binder binder, Decl scope) {
    Decl type = scope.enclosingType();
    return type == null ? Value.UNKNOWN : new Value.Variable(type);
  }

  /** The supertypes of a type or an extension, or the bounds of a variable, implied ones too. */
  public List<Value> supertypes(Binder binder, Decl decl) {
    return binder.hierarchy().writtenSupertypes(decl);
  }

  public List<Decl> typeParameters(Binder binder, Decl generic) {
    return generic.children(Kind.TYPE_PARAMETER);
  }

  /** Whether an extension that bears a type's name extends that very type. */
  public boolean isExtensionOf(Binder binder, Decl extension, Decl type) {
    return binder.hierarchy().inside(extension) instanceof Value.Instance extended
        && extended.type().equals(type);
  }

  /** Whether a type implements an interface that it does not name, by having its methods. */
  public boolean satisfies(Binder binder, Decl type, Decl wantedInterface) {
    return false;
  }

  /** What a call gives. */
  public Value result(Binder binder, Unit unit, int call) {
    return binder.calls().result(unit, call);
  }

  /** What one of this language's functions returns, in terms of its type parameters. */
  public Value returned(Binder binder, Decl function) {
    return binder.values().held(function);
  }

  /** The methods that run when an object is called, or that a lambda of its type implements. */
  public List<Found> callOperators(
      Binder binder, Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    return List.of();
  }

  /** How well an argument fits a parameter, on the scale of {@link Overloads}. */
  public int fit(Binder binder, Value parameter, Value argument, Unit asker) {
    return binder.overloads().fit(parameter, argument, asker);
  }

  /** Chooses among overloads that fit a call equally well; those of the nearest type come first. */
  public List<Found> breakTie(Binder binder, List<Found> tied, Unit unit, int call) {
    return tied;
  }

  /** What a variadic parameter holds, given one of its items. */
  public Value gathered(Binder binder, Value item, Decl parameter) {
    return Value.UNKNOWN;
  }

  /** What a type parameter becomes when it is learnt from a value, as by boxing. */
  public Value asTypeArgument(Binder binder, Value value, Unit asker) {
    return value;
  }

  /** A projection whose owner has become known, where that is no member type of the owner. */
  public @Nullable Value projected(Binder binder, Value owner, Decl alias) {
    return null;
  }

  /** An item that is unpacked from something other than a tuple. */
  public Value nth(Binder binder, Value whole, int index, Unit asker) {
    return Value.UNKNOWN;
  }

  /** The value of one of the language's own operations. */
  public Value special(Binder binder, Unit unit, int expr) {
    return Value.UNKNOWN;
  }
}
