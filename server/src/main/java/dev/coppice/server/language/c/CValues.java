package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CFacts.Builtin;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.CFacts.COperation;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What declarations, operators and macros give. */
final class CValues extends RuleSet implements ValueRules {
  private static final Map<String, Builtin> BUILTINS =
      Stream.of(Builtin.values()).collect(Collectors.toMap(type -> type.stub, type -> type));

  private final Counterparts counterparts;
  private final StubTypes stubs;
  private final Cache<Decl, Binding> declaredByMacro = binder.cache(Binding.ABSENT);

  CValues(Binder binder, Counterparts counterparts, StubTypes stubs) {
    super(binder);
    this.stubs = stubs;
    this.counterparts = counterparts;
  }

  static @Nullable Builtin builtin(Value value) {
    return value instanceof Value.Instance object && object.type().isStub()
        ? BUILTINS.get(object.type().name())
        : null;
  }

  /** What a pointer or an array leads to, if the value is one. */
  static @Nullable Value target(Value value) {
    return value instanceof Value.Instance pointer && builtin(value) == Builtin.POINTER
        ? Objects.requireNonNullElse(
            pointer.with().get(pointer.type().children(Kind.TYPE_PARAMETER).get(0)), Value.UNKNOWN)
        : null;
  }

  /** What is behind any number of pointers. */
  static Value pointee(Value value) {
    Value target = target(value);
    return target == null ? value : pointee(target);
  }

  @Override
  public Value valueOf(Decl decl) {
    if (decl.kind() == Kind.NAMESPACE) {
      return new Value.Namespace(Counterparts.namespaceOf(decl));
    }
    if (decl.has(CMark.FUNCTION_LIKE)) {
      return new Value.Callable(List.of(new Found(decl)));
    }
    if (decl.isStub()) {
      return stubs.realType(decl).or(() -> values.byKind(decl));
    }
    if (decl.kind().isClassLike()) {
      return values.byKind(counterparts.definition(decl, decl.file()));
    }
    if (!decl.isInLibrary() || decl.kind().isFunction()) {
      return values.byKind(decl);
    }
    Value stubbed = stubs.typeOf(decl);
    return (decl.kind() == Kind.TYPE_ALIAS ? stubbed.asType() : stubbed)
        .or(() -> values.byKind(decl))
        .or(() -> outside(decl));
  }

  /** A value of which nothing is known but that a library's declaration gives it. */
  static Value outside(Decl decl) {
    return new Value.External(decl.kind().isType() ? decl.name() : "", "");
  }

  @Override
  public List<Decl> typeParameters(Decl generic) {
    return StubTypes.isReal(generic)
        ? stubs.typeParameters(generic)
        : generic.children(Kind.TYPE_PARAMETER);
  }

  @Override
  public Value self(Decl scope) {
    Decl type = scope.enclosingType();
    return type == null
        ? Value.UNKNOWN
        : values.builtin(Builtin.POINTER.stub, scope.unit(), hierarchy.inside(type));
  }

  @Override
  public Value nth(Value whole, int index, Unit asker) {
    if (!(whole instanceof Value.Instance object)) {
      return whole instanceof Value.External outside
          ? new Value.External("", outside.origin())
          : Value.UNKNOWN;
    }
    List<Value> items =
        object.type().isInLibrary() && object.type().children(Kind.FIELD).isEmpty()
            ? values.typeArguments(whole)
            : object.type().children(Kind.FIELD).stream()
                .filter(field -> !field.has(Flag.STATIC))
                .map(field -> values.of(new Found(field).with(object.with())))
                .toList();
    return index < items.size() ? items.get(index) : Value.UNKNOWN;
  }

  @Override
  public Value operation(Unit unit, int expr) {
    int[] operands = unit.exprs().operands(expr);
    Value operand = values.of(unit, operands.length == 0 ? Exprs.NONE : operands[0]);
    return switch (unit.exprs().operation(expr, COperation.class)) {
      case AS_CONST -> operand;
      case ARROW -> arrow(operand, unit);
      case DEREFERENCE -> operate(operand, "operator*", unit);
      case SUBSCRIPT -> operate(operand, "operator[]", unit);
      case ITEM -> operate(call(operand, "begin", unit), "operator*", unit);
      case DECLARED_BY ->
          values.of(declaredBy(unit, operands[0], 0).or(() -> declaredBy(unit, operands[0], 1)));
      case AND, OR, NOT, DEFINED, TRUE, UNDECIDED -> Value.UNKNOWN;
    };
  }

