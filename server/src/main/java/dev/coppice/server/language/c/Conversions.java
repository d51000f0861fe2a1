package dev.coppice.server.language.c;

import static dev.coppice.server.bind.Overloads.CONVERTED;
import static dev.coppice.server.bind.Overloads.EXACT;
import static dev.coppice.server.bind.Overloads.MISFIT;
import static dev.coppice.server.bind.Overloads.POSSIBLE;
import static dev.coppice.server.bind.Overloads.SUBTYPE;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CForms;
import dev.coppice.worker.facts.Kind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ranks the implicit conversions of C++: exact, deduced, promoted, converted, user-defined. */
record Conversions(Binder binder, Unit asker) {
  private static final int DEDUCED = EXACT - 6;
  private static final int PROMOTED = 60;
  private static final int STANDARD = 40;
  private static final int MAX_DEPTH = 4;
  private static final Set<String> ARITHMETIC =
      Set.of("$bool", "$char", "$int", "$unsigned", "$long", "$float", "$double");

  /** What a pointer or an array leads to, if the value is one. */
  static @Nullable Value target(Binder binder, Value value) {
    return builtin(value).equals(CForms.POINTER)
        ? binder.values().typeArguments(value).get(0)
        : null;
  }

  int fit(Value parameter, Value argument, int depth) {
    if (parameter instanceof Value.Variable) {
      return argument.isKnown() ? DEDUCED : POSSIBLE + 1;
    }
    if (!parameter.isKnown()
        || !argument.isKnown()
        || argument instanceof Value.Variable
        || depth > MAX_DEPTH) {
      return POSSIBLE;
    }
    String wanted = builtin(parameter);
    String given = builtin(argument);
    if (wanted.equals(CForms.POINTER)) {
      return toPointer(parameter, argument, depth);
    }
    if (ARITHMETIC.contains(wanted)) {
      return toArithmetic(wanted, argument);
    }
    int fit = binder.overloads().fit(parameter, argument, asker);
    if (!(parameter instanceof Value.Instance object)) {
      return given.isEmpty() || fit > POSSIBLE ? fit : POSSIBLE;
    }
    if (fit == EXACT) {
      return ofTypeArguments(parameter, argument, depth);
    }
    if (fit > POSSIBLE) {
      return binder.values().typeArguments(parameter).isEmpty() ? fit : SUBTYPE;
    }
    return Math.max(fit, depth > 0 ? MISFIT : userDefined(object, argument));
  }

  private int ofTypeArguments(Value parameter, Value argument, int depth) {
    List<Value> wanted = binder.values().typeArguments(parameter);
    List<Value> given = binder.values().typeArguments(argument);
    int fit = EXACT;
    for (int i = 0; i < Math.min(wanted.size(), given.size()); i++) {
      int inner = fit(wanted.get(i), given.get(i), depth + 1);
      boolean open = inner >= DEDUCED || inner == POSSIBLE || inner == POSSIBLE + 1;
      fit = Math.min(fit, inner == EXACT ? EXACT : open ? DEDUCED + 2 : CONVERTED);
    }
    return fit;
  }

  private int toPointer(Value parameter, Value argument, int depth) {
    Value wanted = target(binder, parameter);
    Value given = target(binder, argument);
    if (wanted == null || given == null) {
      return switch (builtin(argument)) {
        case "$null" -> wanted instanceof Value.Variable ? MISFIT : STANDARD;
        case "$int" -> POSSIBLE / 2;
        default -> argument instanceof Value.Instance ? viaOperator(argument) : POSSIBLE;
      };
    }
    if (wanted instanceof Value.Variable) {
      return DEDUCED + 2;
    }
    if (builtin(wanted).equals("$void")) {
      return builtin(given).equals("$void") ? EXACT : STANDARD + 5;
    }
    int fit = fit(wanted, given, depth + 1);
    return fit < EXACT && ARITHMETIC.contains(builtin(wanted)) && given instanceof Value.Instance
        ? MISFIT
        : fit;
  }

  private int toArithmetic(String wanted, Value argument) {
    String given = builtin(argument);
    if (wanted.equals(given)) {
      return EXACT;
    }
    if (!(argument instanceof Value.Instance object)) {
      return POSSIBLE;
    }
    if (ARITHMETIC.contains(given) || object.type().kind() == Kind.ENUM) {
      boolean small = given.isEmpty() || given.equals("$char") || given.equals("$bool");
      boolean promoted =
          wanted.equals("$int") ? small : wanted.equals("$double") && given.equals("$float");
      return promoted ? PROMOTED : STANDARD;
    }
    return given.equals(CForms.POINTER) && wanted.equals("$bool")
        ? STANDARD
        : viaOperator(argument);
  }

  private int userDefined(Value.Instance wanted, Value argument) {
    int best = viaOperator(argument);
    for (Found constructor : binder.calls().constructors(wanted, asker)) {
      List<Decl> parameters = binder.calls().parameters(constructor);
      if (!parameters.isEmpty() && binder.overloads().takes(constructor, 1)) {
        Value first =
            constructor.with().apply(binder, binder.values().writtenType(parameters.get(0)));
        int fit = fit(first, argument, 1);
        best =
            Math.max(best, fit > CONVERTED ? CONVERTED - 10 + fit / 20 : Math.min(fit, POSSIBLE));
      }
    }
    return best;
  }

  /** A class with a conversion operator may turn into anything. */
  private int viaOperator(Value argument) {
    for (var layer : binder.hierarchy().of(argument, asker).layers()) {
      for (Decl method : layer.holder().children(Kind.METHOD)) {
        if (method.name().startsWith("operator ")) {
          return POSSIBLE;
        }
      }
    }
    return MISFIT;
  }

  private static String builtin(Value value) {
    return value instanceof Value.Instance object && object.type().name().startsWith("$")
        ? object.type().name()
        : "";
  }
}
