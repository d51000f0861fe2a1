package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.java.JavaResolver;
import dev.coppice.server.language.java.JavaRules;
import dev.coppice.server.language.java.KotlinMembers;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.KotlinForms;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * How Kotlin binds. Its standard types are Java's, as on the JVM, so values pass between the two
 * unchanged; its own library adds aliases and extensions to them.
 */
public final class KotlinRules extends JavaRules implements CompletionRules {
  private final JavaResolver resolver;
  private final Rules java;

  public static Rules of(Binder binder, JavaResolver resolver) {
    return new Rules(
        binder,
        Language.KOTLIN,
        "kotlin",
        traitsWith(List.of(Trait.NAMED_ARGUMENTS)),
        new KotlinRules(binder, resolver));
  }

  private KotlinRules(Binder binder, JavaResolver resolver) {
    super(binder, resolver);
    this.resolver = resolver;
    this.java = binder.rules(Language.JAVA);
  }

  @Override
  public Binding lookup(Site site) {
    return new Lookup(this, binder, site).bare();
  }

  @Override
  public Binding member(Value receiver, Site site) {
    boolean plain = receiver instanceof Value.Union || receiver instanceof Value.Namespace;
    if (plain || !receiver.isKnown() || isInImport(site)) {
      return binder.members().of(receiver, site);
    }
    return new Lookup(this, binder, site).memberOf(receiver);
  }

  @Override
  public List<Value> impliedReceivers(Decl scope, Site site) {
    return new Receivers(binder).of(scope, site);
  }

  @Override
  public List<String> extensionNames(Site site) {
    List<String> names = new ArrayList<>();
    for (Decl scope = site.scope(); ; scope = scope.scope()) {
      addExtensionNames(scope, names);
      if (scope.isFile()) {
        break;
      }
    }
    Set<String> visible = new HashSet<>(resolver.onDemand(site.file()));
    visible.add(site.file().summary().packageName());
    for (SourceFile file : binder.snapshot().files(Set.of(Language.KOTLIN))) {
      if (visible.contains(file.summary().packageName())) {
        names.addAll(KotlinResolver.callablesOf(file));
      }
    }
    addExtensionNames(Objects.requireNonNull(binder.rules(site.unit()).stubs()).root(), names);
    return names;
  }

  private static void addExtensionNames(Decl scope, List<String> names) {
    for (Decl decl : scope.children()) {
      if (decl.has(KotlinForms.EXTENSION) || decl.kind() == Kind.ALIAS) {
        names.add(decl.name());
      }
    }
  }

  @Override
  public Binding builtin(Site site) {
    Binding own = binder.scopes().inStubs(site);
    return own.isAbsent() ? ofJava(site) : own.from("kotlin");
  }

  /** What Java finds in the class of a file, which may gather several files of a package. */
  @Override
  public Binding memberOfModule(Decl module, Site site) {
    Binding own =
        binder
            .scopes()
            .declaredIn(module, site, decl -> !decl.has(Flag.PRIVATE) && !decl.kind().isType());
    return own.hasDecls() || site.spaces() == KotlinForms.JVM_NAME
        ? own
        : Binding.ofDecls(callablesIn(binder, module.qualifiedName(), site));
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    Binding own = inPackage(namespace.path(), site);
    if (own.hasDecls()) {
      return own;
    }
    if (!isInImport(site)) {
      return outside(namespace, site);
    }
    if (inPackage(namespace.path(), site.asking(site.name(), Space.ANY)).hasDecls()) {
      return Binding.ABSENT;
    }
    Binding found = outside(namespace, site);
    return found.value() instanceof Value.Namespace
        ? Binding.external(site.name(), namespace.path())
        : found;
  }

  @Override
  public List<Decl> guess(Unit unit, int reference) {
    Site site = Site.of(unit, reference);
    Binding extensions = new Lookup(this, binder, site).anyExtension();
    if (extensions.hasDecls()) {
      return extensions.first().isInLibrary() ? List.of() : extensions.decls();
    }
    Unit standard = java.stubs();
    return standard != null && !standard.named(site.name()).isEmpty()
        ? List.of()
        : super.guess(unit, reference);
  }

  /** A declaration that is expected of every platform is one with those that fulfil it. */
  @Override
  public List<Decl> counterparts(Decl decl) {
    if (!decl.has(KotlinForms.MULTIPLATFORM) || !decl.scope().isFile()) {
      return List.of(decl);
    }
    Site site = Site.hidden(decl.name(), Space.ANY, decl.scope());
    List<Decl> all = new ArrayList<>(List.of(decl));
    for (Decl other :
        binder.scopes().globals(new Value.Namespace(decl.scope().qualifiedName()), site)) {
      if (other.has(KotlinForms.MULTIPLATFORM)
          && !other.unit().equals(decl.unit())
          && other.kind().isType() == decl.kind().isType()
          && signatureOf(other).equals(signatureOf(decl))) {
        all.add(other);
      }
    }
    return all;
  }

  @Override
  public Value valueOf(Decl decl) {
    Value value = super.valueOf(decl);
    return decl.has(KotlinForms.SINGLETON) ? value.instance() : value;
  }

  @Override
  public Value self(Decl scope) {
    return new Receivers(binder).labelled(scope, "");
  }

