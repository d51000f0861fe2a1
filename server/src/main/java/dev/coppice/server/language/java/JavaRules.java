package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** How Java finds a name in scopes and packages, and the entry point to its other rules. */
public final class JavaRules extends RuleSet implements NameRules {
  private final JavaResolver resolver;
  private final JavaMembers memberRules;

  /** What each name means in a file or in a type's body. */
  private final Map<String, Cache<Decl, Binding>> meanings = new HashMap<>();

  private JavaRules(Binder binder, JavaResolver resolver) {
    super(binder);
    this.resolver = resolver;
    this.memberRules = new JavaMembers(binder, resolver);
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
        binder, Language.JAVA, "java", traits, names, names.memberRules, new JavaCalls(binder));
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
    return typeIn(JavaResolver.LANG, site).or(() -> inStubs(site).from(JavaResolver.LANG));
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    Binding found = typeIn(namespace.path(), site);
    if (!found.isAbsent() || site.name().isEmpty()) {
      return found;
    }
    if (site.wants(Space.TYPE) && Character.isLowerCase(site.name().charAt(0))) {
      return Binding.to(namespace.child(site.name()));
    }
    found = namespace.path().startsWith("java.") ? inStubs(site).from(namespace.path()) : found;
    return found.or(() -> Binding.external(site.name(), namespace.path()));
  }

  private Binding inBody(Decl type, Site site) {
    return NameRules.super
        .inScope(type, site)
        .or(() -> memberRules.generatedByKotlin(new Value.Variable(type), site));
  }

  private Binding inFile(Decl file, Site site) {
    Binding found = scopes.visibleIn(file, site).or(() -> typeIn(file.qualifiedName(), site));
    if (!found.isAbsent()) {
      return found;
    }
    Binding onDemand = scopes.throughWildcards(file, site);
    if (onDemand.hasDecls()) {
      return onDemand;
    }
    return site.wants(Space.TYPE) && resolver.startsAPackage(site.name())
        ? Binding.to(new Value.Namespace(site.name()))
        : found;
  }

  /** Looks in Java's stubs, also when Kotlin asks. */
  private Binding inStubs(Site site) {
    Unit stubs = Objects.requireNonNull(binder.rules(Language.JAVA).stubs());
    return scopes.declaredIn(stubs.root(), site, decl -> true);
  }

  /**
   * A top-level type. Where equally near modules declare it, only the build knows which is meant.
   */
  private Binding typeIn(String packageName, Site site) {
    if (!site.wants(Space.TYPE)) {
      return Binding.ABSENT;
    }
    List<Found> types = new ArrayList<>();
    for (SourceFile old : resolver.find(packageName, site.name(), site.file())) {
      Decl root = binder.unit(Objects.requireNonNull(binder.snapshot().file(old.id()))).root();
      Binding type = scopes.declaredIn(root, site, decl -> decl.kind().isType());
      if (type.isAbsent() && old.language() == Language.KOTLIN) {
        return Binding.of(root); // The class that holds a Kotlin file's functions.
      }
      if (type.hasDecls() && type.first().has(JvmMark.MULTIPLATFORM)) {
        return type; // Its namesakes are its counterparts.
      }
      type.found().stream().findFirst().ifPresent(types::add);
    }
    return types.size() > 1 ? Binding.of(types).asPossible() : Binding.of(types);
  }
}
