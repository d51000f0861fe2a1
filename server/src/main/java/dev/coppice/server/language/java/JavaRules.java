package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JavaForms;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * How Java binds: packages, implied supertypes, functional interfaces and overloads. Kotlin builds
 * on these rules.
 */
public class JavaRules extends RuleSet
    implements NameRules, MemberRules, ValueRules, CallRules, UseRules {
  private static final String LANG = "java.lang";
  private static final Set<String> OBJECT_METHODS = Set.of("equals", "hashCode", "toString");

  private final JavaResolver resolver;
  private final boolean meetsKotlin;

  public static Rules of(Binder binder, JavaResolver resolver) {
    return new Rules(
        binder, Language.JAVA, "java", traitsWith(List.of()), new JavaRules(binder, resolver));
  }

  protected JavaRules(Binder binder, JavaResolver resolver) {
    super(binder);
    this.resolver = resolver;
    this.meetsKotlin = !resolver.kotlinFiles().isEmpty();
  }

  protected static Set<Trait> traitsWith(List<Trait> more) {
    Set<Trait> traits =
        EnumSet.of(
            Trait.IMPLICIT_SELF,
            Trait.INHERITED_OVERLOADS,
            Trait.NAMED_CONSTRUCTORS,
            Trait.STATIC_TYPES);
    traits.addAll(more);
    return traits;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    Binding found = MemberRules.super.member(receiver, site);
    return meetsKotlin ? new KotlinMembers(binder, site).addTo(found, receiver) : found;
  }

  /** A call of a Kotlin property's getter gives what the property holds. */
  @Override
  public Value result(Unit unit, int call) {
    int callee = unit.exprs().first(call);
    if (meetsKotlin
        && unit.file().language() == Language.JAVA
        && callee >= 0
        && unit.exprs().op(callee).isReference()) {
      Binding called = binder.bind(unit, callee);
      if (called.hasDecls() && called.first().kind() == Kind.PROPERTY) {
        return binder.values().of(called);
      }
    }
    return CallRules.super.result(unit, call);
  }

  @Override
  public List<String> otherNames(Decl decl) {
    return meetsKotlin ? Accessors.otherNames(decl) : List.of();
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    // In a file or a type's body, a name means the same wherever it stands.
    boolean uniform =
        site.file().language() == Language.JAVA
            && (scope.isFile()
                || (scope.kind().isType() && !binder.scopes().isInHead(scope, site)));
    return uniform
        ? binder.once(
            "in " + site.name(), scope, site.spaces(), Binding.ABSENT, () -> findIn(scope, site))
        : findIn(scope, site);
  }

  private Binding findIn(Decl scope, Site site) {
    if (!scope.isFile()) {
      Binding found = NameRules.super.inScope(scope, site);
      return meetsKotlin && found.isAbsent() && scope.kind().holdsMembers()
          ? new KotlinMembers(binder, site).addTo(found, new Value.Variable(scope))
          : found;
    }
    Binding found = binder.scopes().visibleIn(scope, site);
    if (found.isAbsent()) {
      found = typeIn(scope.qualifiedName(), site);
    }
    if (found.isAbsent()) {
      Binding onDemand = binder.scopes().throughWildcards(scope, site);
      found = onDemand.hasDecls() ? onDemand : found;
    }
    return found.isAbsent() ? packageRoot(site) : found;
  }

  /** The package that a qualified name starts with. */
  protected final Binding packageRoot(Site site) {
    boolean isPackage =
        (site.spaces() & Space.TYPE) != 0
            && (resolver.startsAPackage(site.name()) || site.name().equals("java"));
    return isPackage ? Binding.to(new Value.Namespace(site.name())) : Binding.ABSENT;
  }

  @Override
  public Binding builtin(Site site) {
    Binding own = typeIn(LANG, site);
    return own.isAbsent() ? NameRules.super.builtin(site).from(LANG) : own;
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    Binding found = typeIn(namespace.path(), site);
    if (!found.isAbsent() || site.name().isEmpty()) {
      return found;
    }
    if ((site.spaces() & Space.TYPE) != 0 && Character.isLowerCase(site.name().charAt(0))) {
      return Binding.to(namespace.child(site.name()));
    }
    found = namespace.path().startsWith("java.") ? binder.scopes().inStubs(site) : found;
    return found.isAbsent()
        ? Binding.external(site.name(), namespace.path())
        : found.from(namespace.path());
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    return !member.has(Flag.PRIVATE) || member.unit().equals(site.unit());
  }

  @Override
  public List<SourceFile> filesThatSee(List<Decl> subjects, List<SourceFile> files) {
    Decl subject = subjects.get(0);
    SourceFile home = subject.file();
    if (subjects.size() > 1 || home.language() != Language.JAVA) {
      return files;
    }
    if (subject.has(Flag.PRIVATE | Flag.LOCAL)) {
      files.removeIf(file -> file != home);
    } else if (!subject.has(Flag.EXPORTED) && subject.scope().kind() != Kind.INTERFACE) {
      files.removeIf(file -> !file.summary().packageName().equals(home.summary().packageName()));
    }
    return files;
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> all = new ArrayList<>(MemberRules.super.supertypes(decl));
    if (all.isEmpty() && !decl.name().equals("Object") && !decl.name().startsWith("$")) {
      all.add(binder.values().builtin("Object", decl.unit()));
    }
    return all;
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    for (Hierarchy.Layer layer : ancestry.layers()) {
      if (layer.holder().kind() != Kind.INTERFACE) {
        break;
      }
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        if (method.has(Flag.BODILESS) && !OBJECT_METHODS.contains(method.name())) {
          return List.of(new Found(method, layer.with(), true));
        }
      }
    }
    return List.of();
  }

  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    return new JavaConversions(binder, asker).fit(parameter, argument);
  }

  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    return List.of(new JavaConversions(binder, unit).mostSpecific(tied));
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return binder.values().builtin("$Array", parameter.unit(), item);
  }

  @Override
  public Value asTypeArgument(Value value, Unit asker) {
    return new JavaConversions(binder, asker).boxed(value);
  }

  @Override
  public Value special(Unit unit, int expr) {
    return unit.nameOf(expr).equals(JavaForms.ARITHMETIC)
        ? new JavaConversions(binder, unit)
            .promoted(binder.values().ofAll(unit, unit.exprs().operands(expr)))
        : new Value.Namespace(unit.nameOf(expr));
  }

  protected final Binding typeIn(String packageName, Site site) {
    boolean wanted = (site.spaces() & Space.TYPE) != 0;
    SourceFile file = wanted ? resolver.find(packageName, site.name(), site.file()) : null;
    SourceFile current = file == null ? null : binder.snapshot().file(file.id());
    if (current == null) {
      return Binding.ABSENT;
    }
    Decl root = binder.unit(current).root();
    Binding type = binder.scopes().declaredIn(root, site, decl -> decl.kind().isType());
    // Else the name is that of the class which holds a Kotlin file's functions.
    return type.isAbsent() && current.language() == Language.KOTLIN ? Binding.of(root) : type;
  }
}
