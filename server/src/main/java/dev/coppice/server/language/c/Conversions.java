package dev.coppice.server.language.c;

import static dev.coppice.server.bind.Overloads.CONVERTED;
import static dev.coppice.server.bind.Overloads.EXACT;
import static dev.coppice.server.bind.Overloads.MISFIT;
import static dev.coppice.server.bind.Overloads.POSSIBLE;
import static dev.coppice.server.bind.Overloads.SUBTYPE;

import com.google.common.primitives.Ints;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.CFacts.Builtin;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.CFacts.COperation;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses overloads by the ranks of C++: exact, deduced, promoted, converted, user-defined. */
final class Conversions extends RuleSet implements CallRules {
  private static final int DEDUCED = EXACT - 6;
  private static final int PROMOTED = 60;
  private static final int STANDARD = 40;
  private static final Set<Builtin> ARITHMETIC = EnumSet.range(Builtin.BOOL, Builtin.DOUBLE);

  private final CValues cValues;
  private final StubTypes stubs;

  Conversions(Binder binder, CValues cValues, StubTypes stubs) {
    super(binder);
    this.stubs = stubs;
    this.cValues = cValues;
  }

  @Override
  public Value result(Unit unit, int call) {
    Value callee = values.of(unit, unit.exprs().first(call));
    Decl first =
        callee instanceof Value.Callable callable ? callable.overloads().get(0).decl() : null;
    int[] arguments = unit.exprs().operands(call);
    Value result =
        first != null && first.kind() == Kind.MACRO
            ? cValues.expand(first, first.valueExpr(), unit, arguments)
            : calls.result(unit, call);

    if (result instanceof Value.Constant index
        && first != null
        && first.isInLibrary()
        && first.name().equals("get")
        && arguments.length == 1) {
      Integer at = Ints.tryParse(index.text()); // As in std::get<1>(tuple).
      result =
          at == null || at < 0
              ? Value.UNKNOWN
              : cValues.nth(values.of(unit, arguments[0]), at, unit);
    }
    boolean lost =
        !result.isKnown()
            || (result instanceof Value.Variable open
                && open.of().isInLibrary()
                && !unit.file().isLibrary());
    return lost && first != null && StubTypes.isReal(first) ? CValues.outside(first) : result;
  }

  @Override
  public Value returned(Decl function) {
    return StubTypes.isReal(function)
        ? stubs.typeOf(function).or(() -> values.held(function)).or(() -> CValues.outside(function))
        : values.held(function);
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    Site site = Site.hidden("operator()", Space.VALUE, asker.root());
    return CValues.target(object) instanceof Value.Callable function
        ? function.overloads()
        : members.inLayers(ancestry.layers(), object, true, site).found();
  }

  @Override
  public List<Found> breakTie(List<Found> tied, Unit unit, int call) {
    List<Found> best = new ArrayList<>(tied);
    boolean constant = isConstReceiver(unit, unit.exprs().first(call));
    Preference.keep(best, each -> each.decl().has(CMark.CONST) == constant);
    Preference.keep(best, each -> each.decl().children(Kind.TYPE_PARAMETER).isEmpty());
    // What is left of one signature are its declarations, and its variants for other builds.
    String signature = Counterparts.signature(best.get(0).decl());
    best.removeIf(each -> !Counterparts.signature(each.decl()).equals(signature));
    return best;
  }

  @Override
  public int fit(Value parameter, Value argument, Unit asker) {
    int fit = standardFit(parameter, argument, asker);
    if (fit > POSSIBLE
        || !(parameter instanceof Value.Instance wanted)
        || CValues.builtin(wanted) != null
        || !argument.isKnown()
        || argument instanceof Value.Variable) {
      return fit;
    }
    fit = Math.max(fit, viaOperator(argument, asker));
    for (Found constructor : calls.constructors(wanted, asker)) {
      if (overloads.takes(constructor, 1)) {
        Value taken = calls.parameterTypes(constructor).get(0);
        // A library's constructor that seems to take anything has constraints which are not read.
        boolean constrained =
            taken instanceof Value.Variable && StubTypes.isReal(constructor.decl());
        int first = constrained ? POSSIBLE / 2 : standardFit(taken, argument, asker);
        fit =
            Math.max(
                fit, first > CONVERTED ? CONVERTED - 10 + first / 20 : Math.min(first, POSSIBLE));
      }
    }
    return fit;
  }

  /**
   * What a library's trait derives from is not known for sure, as {@code std::true_type} or {@code
   * std::false_type}. Nor is a base that a library's class computes.
   */
  @Override
  public boolean isUndecided(Value parameter, Value argument, Unit asker) {
    if (!(parameter instanceof Value.Instance wanted) || !StubTypes.isReal(wanted.type())) {
      return false;
    }
    Hierarchy.Ancestry ancestry = hierarchy.of(argument, asker);
    int distance = ancestry.indexOf(wanted.type());
    if (distance < 0) {
      return !(argument instanceof Value.Callable) && ancestry.external().isKnown();
    }
    return hasConstant(parameter) && (distance > 0 || !hasConstant(argument));
  }

  private boolean hasConstant(Value object) {
    return values.typeArguments(object).stream().anyMatch(Value.Constant.class::isInstance);
  }