  /** Whether the definition of the macro that a presumed name is given to does declare it. */
  boolean isDeclaredByMacro(Decl presumed) {
    Unit unit = presumed.unit();
    int macro = unit.exprs().operands(presumed.valueExpr())[0];
    // Outside code, the name may follow a type.
    return declaredBy(unit, macro, 0).hasDecls()
        || (!presumed.has(Flag.LOCAL) && declaredBy(unit, macro, 1).hasDecls());
  }

  /**
   * What a part of a macro's body gives, with a call's arguments in the place of its parameters.
   */
  Value expand(Decl macro, int expr, Unit unit, int[] arguments) {
    Exprs body = macro.unit().exprs();
    int index = parameterIndex(macro, expr);
    if (index >= 0 && index < arguments.length) {
      return values.of(unit, arguments[index]).instance();
    }
    if (body.is(expr, Op.INSTANCE)) {
      return expand(macro, body.first(expr), unit, arguments).instance();
    }
    if (body.is(expr, COperation.ARROW)) {
      return arrow(expand(macro, body.operands(expr)[0], unit, arguments), unit);
    }
    return body.is(expr, Op.MEMBER)
        ? values.of(
            binder.member(
                expand(macro, body.first(expr), unit, arguments), Site.of(macro.unit(), expr)))
        : values.of(macro.unit(), expr);
  }

  /** What a macro declares under the name of a parameter, itself or through another macro. */
  private Binding declaredBy(Unit unit, int reference, int index) {
    Binding named =
        unit.exprs().is(reference, Op.NAME) ? binder.bind(unit, reference) : Binding.ABSENT;
    if (!named.hasDecls() || !named.first().has(CMark.FUNCTION_LIKE)) {
      return Binding.ABSENT;
    }
    Decl macro = named.first();
    return declaredByMacro.get(
        macro,
        index,
        () -> {
          List<Decl> parameters = macro.children(Kind.PARAMETER);
          List<Decl> namesakes =
              index < parameters.size() ? macro.declared(parameters.get(index).name()) : List.of();
          Binding found = namesakes.size() > 1 ? Binding.of(namesakes.get(1)) : Binding.ABSENT;
          Exprs body = macro.unit().exprs();
          int[] passed =
              body.is(macro.valueExpr(), Op.CALL) ? body.operands(macro.valueExpr()) : new int[0];
          for (int i = 0; i < passed.length && found.isAbsent(); i++) {
            if (parameterIndex(macro, passed[i]) == index) {
              found = declaredBy(macro.unit(), body.first(macro.valueExpr()), i);
            }
          }
          return found;
        });
  }

  private static int parameterIndex(Decl macro, int expr) {
    return macro.unit().exprs().is(expr, Op.NAME)
        ? macro.children(Kind.PARAMETER).stream()
            .map(Decl::name)
            .toList()
            .indexOf(macro.unit().nameOf(expr))
        : -1;
  }

  /** What an overloaded arrow gives is followed in turn. */
  private Value arrow(Value operand, Unit unit) {
    Value result = operate(operand, "operator->", unit);
    return target(operand) == null && result != operand && result instanceof Value.Instance
        ? call(result, "operator->", unit)
        : result;
  }

  private Value operate(Value operand, String operator, Unit unit) {
    if (operand instanceof Value.External outside) {
      return new Value.External("", outside.origin(), outside.arguments());
    }
    Value target = target(operand);
    return target == null ? call(operand, operator, unit) : target;
  }

  /** What a method gives. A receiver without it, such as a pointer from C, gives itself. */
  private Value call(Value receiver, String method, Unit unit) {
    Binding found =
        target(receiver) == null
            ? binder.member(receiver, Site.hidden(method, Space.VALUE, unit.root()))
            : Binding.ABSENT;
    return found.isExact() && found.hasDecls() ? calls.returned(found.found().get(0)) : receiver;
  }
}
