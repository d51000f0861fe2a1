package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Guesses;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.ruby.Constants.Side;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RubyFacts.RubyMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds constants, methods and instance variables along a class's ancestors. */
final class RubyMembers extends RuleSet implements MemberRules, UseRules {
  /** A method that a library defines, and what it gives. */
  private static final Binding EXTERNAL = Binding.external("", "");

  private final RubyResolver resolver;
  private final Constants constants;
  private final GemMembers gems;
  private final Cache<Decl, List<String>> nestings = binder.cache(List.of());
  private final Cache<String, Set<SourceFile>> declaring = binder.cache(Set.of());

  RubyMembers(Binder binder, RubyResolver resolver) {
    super(binder);
    this.resolver = resolver;
    this.constants = resolver.constants();
    this.gems = new GemMembers(binder, resolver, this);
  }

  GemMembers gems() {
    return gems;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    Side side = sideOf(receiver);
    if (side == null) {
      return Binding.UNKNOWN;
    }
    if (isConstant(site)) {
      boolean outside = side.path().isEmpty() && !(receiver instanceof Value.Namespace);
      return outside
          ? constantAt(null, site)
          : constant(table -> table.member(side.path(), site.name()), site);
    }
    Binding found = methodOf(receiver, side, site).or(() -> ofGems(receiver, side, site));
    if (found.isAbsent() && !Core.METHODS.contains(site.name())) {
      found = ofHeirs(side, false, site);
    }
    if (found.isAbsent() && side.singleton() && receiver.instance() instanceof Value.Variable) {
      // In a mixin, self.class is a class that includes it.
      found = ofHeirs(new Side(side.path(), false), true, site);
    }
    return found.or(
        () -> receiver.instance() instanceof Value.External ? EXTERNAL : ofLibrary(side, site));
  }

  @Override
  public List<Decl> guess(Unit unit, int reference) {
    List<Decl> own = new RubyGuesses(binder.guesses(), this, constants).of(unit, reference);
    return own.isEmpty()
        ? gems.ofRoots(Value.UNKNOWN, new Side("", false), Site.of(unit, reference)).decls()
        : own;
  }

  @Override
  public List<Decl> otherParts(Decl type) {
    return counterparts(type).stream().filter(part -> !part.equals(type)).toList();
  }

  @Override
  public List<Decl> counterparts(Decl decl) {
    if (!decl.kind().isClassLike()) {
      return List.of(decl);
    }
    String path = pathOf(decl);
    Set<Decl> parts = new LinkedHashSet<>(declarations(resolver.home(path, decl.file()), path));
    parts.add(decl);
    for (SourceFile file : constants.files(path)) {
      parts.addAll(resolver.canLoad(decl.file(), file) ? declarations(file, path) : List.of());
    }
    parts.addAll(decl.isInLibrary() ? gems.parts(path, decl.file()) : List.of());
    return List.copyOf(parts);
  }

  @Override
  public List<String> otherNames(Decl decl) {
    String name = decl.name();
    if (decl.kind() == Kind.CONSTRUCTOR) {
      return List.of("new", "super");
    }
    if (name.endsWith("=")) {
      return List.of(name.substring(0, name.length() - 1), "super");
    }
    return decl.has(Space.CALLABLE) ? List.of("super") : List.of();
  }

  static boolean isConstant(Site site) {
    return site.wants(Space.TYPE) && Character.isUpperCase(site.name().charAt(0));
  }

  /** An assignment calls {@code name=}, which an attribute declares as {@code name}. */
  static List<String> spellings(Site site) {
    return site.spaces() == Space.SETTER
        ? List.of(site.name() + "=", site.name())
        : List.of(site.name());
  }

  /** The paths of the constants that a declaration is or is in, innermost first. */
  List<String> nesting(Decl decl) {
    return nestings.get(decl, () -> constants.nesting(writtenNesting(decl)));
  }

