package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** How Java finds a name in scopes and packages, and the entry point to its other rules. */
public final class JavaRules extends RuleSet implements NameRules, CompletionRules {
  private final JavaResolver resolver;
  private final Packages packages;
  private final JavaCalls callRules;
  private final JavaMembers memberRules;

  /** What each name means in a file or in a type's body. */
  private final Map<String, Cache<Decl, Binding>> meanings = new HashMap<>();

  private JavaRules(Binder binder, JavaResolver resolver) {
    super(binder);
    this.resolver = resolver;
    packages = new Packages(binder, resolver);
    TargetTypes targets = new TargetTypes(binder);
    MethodReferences references = new MethodReferences(binder, targets);
    memberRules = new JavaMembers(binder, resolver, references);
    callRules = new JavaCalls(binder, targets, references);
  }

  public static Rules of(Binder binder, JavaResolver resolver) {
    JavaRules names = new JavaRules(binder, resolver);
    Set<Trait> traits =
        EnumSet.of(
            Trait.IMPLICIT_SELF,
            Trait.INHERITED_OVERLOADS,
            Trait.NAMED_CONSTRUCTORS,
            Trait.STATIC_TYPES);
    return new Rules(
        binder,
        Language.JAVA,
        "java",
        traits,
        names,
        names.memberRules,
        names.callRules,
        new JavaValues(binder));
  }

  /** The one table of packages that a binder's Java and Kotlin share. */
  public static Packages packagesOf(Binder binder) {
    return ((JavaRules) binder.rules(Language.JAVA).names()).packages;
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    if (!scope.isFile() && (!scope.kind().isType() || scopes.isInHead(scope, site))) {
      return NameRules.super.inScope(scope, site);
    }
    return meanings
        .computeIfAbsent(site.name(), unused -> binder.cache(Binding.ABSENT))
        .get(
            scope, site.spaces(), () -> scope.isFile() ? inFile(scope, site) : inBody(scope, site));
  }

  @Override
  public Binding builtin(Site site) {
    return site.isWritten()
        ? packages.inLang(site).or(() -> packages.forWantOfJdk(JavaResolver.LANG, site))
        : packages.standard(site);
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    String path = namespace.path();
    Value.Namespace inner = namespace.child(site.name());
    Binding found = packages.inWorkspace(path, site);
    if (found.isAbsent() && !resolver.hasPackage(inner.path())) {
      found = packages.inLibraries(path, site);
    }
    if (!found.isAbsent() || site.name().isEmpty()) {
      return found;
    }
    // In a qualifier, a lower-case name may be a package's that is not installed.
    boolean looksLikePackage =
        site.spaces() != Space.ANY && Character.isLowerCase(site.name().charAt(0));
    if (site.wants(Space.TYPE)
        && (looksLikePackage || packages.exists(inner.path(), site.file()))) {
      return Binding.to(inner);
    }
    return packages.forWantOfJdk(path, site).or(() -> Binding.external(site.name(), path));
  }

  @Override
  public List<Value> impliedReceivers(Decl scope, Site site) {
    return scope.isFile() ? List.of(new Value.Namespace(JavaResolver.LANG)) : List.of();
  }

  @Override
  public List<String> libraryNames(Value.Namespace namespace, Site site, Predicate<String> wanted) {
    return packages.namesIn(namespace.path(), site, wanted);
  }

  /** Outside its package, a subclass reaches a protected member, and only on its own objects. */
  @Override
  public boolean isOffered(Decl decl, Site site) {
    Unit unit = site.unit();
    if (!decl.has(JvmMark.PROTECTED)
        || !unit.exprs().is(site.reference(), Op.MEMBER)
        || (!decl.isStub()
            && decl.file().summary().packageName().equals(site.file().summary().packageName()))) {
      return true;
    }
    int before = unit.exprs().first(site.reference());
    Value receiver = values.of(unit, before);
    if (unit.exprs().is(before, Op.SUPER) || isArrayCopy(receiver, decl)) {
      return true;
    }
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      if (scope.kind().isType()
          && hierarchy.of(hierarchy.inside(scope), unit).indexOf(decl.scope()) >= 0
          && (decl.has(Flag.STATIC) || hierarchy.of(receiver, unit).indexOf(scope) >= 0)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isArrayCopy(Value receiver, Decl member) {
    return JvmTypes.nameOf(receiver).equals(JvmFacts.ARRAY) && member.name().equals("clone");
  }

  private Binding inBody(Decl type, Site site) {
    // Most names are settled without the supertypes, which may take libraries to find.
    Binding own = scopes.declaredIn(type, site, decl -> !site.wants(Space.CALLABLE));
    if (own.hasDecls() || isOnlyImported(site)) {
      return own;
    }
    return JavaMembers.asInheritedBy(type, NameRules.super.inScope(type, site))
        .or(() -> memberRules.generatedByKotlin(new Value.Variable(type), site));
  }

  /**
   * Whether the file imports a type of this name, and no member in the workspace has it. A member
   * of a library's supertype could still hide it, but then the import would serve nothing.
   */
  private boolean isOnlyImported(Site site) {
    List<Decl> namesakes = site.unit().named(site.name());
    return site.wants(Space.TYPE)
        && namesakes.size() == 1
        && namesakes.get(0).kind() == Kind.ALIAS
        && !namesakes.get(0).has(Space.VALUE)
        && binder.snapshot().declaring(Keys.member(Keys.hash(site.name()))).isEmpty();
  }

  /**
   * Types that are imported on demand hide none of each other in a valid file. So they are tried in
   * the order of their cost: the workspace's, the JDK's, and then those of the dependencies.
   */
  private Binding inFile(Decl file, Site site) {
    if (file.isStub()) {
      return packages.standard(site);
    }
    String own = file.qualifiedName();
    Binding found = scopes.visibleIn(file, site);
    if (found.isAbsent() && site.wants(Space.TYPE)) {
      found = file.isInLibrary() ? packages.type(own, site) : found;
      for (String open : resolver.openPackages(file.file())) {
        found = found.or(() -> packages.inWorkspace(open, site));
      }
      found = found.or(() -> packages.inLang(site));
      if (found.isAbsent() && !resolver.hasPackage(site.name())) {
        found = packages.inLibraries(own, site);
      }
    }
    if (!found.isAbsent()) {
      return found;
    }
    Binding onDemand = scopes.throughWildcards(file, site);
    if (onDemand.hasDecls()) {
      return onDemand;
    }
    Binding ofModule = site.wants(Space.TYPE) ? inModules(file, site) : Binding.ABSENT;
    if (ofModule.hasDecls()) {
      return ofModule;
    }
    return site.wants(Space.TYPE) && packages.exists(site.name(), site.file())
        ? Binding.to(new Value.Namespace(site.name()))
        : found;
  }

  /** Two modules may export the same name, and then neither is meant. */
  private Binding inModules(Decl file, Site site) {
    List<Found> types = new ArrayList<>();
    for (String each : resolver.modulePackages(file.file())) {
      types.addAll(packages.type(each, site).found());
    }
    return types.size() > 1 ? Binding.of(types).asPossible() : Binding.of(types);
  }
}
