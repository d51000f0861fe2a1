package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.CallRules;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What Python's calls run and give. */
final class PythonCalls extends RuleSet implements CallRules {
  private final PythonRules python;
  private final Cache<Decl, Value> results;

  PythonCalls(Binder binder, PythonRules python) {
    super(binder);
    this.python = python;
    this.results = binder.cache(Value.UNKNOWN);
  }

  @Override
  public Value result(Unit unit, int call) {
    Value rows = python.models.result(unit, call);
    if (rows.isKnown()) {
      return rows;
    }
    Value callee = values.of(unit, unit.exprs().first(call));
    List<PythonArgument> arguments = PythonArgument.of(values, unit, call);
    Value special = special(callee.options().get(0), arguments);
    if (special != null) {
      return special;
    }
    if (callee.options().get(0) instanceof Value.Type) {
      return callee.map(type -> constructed(type.instance(), arguments, unit));
    }
    return callee instanceof Value.External
        ? callee
        : resultOf(calls.targets(unit, call), arguments, unit);
  }

  /** What a call that stands nowhere in the text gives. */
  Value call(Value callee, List<PythonArgument> arguments, Unit asker) {
    return callee instanceof Value.Type
        ? constructed(callee.instance(), arguments, asker)
        : resultOf(
            python.choice.choose(calls.overloadsOf(callee, asker), arguments, asker),
            arguments,
            asker);
  }

  /** An object of the type that a call expects as one of its arguments. */
  Value expected(Unit unit, int call, int index) {
    int[] written = unit.exprs().operands(call);
    List<Found> targets = calls.targets(unit, call);
    if (targets.isEmpty()) {
      return calls.expected(unit, call, index);
    }
    List<PythonArgument> arguments = PythonArgument.of(values, unit, call);
    Found target = targets.get(0);
    Decl parameter = PythonArgument.assign(arguments, calls.parameters(target)).get(index);
    if (parameter == null) {
      return Value.UNKNOWN;
    }
    // Lambdas tell nothing yet, as their parameters are what is sought.
    for (int i = 0; i < written.length; i++) {
      if (isLambda(unit, written[i])) {
        PythonArgument lambda = arguments.get(i);
        arguments.set(i, new PythonArgument(lambda.name(), lambda.form(), () -> Value.UNKNOWN));
      }
    }
    Value wanted = values.writtenType(parameter);
    boolean constructs = target.decl().kind() == Kind.CONSTRUCTOR;
    return python.inference.solved(
        constructs ? target.with().apply(binder, wanted) : wanted, target, arguments, unit);
  }

  @Override
  public Value returned(Decl function) {
    return results.get(
        function, () -> python.decorators.result(function).or(() -> undecorated(function)));
  }

  /** What a function's own code gives its caller. */
  Value undecorated(Decl function) {
    Unit unit = function.unit();
    Value value = python.held(function);
    boolean generates = function.has(PythonMark.GENERATOR);
    boolean async = function.has(PythonMark.ASYNC);
    if (generates && !values.writtenType(function).isKnown()) {
      value = values.builtin(async ? "AsyncGenerator" : "Generator", unit, value);
    }
    if (function.has(PythonMark.CONTEXT_MANAGER)) {
      Value item = python.protocols.item(value, unit);
      boolean awaits = async || PythonTyping.standardName(value).startsWith("Async");
      String name = awaits ? "_AsyncGeneratorContextManager" : "_GeneratorContextManager";
      return values
          .applied(python.names.standard("contextlib", name, unit), List.of(item))
          .instance();
    }
    return async && !generates
        ? values.builtin("Coroutine", unit, Value.UNKNOWN, Value.UNKNOWN, value)
        : value;
  }

  @Override
  public List<Found> choose(List<Found> candidates, Unit unit, int call) {
    return python.choice.choose(candidates, PythonArgument.of(values, unit, call), unit);
  }

  /**
   * The nearest class's {@code __init__}, else its {@code __new__}; those of object say nothing.
   */
  @Override
  public List<Found> constructors(Value object, Unit asker) {
    for (Hierarchy.Layer layer : hierarchy.of(object, asker).layers()) {
      for (String name : List.of("__init__", "__new__")) {
        Site site = Site.hidden(name, Space.VALUE, asker.root());
        List<Found> found =
            new ArrayList<>(members.inLayers(List.of(layer), object, true, site).found());
        found.removeIf(each -> !each.decl().kind().isFunction());
        if (!found.isEmpty() && !PythonTyping.isObject(layer.holder())) {
          return found;
        }
      }
    }
    return List.of();
  }

