package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.List;
import java.util.Objects;

/** Lays a method reference over the method of the functional interface that it implements. */
final class MethodReferences extends RuleSet {
  private final TargetTypes targets;

  MethodReferences(Binder binder, TargetTypes targets) {
    super(binder);
    this.targets = targets;
  }

  /** Of the overloads that a method reference names, the one that its place asks for. */
  Binding narrow(Binding all, Site site) {
    Unit unit = site.unit();
    List<Found> best = overloads.withoutOverridden(all.found());
    Found wanted =
        best.size() == 1
            ? null
            : calls.signature(targets.of(unit, site.reference(), new Value.Callable(best)), unit);
    if (wanted != null) {
      List<Value> arguments = calls.parameterTypes(wanted);
      best = Overloads.cheapest(best, each -> -fit(each, arguments, unit));
      if (arguments.stream().allMatch(Value::isKnown)) {
        best = List.of(overloads.mostSpecific(best, unit));
      }
    }
    return best.size() == 1 || !all.isExact()
        ? all.narrowedTo(best)
        : new Binding(Binding.State.AMBIGUOUS, best, all.value(), all.origin());
  }

  /** Whether a method can be given so many arguments, the first of which may be its receiver. */
  boolean takes(Found method, int count) {
    return overloads.takes(method, needsReceiver(method) ? count - 1 : count);
  }

  /** A method, with what the arguments that it is given say of its type parameters. */
  Found given(Found method, List<Value> arguments, Unit asker) {
    Substitution with = method.with();
    if (needsReceiver(method) && !arguments.isEmpty()) {
      Decl owner = method.decl().scope();
      Hierarchy.Layer layer = hierarchy.of(arguments.get(0), asker).layerOf(owner);
      with = layer == null ? with : layer.with().plus(owner, arguments.get(0));
      arguments = arguments.subList(1, arguments.size());
    }
    Inference inference = new Inference(binder, asker, with);
    List<Decl> parameters = calls.parameters(method);
    for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
      inference.match(values.writtenType(parameters.get(i)), arguments.get(i));
    }
    return method.with(inference.result());
  }

  /** The types of a lambda's parameters where it writes them, or of a method without overloads. */
  List<Value> writtenParameters(Value.Callable function) {
    Found method = function.overloads().get(0);
    List<Value> types = calls.parameterTypes(method);
    if (needsReceiver(method)) {
      types.add(
          0, Objects.requireNonNullElse(method.with().get(method.decl().scope()), Value.UNKNOWN));
    }
    types.replaceAll(type -> type instanceof Value.Instance ? type : Value.UNKNOWN);
    boolean overloaded =
        function.overloads().stream()
            .anyMatch(
                each ->
                    calls.parameters(each).size() != calls.parameters(method).size()
                        || (!each.equals(method)
                            && each.decl().scope().equals(method.decl().scope())));
    return overloaded ? List.of() : types;
  }

  private int fit(Found method, List<Value> arguments, Unit asker) {
    if (!method.decl().kind().isFunction() || !takes(method, arguments.size())) {
      return Overloads.MISFIT;
    }
    List<Value> parameters = calls.parameterTypes(method);
    int first = needsReceiver(method) ? 1 : 0;
    int total = first * Overloads.EXACT;
    for (int i = first; i < arguments.size(); i++) {
      Value parameter = parameters.get(Math.min(i - first, parameters.size() - 1));
      total += binder.rules(asker).calls().fit(parameter, arguments.get(i), asker);
    }
    return total;
  }

  /** Whether it is an instance method that is named through its type. */
  private static boolean needsReceiver(Found method) {
    return !method.bound()
        && method.decl().kind() == Kind.METHOD
        && !method.decl().has(Flag.STATIC);
  }
}
