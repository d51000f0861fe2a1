package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;

/** Works out what expressions and declarations are. */
public final class Values {
  private final Binder binder;
  private final Narrowing narrowing;

  private final Cache<Unit, Value> expressions;
  private final Cache<Decl, Value> declarations;
  private final Cache<Decl, List<Decl>> typeParameters;

  Values(Binder binder) {
    this.binder = binder;
    narrowing = new Narrowing(binder);
    expressions = binder.cache(Value.UNKNOWN);
    declarations = binder.cache(Value.UNKNOWN);
    typeParameters = binder.cache(List.of());
  }

  public Narrowing narrowing() {
    return narrowing;
  }

  public Value of(Unit unit, int expr) {
    return expr < 0 ? Value.UNKNOWN : expressions.get(unit, expr, () -> evaluate(unit, expr));
  }

  public List<Value> ofAll(Unit unit, int[] exprs) {
    List<Value> values = new ArrayList<>(exprs.length);
    for (int expr : exprs) {
      values.add(of(unit, expr));
    }
    return values;
  }

  /** What a declaration's name gives, in terms of the variables of its type. */
  public Value of(Decl decl) {
    return declarations.get(decl, () -> binder.rules(decl.unit()).values().valueOf(decl));
  }

  public Value of(Found found) {
    Value value = of(found.decl());
    if (value instanceof Value.Callable callable
        && callable.overloads().get(0).decl().equals(found.decl())) {
      return new Value.Callable(List.of(found));
    }
    if (found.decl().kind() == Kind.TYPE_ALIAS && found.decl().typeExpr() < 0) {
      Value owner = found.with().get(found.decl().scope());
      if (owner instanceof Value.Variable || owner instanceof Value.Projection) {
        return new Value.Projection(owner, found.decl()).asType();
      }
    }
    return found.with().apply(binder, value);
  }

  public Value of(Binding binding) {
    if (binding.state() == Binding.State.POSSIBLE) {
      return Value.UNKNOWN;
    }
    if (binding.value().isKnown()) {
      return binding.value();
    }
    List<Found> overloads = new ArrayList<>();
    for (Found each : binding.found()) {
      if (overloads.isEmpty() || each.decl().kind().isFunction()) {
        Value value = of(each);
        if (value instanceof Value.Callable callable && each.decl().kind().isFunction()) {
          overloads.addAll(callable.overloads());
        } else if (value.isKnown() && overloads.isEmpty()) {
          return value;
        }
      }
    }
    return overloads.isEmpty() ? binding.value() : new Value.Callable(overloads);
  }

  /** The usual value of a declaration, on which {@link ValueRules#valueOf} builds. */
  public Value byKind(Decl decl) {
    return switch (decl.kind()) {
      case FILE, MODULE -> new Value.Module(decl);
      case NAMESPACE -> new Value.Namespace(decl.qualifiedName());
      case CLASS, INTERFACE, MIXIN, STRUCT, ENUM ->
          new Value.Instance(decl, Substitution.EMPTY).asType();
      case OBJECT -> new Value.Instance(decl, Substitution.EMPTY);
      case TYPE_PARAMETER, EXTENSION -> new Value.Variable(decl).asType();
      case TYPE_ALIAS ->
          (decl.typeExpr() < 0 ? new Value.Variable(decl) : writtenType(decl)).asType();
      case FUNCTION, METHOD, CONSTRUCTOR -> decl.has(Flag.GETTER) ? held(decl) : callable(decl);
      case MACRO -> decl.children(Kind.PARAMETER).isEmpty() ? held(decl) : callable(decl);
      case ENUM_MEMBER ->
          decl.typeExpr() < 0 && decl.scope().kind().isClassLike()
              ? new Value.Instance(decl.scope(), Substitution.EMPTY)
              : held(decl);
      case PARAMETER -> parameter(decl);
      case ALIAS -> of(binder.target(decl, Space.ANY));
      default -> held(decl);
    };
  }

  /** An object of a declaration's written type. */
  public Value writtenType(Decl decl) {
    return of(decl.unit(), decl.typeExpr()).instance();
  }