  /** Whose methods a value has, if that is known. */
  @Nullable Side sideOf(Value value) {
    boolean singleton = value instanceof Value.Type;
    Value object = value.instance();
    if (object instanceof Value.Instance instance) {
      return new Side(pathOf(instance.type()), singleton);
    }
    if (object instanceof Value.Variable receiver) {
      return new Side(pathOf(receiver.of()), singleton);
    }
    if (object instanceof Value.Namespace module) {
      return new Side(module.path(), true);
    }
    return object instanceof Value.External outside ? new Side(outside.name(), singleton) : null;
  }

  /** The constant that a search finds among the workspace's, else with the libraries' too. */
  Binding constant(Function<ConstantTable, @Nullable String> search, Site site) {
    String own = site.file().isLibrary() ? null : search.apply(constants);
    String path = own != null ? own : search.apply(gems.table(site.file()));
    Binding inWorkspace = constantAt(path, site);
    List<Decl> found =
        new ArrayList<>(
            path == null || resolver.owns(path) ? List.of() : gems.home(path, site.file()));
    if (found.isEmpty()) {
      return inWorkspace;
    }
    found.addAll(site.file().isLibrary() ? List.of() : inWorkspace.decls());
    return Binding.ofDecls(found);
  }

  /** The workspace's constant at a path; without one, something external. */
  private Binding constantAt(@Nullable String path, Site site) {
    if (path != null && constants.files(path).isEmpty() && !Core.CLASSES.contains(path)) {
      return Binding.to(new Value.Namespace(path));
    }
    List<Decl> found =
        path == null ? List.of() : declarations(resolver.home(path, site.file()), path);
    String name = Core.CLASSES.contains(site.name()) ? site.name() : "";
    return found.isEmpty()
        ? Binding.to(new Value.External(name, "").asType())
        : Binding.of(found.get(0));
  }

  /** The method that a side has; for {@code new}, that is its objects' constructor. */
  Binding methodOf(Value receiver, Side side, Site site) {
    Binding found = inherited(receiver, side, site);
    if (found.isAbsent() && side.singleton() && site.name().equals("new")) {
      Site constructor = site.asking("initialize", Space.CALLABLE);
      Side objects = new Side(side.path(), false);
      return inherited(receiver, objects, constructor)
          .or(
              () ->
                  Core.isNative(side.path())
                      ? Binding.ABSENT
                      : gems.inherited(receiver, objects, constructor))
          .or(() -> EXTERNAL);
    }
    return found;
  }

  /**
   * The method that a side has from a library. Of an unknown class, that of all objects is
   * possible.
   */
  Binding ofGems(Value receiver, Side side, Site site) {
    return side.path().isEmpty()
        ? gems.ofRoots(receiver, side, site).asPossible()
        : gems.inherited(receiver, side, site);
  }

  static List<Side> singletons(List<Side> sides) {
    return sides.stream().map(side -> new Side(side.path(), true)).toList();
  }

  Binding inherited(Value receiver, Side side, Site site) {
    Binding found = firstIn(constants.chain(side), receiver, site, decl -> true);
    if (found.isAbsent() && side.singleton()) {
      List<Side> mixins = singletons(constants.chain(new Side(side.path(), false)));
      found = firstIn(mixins, receiver, site, decl -> decl.has(RubyMark.IN_BLOCK));
    }
    return found.or(() -> firstIn(Core.roots(side), receiver, site, decl -> true));
  }

  /** What {@code super} calls in a method of a side. */
  Binding overridden(Value receiver, Side side, Site site) {
    return firstIn(after(side, constants.chain(side)), receiver, site, decl -> true)
        .or(
            () ->
                gems.firstIn(
                    after(side, gems.table(site.file()).chain(side)),
                    receiver,
                    site,
                    decl -> true));
  }

  private static List<Side> after(Side side, List<Side> chain) {
    List<Side> rest = new ArrayList<>(chain.subList(chain.indexOf(side) + 1, chain.size()));
    rest.addAll(Core.roots(side));
    rest.remove(side);
    return rest;
  }

