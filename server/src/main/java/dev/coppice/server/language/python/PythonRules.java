package dev.coppice.server.language.python;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Scopes;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.PythonForms;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** How Python binds: function-wide scopes, attributes along the bases, and annotations. */
public final class PythonRules extends RuleSet
    implements NameRules, MemberRules, ValueRules, CallRules, UseRules {
  /** The modules whose members the library has stubs of. */
  private static final Set<String> STUBBED =
      Set.of(
          "asyncio",
          "builtins",
          "collections",
          "concurrent",
          "contextlib",
          "contextvars",
          "copy",
          "dataclasses",
          "functools",
          "heapq",
          "itertools",
          "queue",
          "random",
          "typing",
          "typing_extensions",
          "weakref");

  /** Those of the library's names that need no import. */
  private static final Set<String> BUILT_IN =
      Set.copyOf(
          Splitter.on(' ')
              .splitToList(
                  "aiter anext bool bytes dict enumerate filter float frozenset getattr int"
                      + " isinstance issubclass iter len list map max min next object range repr"
                      + " reversed set sorted str tuple type zip"));

  private final PythonModules modules;

  public static Rules of(Binder binder, PythonResolver resolver) {
    return new Rules(
        binder,
        Language.PYTHON,
        "python",
        EnumSet.of(Trait.NAMED_ARGUMENTS),
        new PythonRules(binder, resolver));
  }

  private PythonRules(Binder binder, PythonResolver resolver) {
    super(binder);
    this.modules = new PythonModules(resolver);
  }

  @Override
  public Binding builtin(Site site) {
    boolean inScope = site.offset() < 0 || BUILT_IN.contains(site.name());
    return inScope ? NameRules.super.builtin(site) : Binding.ABSENT;
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    Scopes scopes = binder.scopes();
    if (scope.isFile()) {
      Binding found = scopes.visibleIn(scope, site);
      found = found.isAbsent() ? modules.starred(binder, scope, site) : found;
      return found.isAbsent() ? modules.loadedBy(binder, scope.unit(), site) : found;
    }
    boolean isClass = scope.kind().isClassLike();
    if (scopes.isInHead(scope, site) || (isClass && !isInClassBody(scopes, scope, site))) {
      return scopes.typeParameterOf(scope, site);
    }
    if (!isClass) {
      return scopes.visibleIn(scope, site);
    }
    // A class body runs in order, so that in "date: date" the second name is an outer one.
    return scopes.declaredIn(
        scope,
        site,
        decl ->
            !decl.has(Flag.MEMBER_ONLY)
                && (decl.kind().isType() || decl.unit().decls().end(decl.id()) <= site.offset()));
  }

  @Override
  public Binding member(Value receiver, Site site) {
    if (receiver instanceof Value.Tuple) {
      return Binding.to(Value.UNKNOWN);
    }
    if (site.name().equals("__class__") && receiver.isKnown()) {
      return Binding.to(receiver.asType());
    }
    Binding found = MemberRules.super.member(receiver, site);
    if (!found.hasDecls() || receiver instanceof Value.Union) {
      return found;
    }
    Decl first = found.first();
    if (first.kind() == Kind.FIELD && first.typeExpr() < 0) {
      return annotated(binder, receiver, site, found);
    }
    if (first.has(Flag.STATIC) && !found.found().get(0).bound()) {
      // A class method gets its receiver through the class too.
      List<Found> bound = new ArrayList<>(found.found());
      bound.replaceAll(each -> new Found(each.decl(), each.with(), true));
      return found.narrowedTo(bound);
    }
    return found;
  }

  /** Every object has special attributes, so a class that sets one is no likelier for it. */
  @Override
  public List<Decl> guess(Unit unit, int reference) {
    return unit.nameOf(reference).endsWith("__")
        ? List.of()
        : MemberRules.super.guess(unit, reference);
  }

  @Override
  public Binding memberOfModule(Decl module, Site site) {
    return modules.inModule(binder, module, site);
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    return modules.inNamespace(binder, namespace, site);
  }

  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    Binding found = isStandardModule(outside) ? scopes.inStubs(site) : Binding.ABSENT;
    return found.or(() -> NameRules.super.memberOfExternal(outside, site)).from(outside.origin());
  }

  private static boolean isStandardModule(Value.External outside) {
    String name = outside.name();
    return STUBBED.contains(outside.origin())
        && (name.startsWith(outside.origin()) || name.equals("abc") || name.equals("futures"));
  }

  @Override
  public Binding imported(Unit unit, Import wanted) {
    return modules.named(binder, unit.file(), wanted.specifier());
  }

  /** A function's overloads, and a property's getter and setter. */
  @Override
  public List<Decl> counterparts(Decl decl) {
    if (!decl.kind().isFunction() || decl.name().isEmpty()) {
      return List.of(decl);
    }
    List<Decl> all = new ArrayList<>(decl.scope().declared(decl.name()));
    all.removeIf(each -> !each.kind().isFunction());
    return all;
  }

  @Override
  public Value valueOf(Decl decl) {
    Value value = ValueRules.super.valueOf(decl);
    if (decl.kind() == Kind.PARAMETER && decl.typeExpr() < 0 && !decl.has(Flag.RECEIVER)) {
      Value inherited = inheritedParameter(binder, decl);
      return inherited.isKnown() ? inherited : value;
    }
    if (decl.kind() != Kind.FIELD) {
      return value;
    }
    if (!value.isKnown()) {
      return binder.values().of(overridden(binder, decl));
    }
    if (!decl.has(Flag.MEMBER_ONLY) && value instanceof Value.Instance) {
      Value described = new PythonProtocols(binder, decl.unit()).invoke(value, "__get__");
      return described.isKnown() ? described : value;
    }
    return value;
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> bases = new ArrayList<>(MemberRules.super.supertypes(decl));
    bases.removeIf(base -> isGenericMark(base) || PythonTyping.libraryName(base).equals("Generic"));
    if (decl.kind().isClassLike() && !decl.isInLibrary()) {
      Value iterable = new PythonProtocols(binder, decl.unit()).asIterable(decl);
      if (iterable.isKnown() || bases.isEmpty()) {
        bases.add(iterable.isKnown() ? iterable : binder.values().builtin("object", decl.unit()));
      }
    }
    return bases;
  }

  @Override
  public List<Decl> typeParameters(Decl generic) {
    List<Decl> written = ValueRules.super.typeParameters(generic);
    if (!written.isEmpty() || !generic.kind().isClassLike()) {
      return written;
    }
    List<Value> bases = new ArrayList<>(binder.hierarchy().writtenSupertypes(generic));
    bases.sort(Comparator.comparing(base -> !isGenericMark(base)));
    return new PythonTyping(binder, generic.unit()).variables(bases);
  }

  @Override
  public Value result(Unit unit, int call) {
    Value callee = binder.values().of(unit, unit.exprs().first(call));
    int[] arguments = unit.exprs().operands(call);
    if (callee instanceof Value.Union union && union.options().get(0) instanceof Value.Type) {
      return callee.instance();
    }
    String name = callee instanceof Value.Type ? PythonTyping.libraryName(callee.instance()) : "";
    if (name.equals("type") && arguments.length == 1) {
      return binder.values().of(unit, arguments[0]).asType();
    }
    if (name.equals("cast") && arguments.length == 2) {
      return binder.values().of(unit, arguments[0]).instance();
    }
    if (name.equals("NewType") && arguments.length == 2) {
      return binder.values().of(unit, arguments[1]);
    }
    return CallRules.super.result(unit, call);
  }

  @Override
  public Value returned(Decl function) {
    Unit unit = function.unit();
    Value value = CallRules.super.returned(function);
    boolean generates = function.has(PythonForms.GENERATOR);
    if (generates && !binder.values().writtenType(function).isKnown()) {
      value = binder.values().builtin("Generator", unit, value);
    }
    if (function.has(PythonForms.MANAGER)) {
      Value yielded = new PythonProtocols(binder, unit).item(value);
      return binder.values().builtin("ContextManager", unit, yielded);
    }
    return function.has(PythonForms.ASYNC) && !generates
        ? binder.values().builtin("Awaitable", unit, value)
        : value;
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    Site site = Site.hidden("__call__", Space.VALUE, asker.root());
    List<Found> found =
        new ArrayList<>(binder.members().inLayers(ancestry.layers(), object, true, site).found());
    found.removeIf(each -> !each.decl().kind().isFunction());
    return found;
  }

  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    return tied.get(0).decl().has(Flag.BODILESS) ? tied.subList(0, 1) : tied;
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return parameter.has(Flag.OPTIONAL)
        ? binder.values().builtin("dict", parameter.unit(), Value.UNKNOWN, item)
        : binder.values().builtin("tuple", parameter.unit(), item);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return new PythonProtocols(binder, asker).nth(whole, index);
  }

  @Override
  public Value special(Unit unit, int expr) {
    String name = unit.nameOf(expr);
    int[] operands = unit.exprs().operands(expr);
    if (operands.length == 0) {
      return name.equals(PythonForms.TOP)
          ? new Value.Namespace("")
          : binder.values().of(modules.named(binder, unit.file(), name));
    }
    PythonTyping typing = new PythonTyping(binder, unit);
    if (name.equals(PythonForms.PASSED) || name.equals(PythonForms.FAILED)) {
      return typing.tested(operands[0], name.equals(PythonForms.PASSED));
    }
    Value first = binder.values().of(unit, operands[0]);
    PythonProtocols protocols = new PythonProtocols(binder, unit);
    return switch (name) {
      case PythonForms.ASSIGNED -> typing.assigned(first, binder.values().of(unit, operands[1]));
      case PythonForms.SUBSCRIPT ->
          PythonTyping.each(first, option -> protocols.subscript(option, operands[1]));
      case PythonForms.BASES -> bases(binder, first.instance());
      case PythonForms.ITEM -> PythonTyping.each(first, protocols::item);
      case PythonForms.ENTER -> PythonTyping.each(first, protocols::entered);
      default -> PythonTyping.each(first, protocols::awaited);
    };
  }

  /** Whether only blocks and signatures stand between a class and a site in it. */
  private static boolean isInClassBody(Scopes scopes, Decl type, Site site) {
    for (Decl scope = site.scope(); !scope.equals(type); scope = scope.scope()) {
      boolean encloses = scope.kind().isFunction() || scope.kind().isClassLike();
      if (scope.isFile() || (encloses && !scopes.isInHead(scope, site))) {
        return false;
      }
    }
    return true;
  }

  /** An attribute that a base declares with a type is only assigned by its subclasses. */
  private static Binding annotated(Binder binder, Value receiver, Site site, Binding nearest) {
    Value object = receiver instanceof Value.Type ? receiver.instance() : receiver;
    for (Hierarchy.Layer layer : binder.hierarchy().of(object, site.unit()).layers()) {
      Binding found = binder.members().inLayers(List.of(layer), object, object == receiver, site);
      if (found.hasDecls()
          && !found.first().isInLibrary()
          && (found.first().typeExpr() >= 0 || found.first().has(Flag.GETTER))) {
        return found;
      }
    }
    return nearest;
  }

  private static Value bases(Binder binder, Value object) {
    return object instanceof Value.Instance instance
        ? Value.anyOf(binder.hierarchy().supertypes(instance.type()))
        : Value.UNKNOWN;
  }

  /** The bases' member of the same name. */
  private static Binding overridden(Binder binder, Decl member) {
    Value bases = Value.anyOf(binder.hierarchy().supertypes(member.scope()));
    return binder.members().inherited(bases, true, Site.hidden(member.name(), Space.VALUE, member));
  }

  /** An override without annotations takes those of the method that it overrides. */
  private static Value inheritedParameter(Binder binder, Decl parameter) {
    Decl method = parameter.scope();
    Binding base =
        method.scope().kind().isClassLike() ? overridden(binder, method) : Binding.ABSENT;
    List<Decl> namesakes = base.hasDecls() ? base.first().declared(parameter.name()) : List.of();
    return namesakes.isEmpty() || namesakes.get(0).kind() != Kind.PARAMETER
        ? Value.UNKNOWN
        : base.found().get(0).with().apply(binder, binder.values().of(namesakes.get(0)));
  }

  /** {@code Generic[T]} or {@code Protocol[T]}, which only orders a class's type variables. */
  private static boolean isGenericMark(Value base) {
    return base instanceof Value.External outside && outside.name().equals("Generic");
  }
}