  /** What a variable holds or a function returns: by its written type, else by what it is given. */
  public Value held(Decl decl) {
    Value written = writtenType(decl);
    return written.isKnown() ? written : of(decl.unit(), decl.valueExpr());
  }

  public List<Decl> typeParameters(Decl generic) {
    return typeParameters.get(
        generic, () -> binder.rules(generic.unit()).values().typeParameters(generic));
  }

  /** An object's type arguments, in order. */
  public List<Value> typeArguments(Value object) {
    if (!(object instanceof Value.Instance instance)) {
      return object instanceof Value.External outside ? outside.arguments() : List.of();
    }
    List<Value> arguments = new ArrayList<>();
    for (Decl parameter : typeParameters(instance.type())) {
      Value argument = instance.with().get(parameter);
      arguments.add(argument == null ? Value.UNKNOWN : argument);
    }
    return arguments;
  }

  /**
   * Whether two objects have one type, as far as is known. Any two type parameters count as one.
   */
  public boolean isSameType(Value one, Value other) {
    boolean same = one.getClass() == other.getClass();
    if (one instanceof Value.Instance a && other instanceof Value.Instance b) {
      same = a.type().equals(b.type());
    } else if (one instanceof Value.External a && other instanceof Value.External b) {
      same = a.name().equals(b.name());
    } else if (one instanceof Value.Constant a && other instanceof Value.Constant b) {
      same = a.text().equals(b.text());
    }
    List<Value> ones = same && one != other ? typeArguments(one) : List.of();
    List<Value> others = ones.isEmpty() ? List.of() : typeArguments(other);
    for (int i = 0; same && i < Math.min(ones.size(), others.size()); i++) {
      same = binder.budget().spend() && isSameType(ones.get(i), others.get(i));
    }
    return same;
  }

  /** An object of a type of the asker's stubs. */
  public Value builtin(String name, Unit asker, Value... typeArguments) {
    Value generic = builtinNamed(asker, name);
    return typeArguments.length == 0
        ? generic.instance()
        : applied(generic, List.of(typeArguments)).instance();
  }

  /** A generic type or function with type arguments, which are given as objects. */
  public Value applied(Value generic, List<Value> arguments) {
    if (generic instanceof Value.External outside) {
      return new Value.External(outside.name(), outside.origin(), arguments);
    }
    if (generic instanceof Value.Callable callable) {
      List<Found> overloads = new ArrayList<>();
      for (Found each : callable.overloads()) {
        overloads.add(each.with(assign(each.with(), each.decl(), arguments)));
      }
      return new Value.Callable(overloads);
    }
    if (generic instanceof Value.Type type && type.instance() instanceof Value.Instance raw) {
      return new Value.Instance(raw.type(), assign(raw.with(), raw.type(), arguments)).asType();
    }
    return generic;
  }

  private Value evaluate(Unit unit, int expr) {
    Exprs exprs = unit.exprs();
    int first = exprs.first(expr);
    return switch (exprs.op(expr)) {
      case NAME -> variable(unit, expr);
      case MEMBER -> member(unit, expr);
      case KEYWORD -> of(unit, first);
      case CALL -> binder.rules(unit).calls().result(unit, expr);
      case APPLY -> apply(unit, expr);
      case INSTANCE -> of(unit, first).instance();
      case TYPE_OF -> of(unit, first).asType();
      case SELF -> binder.rules(unit).values().self(unit.decl(exprs.scope(expr)));
      case SUPER -> supertypes(unit.decl(exprs.scope(expr)));
      case DECLARED -> of(unit.decl(first));
      case BUILTIN -> builtinNamed(unit, unit.nameOf(expr));
      case CONSTANT -> new Value.Constant(unit.nameOf(expr), of(unit, first).instance());
      case IMPORT -> of(binder.imported(unit, first));
      case TUPLE -> new Value.Tuple(ofAll(unit, exprs.operands(expr)));
      case NTH -> nth(of(unit, first), exprs.second(expr), unit);
      case UNION -> Value.anyOf(ofAll(unit, exprs.operands(expr)));
      case FIRST -> of(unit, first).isKnown() ? of(unit, first) : of(unit, exprs.second(expr));
      case EXPECTED -> binder.rules(unit).values().expected(unit, first, exprs.second(expr));
      case IS -> narrowing.to(of(unit, first), of(unit, exprs.second(expr)), unit);
      case IS_NOT -> narrowing.without(of(unit, first), of(unit, exprs.second(expr)), unit);
      case NARROWED -> narrowing.ofUse(unit, expr);
      case NAMESPACE -> new Value.Namespace(unit.nameOf(expr));
      case OPERATION -> binder.rules(unit).values().operation(unit, expr);
    };
  }

