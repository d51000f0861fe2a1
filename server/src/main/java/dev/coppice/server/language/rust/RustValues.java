package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of Rust's constructors, patterns and partly written types. */
final class RustValues {
  private static final int MAX_DEPTH = 5;

  private RustValues() {}

  static Value result(Binder binder, Unit unit, int call) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    Decl constructor = constructorAt(binder, unit, callee);
    if (constructor != null) {
      return constructed(
          binder, unit, callee, constructor.children(Kind.FIELD), exprs.operands(call));
    }
    Value result = binder.calls().result(unit, call);
    if (result instanceof Value.External outside
        && binder.values().of(unit, callee) instanceof Value.External) {
      return outsideResult(binder, unit, call, outside);
    }
    return RustMembers.settled(binder, result, unit.decl(exprs.scope(call)));
  }

  /** The holder of the fields that a path names, with the type arguments of a matched value. */
  static Value fields(Binder binder, Unit unit, int path, Value matched, Decl asker) {
    Value named = binder.values().of(unit, path).instance();
    if (!(named instanceof Value.Instance type)) {
      return named instanceof Value.Variable ? named : Value.UNKNOWN;
    }
    Substitution with = type.with();
    for (Value step :
        RustMembers.steps(binder, RustMembers.settled(binder, matched, asker), asker)) {
      if (step instanceof Value.Instance object && object.type().equals(type.type())) {
        with = object.with();
        break;
      }
    }
    Decl constructor = constructorAt(binder, unit, path);
    return new Value.Instance(constructor == null ? type.type() : constructor, with);
  }

  /** A struct literal, given the references of its fields in turn with their values. */
  static Value literal(Binder binder, Unit unit, int path, int[] pairs) {
    List<Decl> fields = new ArrayList<>();
    int[] values = new int[pairs.length / 2];
    for (int i = 0; i < pairs.length; i += 2) {
      Binding field = pairs[i] < 0 ? Binding.ABSENT : binder.bind(unit, pairs[i]);
      if (field.hasDecls()) {
        values[fields.size()] = pairs[i + 1];
        fields.add(field.first());
      }
    }
    return constructed(binder, unit, path, fields, values);
  }

  /** One value, with what it leaves open taken from another of the same type. */
  static Value fill(Binder binder, Unit unit, int partial, int other, Decl asker) {
    Value value = binder.values().of(unit, partial).instance();
    return hasHoles(binder, value, asker, 0)
        ? merged(binder, value, binder.values().of(unit, other), asker, 0)
        : value;
  }

  private static boolean hasHoles(Binder binder, Value value, Decl asker, int depth) {
    if (!RustMembers.settled(binder, value, asker).isKnown()) {
      return true;
    }
    for (Value part : depth < MAX_DEPTH ? parts(binder, value) : List.<Value>of()) {
      if (hasHoles(binder, part, asker, depth + 1)) {
        return true;
      }
    }
    return false;
  }

  private static Value merged(Binder binder, Value value, Value other, Decl asker, int depth) {
    if (!RustMembers.settled(binder, value, asker).isKnown()) {
      return other;
    }
    boolean alike =
        value instanceof Value.Instance one
            ? other instanceof Value.Instance two && one.type().equals(two.type())
            : value instanceof Value.Tuple && other instanceof Value.Tuple;
    if (!alike || depth >= MAX_DEPTH) {
      return value;
    }
    List<Value> parts = new ArrayList<>(parts(binder, value));
    List<Value> others = parts(binder, other);
    for (int i = 0; i < Math.min(parts.size(), others.size()); i++) {
      parts.set(i, merged(binder, parts.get(i), others.get(i), asker, depth + 1));
    }
    return value instanceof Value.Tuple
        ? new Value.Tuple(parts)
        : binder.values().applied(value.asType(), parts).instance();
  }

  private static List<Value> parts(Binder binder, Value value) {
    return value instanceof Value.Tuple tuple
        ? tuple.items()
        : binder.values().typeArguments(value);
  }

  /** The struct or variant that a path names, where it names one. */
  private static @Nullable Decl constructorAt(Binder binder, Unit unit, int path) {
    int name = path >= 0 && unit.exprs().op(path) == Op.APPLY ? unit.exprs().first(path) : path;
    Binding named =
        name >= 0 && unit.exprs().op(name).isReference() ? binder.bind(unit, name) : Binding.ABSENT;
    Kind kind = named.hasDecls() ? named.first().kind() : Kind.FILE;
    return kind == Kind.ENUM_MEMBER || kind == Kind.STRUCT ? named.first() : null;
  }

  private static Value constructed(
      Binder binder, Unit unit, int path, List<Decl> fields, int[] values) {
    Value named = binder.values().of(unit, path).instance();
    if (!(named instanceof Value.Instance type)
        || binder.values().typeParameters(type.type()).isEmpty()) {
      return named;
    }
    Inference inference = new Inference(binder, unit, type.with());
    for (int i = 0; i < Math.min(fields.size(), values.length); i++) {
      inference.match(
          binder.values().writtenType(fields.get(i)), binder.values().of(unit, values[i]));
    }
    return new Value.Instance(type.type(), inference.result());
  }

  /** A function from outside may hand back what it is given, or what it is asked for. */
  private static Value outsideResult(Binder binder, Unit unit, int call, Value.External result) {
    Exprs exprs = unit.exprs();
    int callee = exprs.first(call);
    if (!result.arguments().isEmpty()) {
      return Value.UNKNOWN;
    }
    for (int argument : exprs.operands(call)) {
      Value value = binder.values().of(unit, argument);
      if (value instanceof Value.Callable || isOwn(binder, value, 0)) {
        return Value.UNKNOWN;
      }
    }
    // By convention a type's own functions make one.
    int owner = exprs.op(callee) == Op.MEMBER ? exprs.first(callee) : Exprs.NONE;
    return binder.values().of(unit, owner) instanceof Value.External type
            && !type.name().isEmpty()
            && Character.isUpperCase(type.name().charAt(0))
            && (result.name().startsWith("new") || result.name().startsWith("from"))
        ? type
        : result;
  }

  private static boolean isOwn(Binder binder, Value value, int depth) {
    if (value instanceof Value.Instance object && !object.type().isInLibrary()) {
      return true;
    }
    for (Value part : depth < MAX_DEPTH ? parts(binder, value) : List.<Value>of()) {
      if (isOwn(binder, part, depth + 1)) {
        return true;
      }
    }
    return false;
  }
}
