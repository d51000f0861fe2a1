package dev.coppice.server.language.c;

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
import dev.coppice.worker.facts.CForms;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How C and C++ bind. A member is always declared in its class, so a definition outside it is no
 * place to look for members, but only a counterpart and a way into the class's scope.
 */
public final class CRules extends RuleSet
    implements NameRules, MemberRules, ValueRules, CallRules, UseRules {
  private final CResolver resolver;

  public static Rules of(Binder binder, CResolver resolver) {
    return new Rules(
        binder,
        Language.CPP,
        "cpp",
        EnumSet.of(Trait.IMPLICIT_SELF, Trait.STATIC_TYPES),
        new CRules(binder, resolver));
  }

  private CRules(Binder binder, CResolver resolver) {
    super(binder);
    this.resolver = resolver;
  }

  @Override
  public Binding lookup(Site site) {
    return lookups().bare(site);
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    boolean isCode = !scope.kind().holdsMembers() && !scope.kind().isModule();
    return isCode ? NameRules.super.inScope(scope, site) : lookups().in(scope, site);
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    return lookups().qualified(namespace.path(), site);
  }

  @Override
  public Binding member(Value receiver, Site site) {
    for (Value target = receiver; target != null; target = Conversions.target(binder, target)) {
      receiver = target;
    }
    Specializations specializations = new Specializations(globals(), site.unit());
    Value object = specializations.choose(receiver.instance());
    Binding found =
        MemberRules.super.member(receiver instanceof Value.Type ? object.asType() : object, site);
    return found.isAbsent()
        ? lookups().injected(object, site)
        : globals().likelihoods().sorted(found);
  }

  @Override
  public @Nullable Value delegate(Value receiver, Site site) {
    return Conversions.target(binder, receiver);
  }

  @Override
  public List<SourceFile> filesThatSee(List<Decl> subjects, List<SourceFile> files) {
    return Visibility.of(globals(), subjects, files);
  }

  @Override
  public List<Decl> guess(Unit unit, int reference) {
    return CGuesses.of(globals(), unit, reference).decls();
  }

  @Override
  public List<Decl> counterparts(Decl decl) {
    return binder.once(
        "c counterparts", decl, 0, List.of(decl), () -> new Counterparts(globals()).of(decl));
  }

  @Override
  public Value valueOf(Decl decl) {
    if (decl.kind() == Kind.NAMESPACE && decl.has(Flag.TRANSPARENT)) {
      return new Value.Namespace(decl.owner().qualifiedName());
    }
    if (decl.kind() == Kind.MACRO) {
      return decl.has(CForms.FUNCTION_LIKE)
          ? new Value.Callable(List.of(new Found(decl)))
          : CGuesses.value(binder, decl.unit(), decl.valueExpr());
    }
    boolean announced = decl.kind().isClassLike() && decl.has(Flag.BODILESS);
    return ValueRules.super.valueOf(
        announced ? new Counterparts(globals()).definition(decl, decl.file()) : decl);
  }

  @Override
  public List<Value> supertypes(Decl decl) {
    List<Value> all = new ArrayList<>(MemberRules.super.supertypes(decl));
    all.replaceAll(new Specializations(globals(), decl.unit())::choose);
    return all;
  }

  @Override
  public Value self(Decl scope) {
    Decl type = scope.enclosingType();
    return type == null
        ? Value.UNKNOWN
        : binder.values().builtin(CForms.POINTER, scope.unit(), binder.hierarchy().inside(type));
  }

  @Override
  public Value result(Unit unit, int call) {
    Exprs exprs = unit.exprs();
    Value callee = binder.values().of(unit, exprs.first(call));
    if (callee instanceof Value.Callable callable
        && callable.overloads().get(0).decl().kind() == Kind.MACRO) {
      return Macros.result(binder, callable.overloads().get(0).decl(), unit, call);
    }
    int applied = exprs.first(call);
    if (applied >= 0
        && exprs.op(applied) == Op.APPLY
        && unit.nameOf(exprs.first(applied)).contains("cast")) {
      Value result = CallRules.super.result(unit, call);
      // The result of a library's own cast is mostly computed by traits, but is always its
      // argument.
      return result instanceof Value.Instance && Conversions.target(binder, result) == null
          ? result
          : binder.values().of(unit, exprs.operands(applied)[0]).instance();
    }
    return CallRules.super.result(unit, call);
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    Value target = Conversions.target(binder, object);
    if (target instanceof Value.Callable function) {
      return function.overloads();
    }
    Site site = Site.hidden("operator()", Space.VALUE, asker.root());
    return binder.members().inLayers(ancestry.layers(), object, true, site).found();
  }

  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    return new Conversions(binder, asker).fit(parameter, argument, 0);
  }

  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    List<Found> best = new ArrayList<>(tied);
    boolean constant = isConstReceiver(unit, unit.exprs().first(call));
    Globals.dropIfOthers(best, each -> each.decl().has(CForms.CONST) != constant);
    Globals.dropIfOthers(best, each -> !each.decl().children(Kind.TYPE_PARAMETER).isEmpty());
    // What is left of one signature are its declarations, and its variants for other builds.
    String signature = Counterparts.signature(best.get(0).decl());
    best.removeIf(each -> !Counterparts.signature(each.decl()).equals(signature));
    return best;
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    if (!(whole instanceof Value.Instance object)) {
      return Value.UNKNOWN;
    }
    if (object.type().isInLibrary()) {
      List<Value> items = binder.values().typeArguments(whole);
      return index < items.size() ? items.get(index) : Value.UNKNOWN;
    }
    List<Decl> fields = object.type().children(Kind.FIELD);
    return index < fields.size()
        ? object.with().apply(binder, binder.values().of(fields.get(index)))
        : Value.UNKNOWN;
  }

  @Override
  public Value special(Unit unit, int expr) {
    String operator = unit.nameOf(expr);
    if (operator.equals(CForms.GLOBAL)) {
      return new Value.Namespace("");
    }
    int[] operands = unit.exprs().operands(expr);
    Value operand = operands.length == 0 ? Value.UNKNOWN : binder.values().of(unit, operands[0]);
    return switch (operator) {
      case CForms.AS_CONST -> operand;
      case CForms.DECLARED_BY -> Macros.declaredBy(binder, operand);
      default -> operate(operator, operand, unit);
    };
  }

  /** A pointer that was declared in C is its target already, and has none of these operators. */
  private Value operate(String operator, Value operand, Unit unit) {
    Value target = Conversions.target(binder, operand);
    if (target != null) {
      return target;
    }
    if (operator.equals(CForms.ITEM)) {
      Value iterator = call(operand, "begin", unit);
      return operate(CForms.DEREFERENCE, iterator, unit);
    }
    Value result = call(operand, operator, unit);
    if (operand instanceof Value.External outside && !outside.arguments().isEmpty()) {
      // A template of one type that has these operators is a smart pointer or a container of it.
      return outside.arguments().size() == 1 ? outside.arguments().get(0) : Value.UNKNOWN;
    }
    boolean chains =
        operator.equals(CForms.ARROW) && result != operand && result instanceof Value.Instance;
    return chains ? call(result, operator, unit) : result;
  }

  /** What a method without arguments gives; the receiver itself, where it has no such method. */
  private Value call(Value receiver, String method, Unit unit) {
    if (Conversions.target(binder, receiver) != null) {
      return receiver;
    }
    Binding found = member(receiver, Site.hidden(method, Space.VALUE, unit.root()));
    return found.hasDecls() ? binder.calls().returned(found.found().get(0)) : receiver;
  }

  private boolean isConstReceiver(Unit unit, int callee) {
    Exprs exprs = unit.exprs();
    int receiver = callee >= 0 && exprs.op(callee) == Op.MEMBER ? exprs.first(callee) : Exprs.NONE;
    while (receiver >= 0 && exprs.op(receiver) == Op.SPECIAL && exprs.second(receiver) >= 0) {
      if (unit.nameOf(receiver).equals(CForms.AS_CONST)) {
        return true;
      }
      receiver = exprs.operands(receiver)[0];
    }
    if (receiver >= 0 && exprs.op(receiver).isReference()) {
      Binding named = binder.bind(unit, receiver);
      if (!named.hasDecls()
          || named.first().has(CForms.CONST)
          || named.first().kind() != Kind.FIELD) {
        return named.hasDecls() && named.first().has(CForms.CONST);
      }
    }
    if (receiver >= 0 && exprs.op(receiver) != Op.SELF && exprs.op(receiver) != Op.NAME) {
      return false;
    }
    int scope = callee < 0 ? Exprs.NONE : exprs.scope(callee);
    while (scope > 0 && unit.decls().kind(scope) != Kind.METHOD) {
      scope = unit.decls().scope(scope);
    }
    return scope > 0 && unit.decls().has(scope, CForms.CONST);
  }

  private Globals globals() {
    return new Globals(binder, resolver);
  }

  private Lookups lookups() {
    return new Lookups(globals());
  }
}
