package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.python.PythonArgument.Form;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses among {@code @overload}s as a type checker does: the first that fits wins. */
final class PythonOverloads extends RuleSet {
  /** From worst to best. */
  private enum Fit {
    NO,
    MAYBE,
    YES;

    static Fit of(boolean fits) {
      return fits ? YES : NO;
    }

    Fit and(Fit other) {
      return compareTo(other) < 0 ? this : other;
    }

    Fit or(Fit other) {
      return compareTo(other) > 0 ? this : other;
    }
  }

  private final PythonRules python;

  /** The type variables whose bounds are being tried. A bound may name its own variable. */
  private final Set<Decl> open = new HashSet<>();

  PythonOverloads(Binder binder, PythonRules python) {
    super(binder);
    this.python = python;
  }

  /**
   * Of each function's overloads, the first that surely fits, after those that may. Functions that
   * are not overloaded all stay.
   */
  List<Found> choose(List<Found> candidates, List<PythonArgument> arguments, Unit asker) {
    Map<Decl, List<Found>> byScope = new LinkedHashMap<>();
    for (Found each : candidates) {
      byScope.computeIfAbsent(each.decl().scope(), unused -> new ArrayList<>()).add(each);
    }
    List<Found> chosen = new ArrayList<>();
    for (List<Found> namesakes : byScope.values()) {
      Preference.keep(namesakes, each -> each.decl().has(Flag.BODILESS));
      if (namesakes.get(0).decl().has(Flag.BODILESS)) {
        Preference.keep(namesakes, each -> takes(each, arguments));
        chosen.addAll(namesakes.size() == 1 ? namesakes : fitting(namesakes, arguments, asker));
      } else {
        chosen.addAll(namesakes);
      }
    }
    return chosen;
  }

  /** What a bound method's first parameter is given. */
  static Value receiverOf(Found method) {
    Value object = method.bound() ? method.with().get(method.decl().scope()) : null;
    return object == null
        ? Value.UNKNOWN
        : method.decl().has(Flag.STATIC) ? object.asType() : object;
  }

  /** An object of the type that is written for a method's first parameter, as it rarely is. */
  Value wantedReceiver(Found method) {
    List<Decl> parameters = method.decl().children(Kind.PARAMETER);
    return parameters.isEmpty() || !parameters.get(0).has(Flag.RECEIVER)
        ? Value.UNKNOWN
        : values.writtenType(parameters.get(0));
  }

  private List<Found> fitting(List<Found> overloads, List<PythonArgument> arguments, Unit asker) {
    List<Found> found = new ArrayList<>();
    for (Found each : overloads) {
      Fit fit = fit(each, arguments, asker);
      if (fit != Fit.NO) {
        found.add(each);
      }
      if (fit == Fit.YES) {
        break;
      }
    }
    return found.isEmpty() ? overloads : found;
  }

  /** Whether each argument has a parameter, and each required parameter an argument. */
  private boolean takes(Found function, List<PythonArgument> arguments) {
    List<Decl> parameters = calls.parameters(function);
    List<@Nullable Decl> takers = PythonArgument.assign(arguments, parameters);
    boolean spreads = false;
    for (int i = 0; i < arguments.size(); i++) {
      spreads |= arguments.get(i).isSpread();
      if (takers.get(i) == null && !arguments.get(i).isSpread()) {
        return false;
      }
    }
    boolean byName = arguments.stream().anyMatch(each -> each.form() == Form.SPREAD_NAMED);
    for (Decl each : parameters) {
      boolean filled = each.has(PythonMark.NAMED_ONLY) ? byName : spreads;
      if (!filled && !each.has(Flag.OPTIONAL | Flag.VARIADIC) && !takers.contains(each)) {
        return false;
      }
    }
    return true;
  }

  private Fit fit(Found function, List<PythonArgument> arguments, Unit asker) {
    List<@Nullable Decl> takers = PythonArgument.assign(arguments, calls.parameters(function));
    Fit fit =
        function.decl().kind() == Kind.CONSTRUCTOR
            ? Fit.YES
            : fit(wantedReceiver(function), receiverOf(function), asker);
    for (int i = 0; fit != Fit.NO && i < arguments.size(); i++) {
      Decl parameter = takers.get(i);
      PythonArgument argument = arguments.get(i);
      if (parameter == null) {
        continue;
      }
      if (parameter.has(PythonMark.ONLY_NONE)) {
        fit = fit.and(Fit.of(argument.form() == Form.NONE));
      } else {
        Value wanted = calls.typeOf(function, parameter);
        fit = fit.and(wanted.isKnown() ? fit(wanted, argument.value().get(), asker) : Fit.YES);
        fit = argument.isSpread() ? fit.and(Fit.MAYBE) : fit;
      }
    }
    return fit;
  }