  @Override
  public Value special(Unit unit, int expr) {
    String name = unit.nameOf(expr);
    if (name.equals(KotlinForms.READ)) {
      Value value = binder.values().of(unit, unit.exprs().operands(expr)[0]);
      return value instanceof Value.Callable method
              && method.overloads().get(0).decl().file().language() == Language.JAVA
          ? binder.calls().returned(method.overloads().get(0))
          : value;
    }
    return name.startsWith(KotlinForms.THIS_AT)
        ? new Receivers(binder)
            .labelled(
                unit.decl(unit.exprs().scope(expr)), name.substring(KotlinForms.THIS_AT.length()))
        : new Value.Namespace(name);
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    Site invoke = Site.hidden("invoke", Space.CALLABLE, asker.root());
    Binding found = binder.members().inLayers(ancestry.layers(), object, true, invoke);
    return found.hasDecls() ? found.found() : super.callOperators(object, ancestry, asker);
  }

  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    if (argument instanceof Value.Type && argument.instance() instanceof Value.Instance object) {
      argument = KotlinMembers.companionOf(binder, object.type());
    }
    if (argument instanceof Value.Callable function) {
      Found given = function.overloads().get(0);
      Found signature = binder.calls().signature(parameter, asker);
      if (signature == null && isNamed(parameter, "Object")) {
        return Overloads.POSSIBLE;
      }
      boolean lambda = given.decl().unit().decls().context(given.decl().id()) >= 0;
      if (lambda
          && signature != null
          && !binder.overloads().takes(given, binder.calls().parameters(signature).size())) {
        return Overloads.MISFIT;
      }
    }
    Value wanted = asTypeArgument(parameter, asker);
    Value given = asTypeArgument(argument, asker);
    int fit = super.fit(wanted, given, asker);
    // A whole number may be a literal, which takes the width that is wanted.
    boolean widens = isNamed(given, "Integer") && isNamed(wanted, "Long", "Short", "Byte");
    return widens ? Overloads.CONVERTED : fit;
  }

  /** Of equal overloads, one that leaves out fewer parameters wins. */
  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    int fewest = Integer.MAX_VALUE;
    for (Found each : tied) {
      fewest = Math.min(fewest, binder.calls().parameters(each).size());
    }
    List<Found> best = new ArrayList<>();
    for (Found each : tied) {
      if (binder.calls().parameters(each).size() == fewest) {
        best.add(each);
      }
    }
    return super.breakTie(best, unit, call);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    Value method = binder.members().valueOf(whole, "component" + (index + 1), asker.root());
    if (method instanceof Value.Callable callable) {
      return binder.calls().returned(callable.overloads().get(0));
    }
    for (Found constructor : binder.calls().constructors(whole, asker)) {
      List<Decl> parameters = binder.calls().parameters(constructor);
      if (constructor.decl().name().isEmpty() && index < parameters.size()) {
        return constructor.with().apply(binder, binder.values().of(parameters.get(index)));
      }
    }
    return Value.UNKNOWN;
  }

  /** A package's types, functions and properties of the site's name, the nearest first. */
  Binding inPackage(String path, Site site) {
    List<Found> found = new ArrayList<>(typeIn(path, site).found());
    found.removeIf(each -> each.decl().isFile());
    if (site.spaces() != Space.TYPE) {
      found.addAll(Binding.ofDecls(callablesIn(binder, path, site)).found());
    }
    return Binding.of(found);
  }

  /** What a name is where no scope and no package has it. */
  Binding unimported(Site site) {
    Binding found = ofJava(site);
    found = found.isAbsent() ? packageRoot(site) : found;
    return found.isAbsent() ? Binding.external(site.name(), "") : found;
  }

  private Binding outside(Value.Namespace namespace, Site site) {
    String path = namespace.path();
    Binding found = Binding.ABSENT;
    if (path.startsWith("java.")) {
      found = ofJava(site);
    } else if (path.startsWith("kotlin")) {
      found = binder.scopes().inStubs(site);
    }
    return found.hasDecls() ? found.from(path) : java.names().memberOfNamespace(namespace, site);
  }

  private Binding ofJava(Site site) {
    Unit library = java.stubs();
    Binding own = typeIn("java.lang", site);
    return own.hasDecls() || library == null
        ? own
        : binder.scopes().declaredIn(library.root(), site, decl -> true);
  }

  private static List<Decl> callablesIn(Binder binder, String path, Site site) {
    List<Decl> found = binder.scopes().globals(new Value.Namespace(path), site);
    found.removeIf(decl -> decl.kind().isType() || decl.kind() == Kind.ALIAS);
    found.sort(
        Comparator.comparingInt(decl -> -Nearness.shared(decl.file().path(), site.file().path())));
    return found;
  }

  private static List<String> signatureOf(Decl decl) {
    List<String> types = new ArrayList<>();
    for (Decl parameter : decl.children(Kind.PARAMETER)) {
      types.add(parameter.typeExpr() < 0 ? "" : decl.unit().nameOf(parameter.typeExpr()));
    }
    return types;
  }

  private static boolean isInImport(Site site) {
    return site.scope().kind() == Kind.ALIAS || site.scope().kind() == Kind.WILDCARD;
  }

  private static boolean isNamed(Value value, String... names) {
    return value instanceof Value.Instance object && List.of(names).contains(object.type().name());
  }
}