  /**
   * The members that only the classes below a side have, as where a mixin calls its host's method.
   * They are possible, since the receiver need not be of such a class. The nearest come first.
   */
  Binding ofHeirs(Side side, boolean singleton, Site site) {
    Set<Decl> found =
        new TreeSet<>(
            Comparator.comparing(
                    (Decl decl) -> -Nearness.shared(decl.file().path(), site.file().path()))
                .thenComparing(decl -> decl.file().path())
                .thenComparing(Decl::id));
    for (Side heir : constants.heirs(side)) {
      found.addAll(
          inherited(Value.UNKNOWN, singleton ? new Side(heir.path(), true) : heir, site).decls());
    }
    return Binding.ofDecls(List.copyOf(found)).asPossible();
  }

  /** A method that the workspace lacks comes from an ancestor in a library, if there is one. */
  Binding ofLibrary(Side side, Site site) {
    return site.spaces() == Space.VALUE
            || (constants.outsideAncestors(side).isEmpty()
                && !gems.declares(side.path(), site.file()))
        ? Binding.ABSENT
        : EXTERNAL;
  }

  String pathOf(Decl decl) {
    List<String> nesting = nesting(decl);
    return nesting.isEmpty() ? "" : nesting.get(0);
  }

  private static String writtenNesting(Decl decl) {
    StringBuilder within = new StringBuilder();
    for (Decl at = decl; !at.isFile(); at = at.scope()) {
      if (at.kind().isClassLike() || at.kind() == Kind.CONSTANT) {
        String qualifier = at.scope().kind() == Kind.EXTENSION ? at.scope().name() : "";
        within.insert(0, " " + Constants.written(qualifier, at.name()));
      }
    }
    return within.toString();
  }

  List<Decl> declarations(@Nullable SourceFile known, String path) {
    SourceFile file = known == null ? null : binder.snapshot().file(known.id());
    List<Decl> found =
        file == null ? new ArrayList<>() : binder.unit(file).named(Constants.lastName(path));
    found.removeIf(
        decl ->
            !decl.has(Space.TYPE) || decl.kind() == Kind.EXTENSION || !pathOf(decl).equals(path));
    return found;
  }

  Binding firstIn(List<Side> chain, Value receiver, Site site, Predicate<Decl> accepted) {
    return firstIn(chain, receiver, accepted, side -> declared(side, site));
  }

  Binding firstIn(
      List<Side> chain,
      Value receiver,
      Predicate<Decl> accepted,
      Function<Side, List<Decl>> declared) {
    List<Found> found = new ArrayList<>();
    for (int i = 0; i < chain.size() && found.isEmpty(); i++) {
      for (Decl decl : declared.apply(chain.get(i))) {
        if (accepted.test(decl)) {
          found.add(
              new Found(decl, Substitution.EMPTY.plus(decl.scope(), receiver.instance()), true));
        }
      }
    }
    return Binding.of(found);
  }

  /** What one side declares, in any of the files that reopen it; the asker's own file first. */
  List<Decl> declared(Side side, Site site) {
    List<Decl> found = new ArrayList<>();
    for (String name : spellings(site)) {
      for (SourceFile part : constants.files(side.path())) {
        SourceFile file = binder.snapshot().file(part.id());
        if (part.id() == site.file().id()) {
          found.addAll(0, declaredIn(site.unit(), name, side, site));
        } else if (file != null
            && declaring(name).contains(file)
            && resolver.canLoad(site.file(), file)) {
          found.addAll(declaredIn(binder.unit(file), name, side, site));
        }
      }
    }
    return found;
  }

  List<Decl> declaredIn(Unit unit, String name, Side side, Site site) {
    List<Decl> found = Guesses.members(unit, site.asking(name, site.spaces()));
    found.removeIf(
        decl ->
            !decl.has(Flag.SYMBOL)
                || decl.has(Flag.MEMBER_ONLY)
                || (decl.has(Flag.STATIC) != side.singleton() && !decl.has(RubyMark.BOTH_SIDES))
                || !pathOf(decl.scope()).equals(side.path()));
    Collections.reverse(found); // A later definition replaces an earlier one.
    return found;
  }

  private Set<SourceFile> declaring(String name) {
    return declaring.get(
        name, () -> new HashSet<>(binder.snapshot().declaring(Keys.member(Keys.hash(name)))));
  }
}