  private Value variable(Unit unit, int reference) {
    Binding binding = binder.bind(unit, reference);
    if (binding.hasDecls() && !unit.exprs().isWrite(reference)) {
      Decl assigned = binder.scopes().narrowing(Site.of(unit, reference), binding.first());
      if (assigned != null && of(assigned).isKnown()) {
        return of(assigned);
      }
    }
    return of(binding);
  }

  /** A field of a union holds what it holds in any of the options. */
  private Value member(Unit unit, int reference) {
    Binding binding = binder.bind(unit, reference);
    if (binding.found().size() < 2
        || binding.value().isKnown()
        || binding.first().kind().isFunction()
        || !(of(unit, unit.exprs().first(reference)) instanceof Value.Union)) {
      return of(binding);
    }
    return Value.anyOf(binding.found().stream().map(this::of).toList());
  }

  private Binding builtinBinding(Unit unit, String name) {
    return binder.rules(unit).names().builtin(Site.hidden(name, Space.ANY, unit.root()));
  }

  private Value builtinNamed(Unit unit, String name) {
    Binding found = builtinBinding(unit, name);
    return found.hasDecls() ? of(found) : new Value.External(name, "");
  }

  private Value apply(Unit unit, int expr) {
    int operand = unit.exprs().first(expr);
    Value generic = of(unit, operand);
    List<Value> arguments = ofAll(unit, unit.exprs().operands(expr));
    arguments.replaceAll(Value::instance);
    Op op = unit.exprs().op(operand);
    Binding named =
        op.isReference()
            ? binder.bind(unit, operand)
            : op == Op.BUILTIN ? builtinBinding(unit, unit.nameOf(operand)) : Binding.ABSENT;
    if (named.hasDecls()
        && named.first().kind() == Kind.TYPE_ALIAS
        && !typeParameters(named.first()).isEmpty()) {
      return assign(Substitution.EMPTY, named.first(), arguments).apply(binder, generic);
    }
    return applied(generic, arguments);
  }

  private Substitution assign(Substitution with, Decl generic, List<Value> arguments) {
    List<Decl> parameters = typeParameters(generic);
    for (int i = 0; i < parameters.size(); i++) {
      Decl parameter = parameters.get(i);
      Value argument =
          i < arguments.size() ? arguments.get(i) : with.apply(binder, writtenType(parameter));
      with = argument.isKnown() ? with.plus(parameter, argument) : with;
    }
    return with;
  }

  private Value supertypes(Decl scope) {
    Decl type = scope.enclosingType();
    if (type != null && binder.hierarchy().inside(type) instanceof Value.Instance extended) {
      type = extended.type();
    }
    return type == null ? Value.UNKNOWN : Value.anyOf(binder.hierarchy().supertypes(type));
  }

  private Value nth(Value tuple, int index, Unit asker) {
    if (tuple instanceof Value.Union union) {
      return Value.anyOf(union.options().stream().map(each -> nth(each, index, asker)).toList());
    }
    if (tuple instanceof Value.Tuple known) {
      return index < known.items().size() ? known.items().get(index) : Value.UNKNOWN;
    }
    return binder.rules(asker).values().nth(tuple, index, asker);
  }

  private Value parameter(Decl parameter) {
    Value written = writtenType(parameter);
    if (written.isKnown()) {
      return parameter.has(Flag.VARIADIC)
          ? binder.rules(parameter.unit()).calls().gathered(written, parameter)
          : written;
    }
    Value expected = binder.calls().passedTo(parameter);
    return expected.isKnown() ? expected : of(parameter.unit(), parameter.valueExpr());
  }

  private static Value callable(Decl function) {
    return new Value.Callable(List.of(new Found(function)));
  }
}
