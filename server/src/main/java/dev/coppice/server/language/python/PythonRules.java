package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.PythonFacts.PythonOperation;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;

/** What Python's declarations, calls and operations give. It also gathers Python's other rules. */
public final class PythonRules extends RuleSet implements ValueRules, CallRules {
  private final PythonNames names;
  private final PythonTyping typing;
  private final PythonProtocols protocols;

  public static Rules of(Binder binder, PythonResolver resolver) {
    PythonRules rules = new PythonRules(binder, resolver);
    PythonMembers members = new PythonMembers(binder, rules.protocols);
    return new Rules(
        binder,
        Language.PYTHON,
        "python",
        EnumSet.of(Trait.NAMED_ARGUMENTS),
        rules,
        rules.names,
        members);
  }

  private PythonRules(Binder binder, PythonResolver resolver) {
    super(binder);
    names = new PythonNames(binder, resolver);
    typing = new PythonTyping(binder);
    protocols = new PythonProtocols(binder, typing);
  }

  @Override
  public Value valueOf(Decl decl) {
    Value value = values.byKind(decl);
    return switch (decl.kind()) {
      case PARAMETER ->
          decl.typeExpr() < 0 && !decl.has(Flag.RECEIVER)
              ? inheritedParameter(decl).or(() -> value)
              : value;
      case METHOD -> protocols.isDecoratedAsProperty(decl) ? values.held(decl) : value;
      case FIELD ->
          !decl.has(Flag.MEMBER_ONLY) && value instanceof Value.Instance
              ? protocols.invoke(value, "__get__", decl.unit()).or(() -> value)
              : value.or(() -> values.of(overridden(decl)));
      default -> value;
    };
  }

  /** Without a list of its own, a class has the variables of its bases, {@code Generic}'s first. */
  @Override
  public List<Decl> typeParameters(Decl generic) {
    List<Decl> written = generic.children(Kind.TYPE_PARAMETER);
    if (!written.isEmpty() || !generic.kind().isClassLike()) {
      return written;
    }
    List<Value> bases = new ArrayList<>(hierarchy.writtenSupertypes(generic));
    bases.sort(Comparator.comparing(base -> !PythonTyping.isExternal(base, "Generic")));
    return typing.variables(bases);
  }

  @Override
  public boolean isSubtype(Value object, Value wanted, Unit asker) {
    return (object instanceof Value.Tuple && PythonTyping.isStub(wanted, "tuple"))
        || ValueRules.super.isSubtype(object, wanted, asker);
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    return protocols.nth(whole, index, asker);
  }

  @Override
  public Value operation(Unit unit, int expr) {
    int[] operands = unit.exprs().operands(expr);
    Value first = operands.length == 0 ? Value.UNKNOWN : values.of(unit, operands[0]);
    return switch (unit.exprs().operation(expr, PythonOperation.class)) {
      case PACKAGE -> values.of(names.module(unit.file(), unit.nameOf(expr)));
      case TESTED -> typing.tested(unit, operands[0]);
      case ASSIGNED -> typing.assigned(first, values.of(unit, operands[1]), unit);
      case SUBSCRIPT -> first.map(option -> protocols.subscript(option, unit, operands[1]));
      case BASES ->
          first.instance() instanceof Value.Instance object ? bases(object.type()) : Value.UNKNOWN;
      case ITEM -> first.map(option -> protocols.item(option, unit));
      case ENTER -> first.map(option -> protocols.entered(option, unit));
      case AWAIT -> first.map(option -> protocols.awaited(option, unit));
    };
  }

  @Override
  public Value result(Unit unit, int call) {
    Value callee = values.of(unit, unit.exprs().first(call));
    if (!(callee.options().get(0) instanceof Value.Type)) {
      return calls.result(unit, call);
    }
    Value object = callee.instance();
    int[] arguments = unit.exprs().operands(call);
    if (PythonTyping.isStub(object, "type") && arguments.length == 1) {
      return values.of(unit, arguments[0]).asType();
    }
    if (PythonTyping.isStub(object, "cast") && arguments.length == 2) {
      return values.of(unit, arguments[0]).instance();
    }
    if (PythonTyping.isStub(object, "NewType") && arguments.length == 2) {
      return values.of(unit, arguments[1]);
    }
    return callee instanceof Value.Union ? object : calls.result(unit, call);
  }

  @Override
  public Value returned(Decl function) {
    Unit unit = function.unit();
    Value value = values.held(function);
    boolean generates = function.has(PythonMark.GENERATOR);
    if (generates && !values.writtenType(function).isKnown()) {
      value = values.builtin("Generator", unit, value);
    }
    if (function.has(PythonMark.CONTEXT_MANAGER)) {
      return values.builtin("ContextManager", unit, protocols.item(value, unit));
    }
    return function.has(PythonMark.ASYNC) && !generates
        ? values.builtin("Awaitable", unit, value)
        : value;
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    Site site = Site.hidden("__call__", Space.VALUE, asker.root());
    return members.inLayers(ancestry.layers(), object, true, site).found().stream()
        .filter(each -> each.decl().kind().isFunction())
        .toList();
  }

  /** The first {@code @overload} that fits wins. */
  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    return tied.get(0).decl().has(Flag.BODILESS) ? tied.subList(0, 1) : tied;
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    return parameter.has(PythonMark.KEYWORDS)
        ? values.builtin("dict", parameter.unit(), Value.UNKNOWN, item)
        : values.builtin("tuple", parameter.unit(), item);
  }

  private Value bases(Decl type) {
    return Value.anyOf(hierarchy.supertypes(type));
  }

  /** The bases' member of the same name. */
  private Binding overridden(Decl member) {
    return members.inherited(
        bases(member.scope()), true, Site.hidden(member.name(), Space.VALUE, member));
  }

  /** An override without annotations takes those of the method that it overrides. */
  private Value inheritedParameter(Decl parameter) {
    Decl method = parameter.scope();
    Binding base = method.scope().kind().isClassLike() ? overridden(method) : Binding.ABSENT;
    List<Decl> namesakes = base.hasDecls() ? base.first().declared(parameter.name()) : List.of();
    return namesakes.isEmpty() || namesakes.get(0).kind() != Kind.PARAMETER
        ? Value.UNKNOWN
        : base.found().get(0).with().apply(binder, values.of(namesakes.get(0)));
  }
}
