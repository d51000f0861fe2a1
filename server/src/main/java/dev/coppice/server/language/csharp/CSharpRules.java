package dev.coppice.server.language.csharp;

import static dev.coppice.worker.facts.CSharpForms.ATTRIBUTE_ENDING;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Calls;
import dev.coppice.server.bind.CompletionRules;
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
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CSharpForms;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How C# binds: namespaces, arity, partial types, extension methods, delegates and nullables. */
public final class CSharpRules extends RuleSet
    implements NameRules, MemberRules, ValueRules, CallRules, UseRules, CompletionRules {
  private final CSharpResolver resolver;

  public static Rules of(Binder binder, CSharpResolver resolver) {
    return new Rules(
        binder,
        Language.C_SHARP,
        "csharp",
        EnumSet.of(
            Trait.IMPLICIT_SELF,
            Trait.INHERITED_OVERLOADS,
            Trait.NAMED_CONSTRUCTORS,
            Trait.NAMED_ARGUMENTS,
            Trait.STATIC_TYPES),
        new CSharpRules(binder, resolver));
  }

  private CSharpRules(Binder binder, CSharpResolver resolver) {
    super(binder);
    this.resolver = resolver;
  }

  @Override
  public Binding lookup(Site site) {
    Binding found = withEnding(site, each -> NameRules.super.lookup(each));
    return site.spaces() == (Space.VALUE | Space.TYPE) && found.hasDecls()
        ? typeOrNamesake(found, site)
        : found;
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    if (scope.isFile()) {
      return scope.isInLibrary() ? Binding.ABSENT : names().find(site);
    }
    if (scope.kind() == Kind.NAMESPACE) {
      return Binding.ABSENT;
    }
    Binding found = NameRules.super.inScope(scope, site);
    // Only what can be called hides a method.
    boolean called = site.spaces() == Space.CALLABLE;
    return called && scope.kind().holdsMembers() && isInert(binder, found, site)
        ? Binding.ABSENT
        : found;
  }

  @Override
  public Binding builtin(Site site) {
    if (site.name().equals("System")) {
      return Binding.to(new Value.Namespace(site.name()));
    }
    List<Found> found = new ArrayList<>(NameRules.super.builtin(site).found());
    found.removeIf(each -> !names().fits(each.decl(), site));
    return site.offset() >= 0 && site.name().startsWith("__") ? Binding.ABSENT : Binding.of(found);
  }

  @Override
  public Binding member(Value receiver, Site site) {
    Binding found = withEnding(site, each -> MemberRules.super.member(receiver, each));
    boolean isObject =
        receiver instanceof Value.Instance
            || receiver instanceof Value.Variable
            || receiver instanceof Value.External;
    if (!isObject || site.offset() < 0) {
      return found;
    }
    if (!found.hasDecls() && site.name().startsWith("Item") && site.name().length() == 5) {
      Value item = nth(receiver, site.name().charAt(4) - '1', site.unit());
      return item.isKnown() ? Binding.to(item) : found;
    }
    // Where it is not called, it is more likely an outside property than a method.
    if ((site.spaces() & Space.CALLABLE) == 0
        && (found.hasDecls() || isOpen(binder, receiver, site))) {
      return found;
    }
    boolean inert = (site.spaces() & Space.VALUE) == 0 && isInert(binder, found, site);
    if (found.hasDecls() && !inert && !isMisfit(found, site)) {
      return found;
    }
    List<Found> all = new ArrayList<>(new ExtensionMethods(binder, names()).of(receiver, site));
    if (all.isEmpty()) {
      return found;
    }
    all.addAll(inert ? List.of() : found.found());
    return Binding.of(all);
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    Binding found = names().findIn(namespace.path(), site);
    if (!found.isAbsent()) {
      return found;
    }
    boolean standard = namespace.path().isEmpty() || CSharpResolver.isStandard(namespace.path());
    found = standard ? builtin(site) : found;
    return (found.isAbsent() ? Binding.external(site.name(), namespace.path()) : found)
        .from(namespace.path());
  }

  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    boolean standard =
        (site.spaces() & Space.TYPE) != 0 && CSharpResolver.isStandard(outside.origin());
    Binding found = standard ? builtin(site).from(outside.origin()) : Binding.ABSENT;
    return found.isAbsent() ? NameRules.super.memberOfExternal(outside, site) : found;
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    if (member.has(CSharpForms.EXPLICIT) || !names().fits(member, site)) {
      return false;
    }
    if (!member.has(Flag.PRIVATE) || member.isInLibrary()) {
      return true;
    }
    return names().parts(member.scope()).stream().anyMatch(site.scope()::isInside);
  }

  @Override
  public @Nullable Value delegate(Value receiver, Site site) {
    Value held = new Conversions(binder, site.unit()).notNull(receiver);
    return held == receiver ? null : held;
  }

  @Override
  public List<Decl> counterparts(Decl decl) {
    if (!decl.has(CSharpForms.PARTIAL) || decl.kind().isClassLike()) {
      return names().parts(decl);
    }
    int count = decl.children(Kind.PARAMETER).size();
    List<Decl> halves = new ArrayList<>();
    for (Decl part : names().parts(decl.scope())) {
      halves.addAll(part.declared(decl.name()));
    }
    halves.removeIf(
        each -> !each.has(CSharpForms.PARTIAL) || each.children(Kind.PARAMETER).size() != count);
    return halves;
  }

  @Override
  public List<Decl> otherParts(Decl type) {
    List<Decl> others = new ArrayList<>(names().parts(type));
    others.remove(type);
    return others;
  }

  @Override
  public List<String> extensionNames(Site site) {
    return new ExtensionMethods(binder, names()).namesAt(site);
  }

  @Override
  public List<String> otherNames(Decl decl) {
    String name = decl.name();
    return decl.kind() != Kind.METHOD && name.endsWith(ATTRIBUTE_ENDING)
        ? List.of(name.substring(0, name.length() - ATTRIBUTE_ENDING.length()))
        : List.of();
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> all = new ArrayList<>(MemberRules.super.supertypes(decl));
    if (!decl.name().equals("Object")) {
      all.add(binder.values().builtin("Object", decl.unit()));
    }
    return all;
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    for (Hierarchy.Layer layer : ancestry.layers()) {
      for (Decl method : layer.holder().declared("Invoke")) {
        if (method.has(CSharpForms.IMPLIED)) {
          return List.of(new Found(method, layer.with(), true));
        }
      }
    }
    return List.of();
  }

  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    return new Conversions(binder, asker).fit(parameter, argument);
  }

  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    return List.of(new Conversions(binder, unit).best(tied));
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return binder.values().builtin(CSharpForms.ARRAY, parameter.unit(), item);
  }

  /** A tuple's element, or a parameter of {@code Deconstruct} or of a record. */
  @Override
  public Value nth(Value whole, int index, Unit asker) {
    for (Hierarchy.Layer layer : binder.hierarchy().of(whole, asker).layers()) {
      Decl type = layer.holder();
      for (Decl each : type.kind() == Kind.OBJECT ? List.of(type) : deconstructors(type)) {
        List<Decl> items = each.children(each.equals(type) ? Kind.FIELD : Kind.PARAMETER);
        if (index >= 0 && index < items.size()) {
          return layer.with().apply(binder, binder.values().of(items.get(index)));
        }
      }
    }
    return Value.UNKNOWN;
  }

  @Override
  public Value special(Unit unit, int expr) {
    List<Value> operands = binder.values().ofAll(unit, unit.exprs().operands(expr));
    Conversions conversions = new Conversions(binder, unit);
    return switch (unit.nameOf(expr)) {
      case CSharpForms.ARITHMETIC -> conversions.promoted(operands.get(0), operands.get(1));
      case CSharpForms.NOT_NULL -> conversions.notNull(operands.get(0));
      case CSharpForms.NULLABLE ->
          Conversions.isValueType(operands.get(0).instance())
              ? binder.values().builtin("Nullable", unit, operands.get(0).instance()).asType()
              : operands.get(0);
      case CSharpForms.BASE -> base(unit.decl(unit.exprs().scope(expr)));
      default -> new Value.Namespace("");
    };
  }

  private TypeNames names() {
    return new TypeNames(binder, resolver);
  }

  /** {@code [Foo]} means FooAttribute, where there is one. */
  private static Binding withEnding(Site site, Function<Site, Binding> search) {
    if (site.spaces() != Space.ANY && (site.spaces() & CSharpForms.ATTRIBUTE) != 0) {
      Binding found = search.apply(site.asking(site.name() + ATTRIBUTE_ENDING, site.spaces()));
      if (found.hasDecls()) {
        return found;
      }
      // A class of the short name counts only if it is an attribute, and so derives from something.
      found = search.apply(site);
      boolean plain = found.hasDecls() && found.first().supertypeExprs().length == 0;
      return plain ? Binding.external(site.name(), "") : found;
    }
    return search.apply(site);
  }

  /**
   * In {@code Color.Red}, a value named like its type gives way to the type for a static member.
   */
  private Binding typeOrNamesake(Binding value, Site site) {
    Decl decl = value.first();
    Exprs written = decl.unit().exprs();
    int type = decl.typeExpr();
    if (type >= 0 && written.op(type) == Op.SPECIAL && written.operands(type).length == 1) {
      type = written.operands(type)[0];
    }
    if (type < 0 || !decl.unit().nameOf(type).equals(site.name())) {
      return value;
    }
    Exprs exprs = site.unit().exprs();
    int reference = names().referenceAt(site);
    int next = reference + 1;
    if (reference < 0
        || next == exprs.count()
        || exprs.op(next) != Op.MEMBER
        || exprs.first(next) != reference) {
      return value;
    }
    Binding named = NameRules.super.lookup(site.asking(site.name(), Space.TYPE));
    Binding member = binder.members().of(binder.values().of(named), Site.of(site.unit(), next));
    boolean isStatic =
        member.hasDecls()
            && member.decls().stream()
                .allMatch(each -> each.has(Flag.STATIC) || each.kind().isType());
    return isStatic ? named : value;
  }

  /** Whether an object may have members that nothing here declares. */
  private static boolean isOpen(Binder binder, Value object, Site site) {
    return !Conversions.standardName(object).isEmpty()
        || !binder.hierarchy().of(object, site.unit()).others().isEmpty();
  }

  /** Whether a binding is to a field or a property that surely holds no delegate. */
  private static boolean isInert(Binder binder, Binding found, Site site) {
    if (!found.hasDecls() || found.first().kind().isFunction()) {
      return false;
    }
    Value value = binder.values().of(found);
    return value instanceof Value.Instance && binder.calls().signature(value, site.unit()) == null;
  }

  /** Whether a call surely fits none of the methods that were found for it. */
  private boolean isMisfit(Binding found, Site site) {
    int reference = found.first().kind().isFunction() ? names().referenceAt(site) : Exprs.NONE;
    Unit unit = site.unit();
    int call = reference < 0 ? Exprs.NONE : unit.exprs().second(reference);
    if (call < 0 || !new ExtensionMethods(binder, names()).exist(site)) {
      return false;
    }
    int[] arguments = unit.exprs().operands(call);
    for (Found method : found.found()) {
      boolean fits = binder.overloads().takes(method, arguments.length);
      for (int i = 0; fits && i < arguments.length; i++) {
        Decl parameter = Calls.parameterFor(binder.calls().parameters(method), unit, arguments, i);
        Value wanted = parameter == null ? Value.UNKNOWN : binder.values().writtenType(parameter);
        Value given = binder.values().of(unit, arguments[i]);
        fits = parameter != null && fit(method.with().apply(binder, wanted), given, unit) >= 0;
      }
      if (fits) {
        return false;
      }
    }
    return true;
  }

  private static List<Decl> deconstructors(Decl type) {
    List<Decl> found = new ArrayList<>(type.declared("Deconstruct"));
    found.addAll(type.children(Kind.CONSTRUCTOR));
    found.removeIf(each -> each.kind() == Kind.CONSTRUCTOR && !each.has(CSharpForms.IMPLIED));
    return found;
  }

  /** The base class, which any one part may name. */
  private Value base(Decl scope) {
    Decl type = scope.enclosingType();
    Value base = binder.values().builtin("Object", scope.unit());
    for (Decl part : type == null ? List.<Decl>of() : names().parts(type)) {
      for (Value first : binder.hierarchy().writtenSupertypes(part)) {
        if (first instanceof Value.Instance object && object.type().kind() == Kind.CLASS) {
          return first;
        }
        base = first instanceof Value.Instance ? base : first;
      }
    }
    return base;
  }
}
