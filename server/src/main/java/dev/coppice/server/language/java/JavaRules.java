package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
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

/** How Java binds: packages, implied supertypes, functional interfaces and overloads. */
public final class JavaRules extends Rules {
  private static final String LANG = "java.lang";
  private static final Set<String> OBJECT_METHODS = Set.of("equals", "hashCode", "toString");

  private final JavaResolver resolver;

  public JavaRules(JavaResolver resolver) {
    super(
        List.of(Language.JAVA),
        "java",
        EnumSet.of(
            Trait.IMPLICIT_SELF,
            Trait.INHERITED_OVERLOADS,
            Trait.NAMED_CONSTRUCTORS,
            Trait.STATIC_TYPES));
    this.resolver = resolver;
  }

  @Override
  public Binding inScope(Binder binder, Decl scope, Site site) {
    if (!scope.isFile()) {
      return super.inScope(binder, scope, site);
    }
    Binding found = binder.scopes().visibleIn(scope, site);
    if (found.isAbsent()) {
      found = typeIn(binder, scope.qualifiedName(), site);
    }
    if (found.isAbsent()) {
      Binding onDemand = binder.scopes().throughWildcards(scope, site);
      found = onDemand.hasDecls() ? onDemand : found;
    }
    boolean isPackage =
        found.isAbsent()
            && (site.spaces() & Space.TYPE) != 0
            && (resolver.startsAPackage(site.name()) || site.name().equals("java"));
    return isPackage ? Binding.to(new Value.Namespace(site.name())) : found;
  }

  @Override
  public Binding builtin(Binder binder, Site site) {
    Binding own = typeIn(binder, LANG, site);
    return own.isAbsent() ? super.builtin(binder, site).from(LANG) : own;
  }

  @Override
  public Binding memberOfNamespace(Binder binder, Value.Namespace namespace, Site site) {
    Binding found = typeIn(binder, namespace.path(), site);
    if (!found.isAbsent() || site.name().isEmpty()) {
      return found;
    }
    if ((site.spaces() & Space.TYPE) != 0 && Character.isLowerCase(site.name().charAt(0))) {
      return Binding.to(namespace.child(site.name()));
    }
    found = namespace.path().startsWith("java.") ? binder.scopes().library(site) : found;
    return found.isAbsent()
        ? Binding.external(site.name(), namespace.path())
        : found.from(namespace.path());
  }

  @Override
  public boolean isAccessible(Binder binder, Decl member, Site site) {
    return !member.has(Flag.PRIVATE) || member.unit().equals(site.unit());
  }

  @Override
  public List<Value> supertypes(Binder binder, Decl decl) {
    List<Value> all = new ArrayList<>(super.supertypes(binder, decl));
    if (all.isEmpty() && !decl.name().equals("Object") && !decl.name().startsWith("$")) {
      all.add(binder.values().builtin("Object", decl.unit()));
    }
    return all;
  }

  @Override
  public List<Found> callOperators(
      Binder binder, Value object, Hierarchy.Ancestry ancestry, Unit asker) {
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
  public int fit(Binder binder, Value parameter, Value argument, Unit asker) {
    return new JavaConversions(binder, asker).fit(parameter, argument);
  }

  @Override
  public List<Found> breakTie(Binder binder, List<Found> tied, Unit unit, int call) {
    return List.of(new JavaConversions(binder, unit).mostSpecific(tied));
  }

  @Override
  public Value gathered(Binder binder, Value item, Decl parameter) {
    return binder.values().builtin("$Array", parameter.unit(), item);
  }

  @Override
  public Value asTypeArgument(Binder binder, Value value, Unit asker) {
    return new JavaConversions(binder, asker).boxed(value);
  }

  @Override
  public Value special(Binder binder, Unit unit, int expr) {
    return unit.nameOf(expr).equals(JavaForms.ARITHMETIC)
        ? new JavaConversions(binder, unit)
            .promoted(binder.values().ofAll(unit, unit.exprs().operands(expr)))
        : new Value.Namespace(unit.nameOf(expr));
  }

  private Binding typeIn(Binder binder, String packageName, Site site) {
    boolean wanted = (site.spaces() & Space.TYPE) != 0;
    SourceFile file = wanted ? resolver.find(packageName, site.name(), site.file()) : null;
    SourceFile current = file == null ? null : binder.snapshot().file(file.id());
    return current == null
        ? Binding.ABSENT
        : binder.scopes().declaredIn(binder.unit(current).root(), site, d -> d.kind().isType());
  }
}
