package dev.coppice.server.language.php;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.PhpForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** How PHP binds: namespaces, variables that stay in their function, and names in any case. */
public final class PhpRules extends RuleSet
    implements NameRules, MemberRules, ValueRules, CallRules, CompletionRules {
  private static final int GLOBAL_SPACES = Space.TYPE | Space.CALLABLE | PhpForms.CONSTANTS;

  private final PhpResolver resolver;

  public static Rules of(Binder binder, PhpResolver resolver) {
    return new Rules(
        binder,
        Language.PHP,
        "php",
        EnumSet.of(Trait.NAMED_ARGUMENTS),
        new PhpRules(binder, resolver));
  }

  private PhpRules(Binder binder, PhpResolver resolver) {
    super(binder);
    this.resolver = resolver;
  }

  @Override
  public int nameStart(String text, int wordStart) {
    return text.startsWith("$", wordStart) ? wordStart + 1 : wordStart;
  }

  /** Only a dollar sign or an arrow leads to a variable or a property. */
  @Override
  public int completedSpaces(Site typed, boolean member) {
    return typed.spaces() != Space.VALUE
        ? GLOBAL_SPACES
        : member ? Space.VALUE | Space.CALLABLE : Space.VALUE;
  }

  @Override
  public Binding lookup(Site site) {
    Decl type = site.scope().enclosingType();
    if (type != null && (site.spaces() & Space.TYPE) != 0) {
      if (site.name().equals("self") || site.name().equals("static")) {
        return Binding.of(type);
      }
      if (site.name().equals("parent")) {
        return parent(binder, type);
      }
    }
    return NameRules.super.lookup(site);
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    if (!scope.kind().isModule()) {
      return NameRules.super.inScope(scope, site);
    }
    Binding found = binder.scopes().visibleIn(scope, site);
    if (!found.isAbsent()) {
      return found;
    }
    String namespace = scope.qualifiedName();
    found = declared(namespace, site);
    if (!found.isAbsent() || namespace.isEmpty()) {
      return found;
    }
    // Functions and constants fall back on the global namespace; classes do not.
    return site.spaces() == Space.TYPE
        ? Binding.external(site.name(), "")
        : declared("", site.asking(site.name(), site.spaces() & ~Space.TYPE));
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    Binding found = declared(namespace.path(), site);
    if (!found.isAbsent()) {
      return found;
    }
    Value.Namespace inner = namespace.child(site.name());
    String name = inner.path().replace('.', '\\');
    if (resolver.isNamespace(name)) {
      return Binding.to(inner);
    }
    found = namespace.path().isEmpty() ? binder.scopes().inStubs(site) : found;
    return (found.isAbsent() ? Binding.external(site.name(), resolver.packageOf(name)) : found)
        .from(resolver.packageOf(name));
  }

  /** An object may be of a subclass, and a trait's is of the class that uses it. */
  @Override
  public Binding member(Value receiver, Site site) {
    Binding found = MemberRules.super.member(receiver, site);
    if (!found.isAbsent() || site.offset() < 0) {
      return found;
    }
    for (Hierarchy.Layer layer : binder.hierarchy().of(receiver.instance(), site.unit()).layers()) {
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        if (method.has(site.spaces()) && method.name().equalsIgnoreCase(site.name())) {
          return Binding.of(method);
        }
      }
    }
    return Binding.UNKNOWN;
  }

  /** The type that an overridden method documents holds for an override that says less. */
  @Override
  public Value returned(Decl function) {
    Value written = binder.values().writtenType(function);
    if (written.isKnown() || !function.scope().kind().isClassLike()) {
      return CallRules.super.returned(function);
    }
    Value supertypes = Value.anyOf(binder.hierarchy().supertypes(function.scope()));
    Site site = Site.hidden(function.name(), Space.CALLABLE, function);
    Binding base = binder.members().inherited(supertypes, true, site);
    if (base.hasDecls() && !base.first().isInLibrary()) {
      Value inherited =
          binder.once(
              "overridden", function, 0, Value.UNKNOWN, () -> returnedBy(binder, base, function));
      if (inherited.isKnown()) {
        return inherited;
      }
    }
    return CallRules.super.returned(function);
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    Site site = Site.hidden("__invoke", Space.CALLABLE, asker.root());
    return binder.members().inLayers(ancestry.layers(), object, true, site).found();
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return binder.values().builtin(PhpForms.ARRAY, parameter.unit(), Value.UNKNOWN, item);
  }

  @Override
  public Value special(Unit unit, int expr) {
    if (!unit.nameOf(expr).equals(PhpForms.ITEM)) {
      return new Value.Namespace(unit.nameOf(expr));
    }
    Value source = binder.values().of(unit, unit.exprs().operands(expr)[0]);
    Value item = traversed(binder, source, unit);
    if (!item.isKnown()) {
      item = traversed(binder, called(binder, source, "getIterator", unit), unit);
    }
    return item.isKnown() ? item : called(binder, source, "current", unit);
  }

  private static Value returnedBy(Binder binder, Binding base, Decl override) {
    Found found = base.found().get(0);
    Value receiver = new Value.Variable(override.scope());
    return binder.calls().returned(found.with(found.with().plus(found.decl().scope(), receiver)));
  }

  private static Value called(Binder binder, Value object, String method, Unit asker) {
    return binder.members().valueOf(object, method, asker.root()) instanceof Value.Callable callable
        ? binder.calls().returned(callable.overloads().get(0))
        : Value.UNKNOWN;
  }

  private static Value traversed(Binder binder, Value source, Unit asker) {
    if (source instanceof Value.Union union) {
      return Value.anyOf(union.options().stream().map(o -> traversed(binder, o, asker)).toList());
    }
    for (Hierarchy.Layer layer : binder.hierarchy().of(source, asker).layers()) {
      if (layer.holder().isInLibrary() && layer.holder().name().equals("Traversable")) {
        Value item =
            binder.values().typeArguments(new Value.Instance(layer.holder(), layer.with())).get(1);
        return item instanceof Value.Variable open && open.of().isInLibrary()
            ? Value.UNKNOWN
            : item;
      }
    }
    // An outside collection's last type argument is its item's, by a wide custom.
    List<Value> arguments =
        source instanceof Value.External outside ? outside.arguments() : List.of();
    return arguments.isEmpty() ? Value.UNKNOWN : arguments.get(arguments.size() - 1);
  }

  private static Binding parent(Binder binder, Decl type) {
    Binding outside = Binding.UNKNOWN;
    for (Value each : binder.hierarchy().supertypes(type)) {
      if (!(each instanceof Value.Instance object)) {
        outside = Binding.to(each);
      } else if (object.type().kind() == Kind.CLASS && !object.type().has(PhpForms.TRAIT)) {
        return Binding.of(object.type());
      }
    }
    return outside;
  }

  private Binding declared(String namespace, Site site) {
    if ((site.spaces() & GLOBAL_SPACES) == 0) {
      return Binding.ABSENT;
    }
    String name = new Value.Namespace(namespace).child(site.name()).path();
    Binding found = declared(name, PhpForms.CLASS, Space.TYPE, site);
    found = found.isAbsent() ? declared(name, PhpForms.FUNCTION, Space.CALLABLE, site) : found;
    return found.isAbsent() ? declared(name, PhpForms.CONSTANT, PhpForms.CONSTANTS, site) : found;
  }

  private Binding declared(String dotted, int form, int space, Site site) {
    SourceFile known =
        (site.spaces() & space) == 0
            ? null
            : resolver.find(form, dotted.replace('.', '\\'), site.file());
    SourceFile file = known == null ? null : binder.snapshot().file(known.id());
    if (file == null) {
      return Binding.ABSENT;
    }
    List<Decl> candidates = new ArrayList<>(binder.unit(file).root().children());
    for (Decl namespace : binder.unit(file).root().children(Kind.NAMESPACE)) {
      candidates.addAll(namespace.children());
    }
    candidates.removeIf(
        decl ->
            !decl.has(space)
                || !decl.has(Flag.SYMBOL)
                || !decl.name().equalsIgnoreCase(site.name())
                || !decl.qualifiedName().equalsIgnoreCase(dotted));
    return Binding.ofDecls(candidates);
  }
}