  /** A class may take its fields by name, through a generated or a catch-all constructor. */
  @Override
  public Binding parameterNamed(Unit unit, int call, Site site) {
    Value callee = values.of(unit, unit.exprs().first(call));
    if (PythonTyping.isStandard(callee.instance(), "partial")) {
      return parameterOf(values.of(unit, unit.exprs().operands(call)[0]), site);
    }
    Binding parameter = calls.parameterNamed(unit, call, site).or(() -> option(unit, call, site));
    if (!(callee instanceof Value.Type)
        || (parameter.hasDecls() && !parameter.first().isInLibrary())) {
      return parameter;
    }
    Binding field = members.inherited(callee.instance(), true, site);
    if (!field.hasDecls() || field.first().has(Flag.MEMBER_ONLY) || isMethod(field.first())) {
      return parameter;
    }
    // A data class's own field hides the parameter of a base's constructor.
    Hierarchy.Ancestry ancestry = hierarchy.of(callee.instance(), unit);
    boolean hides =
        !parameter.hasDecls()
            || (field.first().typeExpr() >= 0
                && ancestry.indexOf(field.first().scope())
                    < ancestry.indexOf(parameter.first().scope().scope()));
    return hides ? field : parameter;
  }

  @Override
  public List<Found> callOperators(Value object, Hierarchy.Ancestry ancestry, Unit asker) {
    Site site = Site.hidden("__call__", Space.VALUE, asker.root());
    return members.inLayers(ancestry.layers(), object, true, site).found().stream()
        .filter(each -> each.decl().kind().isFunction())
        .toList();
  }

  @Override
  public Value gathered(Value item, Decl parameter) {
    Unit unit = parameter.unit();
    return parameter.has(PythonMark.KEYWORDS)
        ? values.builtin("dict", unit, values.builtin("str", unit), item)
        : values.builtin("tuple", unit, item);
  }

  @Override
  public Value asTypeArgument(Value value, Unit asker) {
    return value.map(each -> each instanceof Value.Constant constant ? constant.object() : each);
  }

  /** The standard functions whose results no signature can state; null for any other. */
  private @Nullable Value special(Value callee, List<PythonArgument> arguments) {
    String name =
        callee instanceof Value.Callable function
            ? PythonTyping.standardName(function.overloads().get(0).decl())
            : callee instanceof Value.Type ? PythonTyping.standardName(callee.instance()) : "";
    return switch (name + "/" + arguments.size()) {
      case "type/1" -> arguments.get(0).value().get().asType();
      case "cast/2" -> arguments.get(0).value().get().instance();
      case "NewType/2" -> arguments.get(1).value().get();
      case "getattr/2", "getattr/3" -> Value.UNKNOWN;
      default -> null;
    };
  }

  private Value resultOf(List<Found> targets, List<PythonArgument> arguments, Unit asker) {
    List<Value> all = new ArrayList<>();
    for (Found target : targets) {
      Library library = target.decl().file().library();
      // A library's code is followed for want of annotations, but not into the next library's.
      boolean strays =
          library != null
              && asker.file().isLibrary()
              && target.decl().typeExpr() < 0
              && !library.equals(asker.file().library());
      Value result =
          strays
              ? PythonRules.external(target.decl())
              : python.inference.solved(returned(target.decl()), target, arguments, asker);
      if (all.stream().noneMatch(known -> values.isSameType(known, result))) {
        all.add(result);
      }
    }
    return all.size() == 1 ? all.get(0) : Value.anyOf(all);
  }

  private Value constructed(Value object, List<PythonArgument> arguments, Unit asker) {
    if (!(object instanceof Value.Instance raw)
        || !raw.with().isEmpty()
        || values.typeParameters(raw.type()).isEmpty()) {
      return object;
    }
    Value own = hierarchy.inside(raw.type());
    List<Found> chosen = python.choice.choose(constructors(own, asker), arguments, asker);
    if (chosen.isEmpty() || arguments.isEmpty()) {
      return object;
    }
    // An overload may say what it makes: __new__ by its result, and __init__ by its receiver.
    Found target = chosen.get(0);
    boolean initializes = target.decl().kind() == Kind.CONSTRUCTOR;
    Value said = initializes ? python.choice.wantedReceiver(target) : returned(target.decl());
    boolean says = said instanceof Value.Instance made && made.type().equals(raw.type());
    Found open = initializes ? target : target.with(Substitution.EMPTY);
    return python.inference.solved(says ? said : own, open, arguments, asker);
  }

  /** One of the keys of {@code **options: Unpack[SomeTypedDict]}. */
  private Binding option(Unit unit, int call, Site site) {
    for (Found target : calls.targets(unit, call)) {
      for (Decl each : calls.parameters(target)) {
        if (each.has(PythonMark.KEYWORDS)
            && python.typing.isTypedDict(values.writtenType(each), unit)) {
          return members.inherited(values.writtenType(each), true, site);
        }
      }
    }
    return Binding.ABSENT;
  }

  private Binding parameterOf(Value function, Site site) {
    List<Decl> found = new ArrayList<>();
    calls.overloadsOf(function, site.unit()).forEach(each -> found.addAll(calls.parameters(each)));
    found.removeIf(each -> each.has(Flag.VARIADIC) || !each.name().equals(site.name()));
    return found.isEmpty() ? Binding.ABSENT : Binding.of(found.get(0));
  }

  private boolean isMethod(Decl member) {
    return member.kind().isFunction() && values.of(member) instanceof Value.Callable;
  }

  private static boolean isLambda(Unit unit, int argument) {
    Exprs exprs = unit.exprs();
    return exprs.is(exprs.is(argument, Op.KEYWORD) ? exprs.first(argument) : argument, Op.DECLARED);
  }
}