  /** How well an argument fits without a converting constructor. */
  int standardFit(Value parameter, Value argument, Unit asker) {
    if (parameter instanceof Value.Variable) {
      return argument.isKnown() ? DEDUCED : POSSIBLE + 1;
    }
    if (!parameter.isKnown()
        || !argument.isKnown()
        || argument instanceof Value.Variable
        || !binder.budget().spend()) {
      return POSSIBLE;
    }
    if (parameter instanceof Value.Constant constant) {
      return !(argument instanceof Value.Constant other)
          ? POSSIBLE
          : other.text().equals(constant.text()) ? EXACT : MISFIT;
    }
    if (argument instanceof Value.Constant constant) {
      return standardFit(parameter, constant.object(), asker);
    }
    if (isUndecided(parameter, argument, asker)) {
      return POSSIBLE;
    }
    Builtin wanted = CValues.builtin(parameter);
    if (wanted == Builtin.POINTER) {
      return toPointer(parameter, argument, asker);
    }
    if (ARITHMETIC.contains(wanted)) {
      return toArithmetic(wanted, argument, asker);
    }
    int fit = overloads.fit(parameter, argument, asker);
    if (!(parameter instanceof Value.Instance)) {
      return CValues.builtin(argument) == null ? fit : Math.max(fit, POSSIBLE);
    }
    List<Value> patterns = values.typeArguments(parameter);
    if (fit < EXACT) {
      return fit > POSSIBLE && !patterns.isEmpty() ? SUBTYPE : fit;
    }
    List<Value> given = values.typeArguments(argument);
    for (int i = 0; i < Math.min(patterns.size(), given.size()); i++) {
      int inner = standardFit(patterns.get(i), given.get(i), asker);
      boolean open = inner >= DEDUCED || inner == POSSIBLE || inner == POSSIBLE + 1;
      fit = Math.min(fit, inner == EXACT ? EXACT : open ? DEDUCED + 2 : CONVERTED);
    }
    return fit;
  }

  private int toPointer(Value parameter, Value argument, Unit asker) {
    Value wanted = CValues.target(parameter);
    Value given = CValues.target(argument);
    if (CValues.builtin(argument) == Builtin.NULL) {
      return wanted instanceof Value.Variable ? MISFIT : STANDARD;
    }
    if (wanted == null || given == null) {
      // An int may be the literal 0.
      return CValues.builtin(argument) == Builtin.INT ? POSSIBLE / 2 : viaOperator(argument, asker);
    }
    if (wanted instanceof Value.Variable) {
      return DEDUCED + 2;
    }
    if (CValues.builtin(wanted) == Builtin.VOID) {
      return CValues.builtin(given) == Builtin.VOID ? EXACT : STANDARD + 5;
    }
    int fit = standardFit(wanted, given, asker);
    return fit < EXACT
            && ARITHMETIC.contains(CValues.builtin(wanted))
            && given instanceof Value.Instance
        ? MISFIT
        : fit;
  }

  private int toArithmetic(@Nullable Builtin wanted, Value argument, Unit asker) {
    Builtin given = CValues.builtin(argument);
    boolean isEnum = argument instanceof Value.Instance object && object.type().kind() == Kind.ENUM;
    if (isEnum || ARITHMETIC.contains(given)) {
      boolean promoted =
          wanted == Builtin.INT
              ? isEnum || given == Builtin.CHAR || given == Builtin.BOOL
              : wanted == Builtin.DOUBLE && given == Builtin.FLOAT;
      return wanted == given ? EXACT : promoted ? PROMOTED : STANDARD;
    }
    return given == Builtin.POINTER && wanted == Builtin.BOOL
        ? STANDARD
        : viaOperator(argument, asker);
  }

  /** A class with a conversion operator, or one that is not known, may turn into anything. */
  private int viaOperator(Value argument, Unit asker) {
    boolean converts =
        !(argument instanceof Value.Instance)
            || hierarchy.of(argument, asker).layers().stream()
                .flatMap(layer -> layer.holder().children(Kind.METHOD).stream())
                .anyMatch(method -> method.has(CMark.CONVERSION));
    return converts ? POSSIBLE : MISFIT;
  }

  private boolean isConstReceiver(Unit unit, int callee) {
    Exprs exprs = unit.exprs();
    int receiver = exprs.is(callee, Op.MEMBER) ? exprs.first(callee) : Exprs.NONE;
    for (; exprs.is(receiver, Op.OPERATION); receiver = exprs.operands(receiver)[0]) {
      if (exprs.is(receiver, COperation.AS_CONST)) {
        return true;
      }
    }
    if (receiver >= 0 && !exprs.is(receiver, Op.SELF)) {
      Binding named =
          exprs.op(receiver).isReference() ? binder.bind(unit, receiver) : Binding.ABSENT;
      boolean constant = named.hasDecls() && named.first().has(CMark.CONST);
      boolean ownField =
          named.hasDecls() && named.first().kind() == Kind.FIELD && exprs.is(receiver, Op.NAME);
      if (constant || !ownField) {
        return constant;
      }
    }
    // It is the method's own object, or a field of that.
    Decl scope = unit.decl(callee < 0 ? Decls.FILE : Math.max(exprs.scope(callee), Decls.FILE));
    while (!scope.isFile() && scope.kind() != Kind.METHOD) {
      scope = scope.scope();
    }
    return scope.has(CMark.CONST);
  }
}