  private Fit fit(Value wanted, Value given, Unit asker) {
    if (!wanted.isKnown() || PythonTyping.isStandard(wanted, "object")) {
      return Fit.YES;
    }
    return binder.budget().nested(Fit.MAYBE, () -> fitKnown(wanted, given, asker));
  }

  private Fit fitKnown(Value wanted, Value given, Unit asker) {
    if (wanted instanceof Value.Variable variable) {
      return fitBounds(variable.of(), given, asker);
    }
    if (given instanceof Value.Union) {
      // What tests and assignments rule out may not be known, so one option is enough to go on.
      Set<Fit> fits = EnumSet.noneOf(Fit.class);
      given.options().forEach(option -> fits.add(fit(wanted, option, asker)));
      return fits.size() == 1 ? fits.iterator().next() : Fit.MAYBE;
    }
    if (wanted instanceof Value.Union) {
      return fitAny(wanted.options(), given, asker);
    }
    if (wanted instanceof Value.Constant constant && given instanceof Value.Constant other) {
      return Fit.of(constant.text().equals(other.text()));
    }
    if (!given.isKnown() || given instanceof Value.External || wanted instanceof Value.External) {
      return Fit.MAYBE;
    }
    if (wanted instanceof Value.Type) {
      return given instanceof Value.Type
          ? fit(wanted.instance(), given.instance(), asker)
          : PythonTyping.isStandard(given, "type") ? Fit.MAYBE : unlessHidden(given, asker);
    }
    if (wanted instanceof Value.Tuple tuple) {
      return given instanceof Value.Tuple other
          ? fitAll(tuple.items(), other.items(), asker)
          : PythonTyping.isStandard(given, "tuple") ? Fit.MAYBE : unlessHidden(given, asker);
    }
    return wanted instanceof Value.Instance object
        ? fitObject(object, given, asker)
        : unlessHidden(given, asker);
  }

  private Fit fitObject(Value.Instance wanted, Value given, Unit asker) {
    if (PythonTyping.isStandard(wanted, "Callable")) {
      return fitFunction(wanted, given, asker);
    }
    Value object = python.inference.seenAs(wanted, given, asker);
    Hierarchy.Layer layer = hierarchy.of(object, asker).layerOf(wanted.type());
    if (layer != null) {
      Value seen = new Value.Instance(layer.holder(), layer.with());
      return fitAll(values.typeArguments(wanted), values.typeArguments(seen), asker);
    }
    Value plain = given instanceof Value.Constant constant ? constant.object() : given;
    return (PythonTyping.isStandard(wanted, "float") && PythonTyping.isStandard(plain, "int"))
            || (PythonTyping.isStandard(wanted, "type") && given instanceof Value.Type)
        ? Fit.YES
        : unlessHidden(given, asker);
  }

  /** A lambda's result is not looked at, since its parameters depend on the choice. */
  private Fit fitFunction(Value wanted, Value given, Unit asker) {
    Value result = values.typeArguments(wanted).get(0);
    if (given instanceof Value.Type) {
      return fit(result, given.instance(), asker);
    }
    Found signature = calls.signature(given, asker);
    if (signature == null) {
      return unlessHidden(given, asker);
    }
    return signature.decl().name().isEmpty() || result instanceof Value.Variable
        ? Fit.YES
        : fit(result, calls.returned(signature), asker);
  }

  private Fit fitBounds(Decl variable, Value given, Unit asker) {
    if (variable.kind() != Kind.TYPE_PARAMETER) {
      return fit(new Value.Instance(variable, Substitution.EMPTY), given, asker);
    }
    List<Value> bounds = hierarchy.supertypes(variable);
    if (bounds.isEmpty() || !open.add(variable)) {
      return Fit.YES;
    }
    Fit fit = fitAny(bounds, given, asker);
    open.remove(variable);
    return fit;
  }

  private Fit fitAny(List<Value> wanted, Value given, Unit asker) {
    Fit best = Fit.NO;
    for (int i = 0; best != Fit.YES && i < wanted.size(); i++) {
      best = best.or(fit(wanted.get(i), given, asker));
    }
    return best;
  }

  private Fit fitAll(List<Value> wanted, List<Value> given, Unit asker) {
    Fit fit = Fit.YES;
    for (int i = 0; fit != Fit.NO && i < Math.min(wanted.size(), given.size()); i++) {
      fit = fit.and(fit(wanted.get(i), given.get(i), asker));
    }
    return fit;
  }

  /** No fit, unless the value's type or one of its bases is not known. */
  private Fit unlessHidden(Value given, Unit asker) {
    Hierarchy.Ancestry ancestry = hierarchy.of(given, asker);
    boolean hidden =
        (given instanceof Value.Variable && ancestry.layers().isEmpty())
            || ancestry.others().contains(Value.UNKNOWN)
            || ancestry.external().isKnown();
    return hidden ? Fit.MAYBE : Fit.NO;
  }
}
