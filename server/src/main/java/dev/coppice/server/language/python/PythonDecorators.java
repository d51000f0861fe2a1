package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import java.util.List;
import java.util.Set;

/**
 * What decorators make of a function. Its name still gives the function, so that calls keep its
 * parameters; what wraps it adds members, and may change the result. A decorator without
 * annotations is taken to change nothing.
 */
final class PythonDecorators extends RuleSet {
  /** The libraries' descriptors that work like {@code property}, where those are not installed. */
  private static final Set<String> PROPERTIES =
      Set.of("property", "cached_property", "classproperty", "hybrid_property", "reify");

  private final PythonRules python;
  private final Cache<Decl, Value> wrappers;

  PythonDecorators(Binder binder, PythonRules python) {
    super(binder);
    this.python = python;
    this.wrappers = binder.cache(Value.UNKNOWN);
  }

  /** The object that stands in a function's place; unknown if that is the function itself. */
  Value wrapper(Decl function) {
    List<Decl> decorators = decoratorsOf(function);
    return decorators.isEmpty()
        ? Value.UNKNOWN
        : wrappers.get(function, () -> wrap(function, decorators));
  }

  Value wrapper(Value.Callable function) {
    Found last = function.overloads().get(function.overloads().size() - 1);
    return last.with().apply(binder, wrapper(last.decl()));
  }

  /** What a call of a function's wrapper gives, if that tells. */
  Value result(Decl function) {
    Found signature = calls.signature(wrapper(function), function.unit());
    Value result =
        signature == null || signature.decl().typeExpr() < 0
            ? Value.UNKNOWN
            : calls.returned(signature);
    return result instanceof Value.Variable || result instanceof Value.External
        ? Value.UNKNOWN
        : result;
  }

  /** Whether a decorator makes a method a property: an object that is read and cannot be called. */
  boolean makeProperty(Decl method) {
    for (Decl block : decoratorsOf(method)) {
      Value decorator = values.of(block.unit(), block.valueExpr());
      Value made =
          decorator instanceof Value.Callable
              ? calls.returnedBy(decorator)
              : decorator instanceof Value.Instance ? Value.UNKNOWN : decorator.instance();
      if (made.isKnown() && isProperty(made, method.unit())) {
        return true;
      }
    }
    return false;
  }

  private Value wrap(Decl function, List<Decl> decorators) {
    Unit unit = function.unit();
    Value plain = values.builtin("Callable", unit, python.functions.undecorated(function));
    Value wrapped = plain;
    for (int i = decorators.size() - 1; i >= 0; i--) {
      Value decorator = values.of(unit, decorators.get(i).valueExpr());
      Found signature = calls.signature(decorator, unit);
      if (decorator instanceof Value.Type
          || (signature != null && signature.decl().typeExpr() >= 0)) {
        Value made = python.functions.call(decorator, List.of(PythonArgument.of(wrapped)), unit);
        wrapped = made.options().get(0) instanceof Value.Instance object ? object : wrapped;
      }
    }
    return wrapped == plain ? Value.UNKNOWN : wrapped;
  }

  private boolean isProperty(Value object, Unit asker) {
    return hierarchy.of(object, asker).others().stream()
            .anyMatch(
                base ->
                    base instanceof Value.External outside && PROPERTIES.contains(outside.name()))
        || (python.attributes.declared(object, "__get__", asker) != null
            && python.attributes.declared(object, "__call__", asker) == null);
  }

  private static List<Decl> decoratorsOf(Decl function) {
    List<Decl> blocks = function.children(Kind.BLOCK);
    return blocks.isEmpty()
        ? blocks
        : blocks.stream().filter(block -> block.has(PythonMark.DECORATOR)).toList();
  }
}
