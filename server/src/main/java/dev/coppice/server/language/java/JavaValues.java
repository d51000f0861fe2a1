package dev.coppice.server.language.java;

import static dev.coppice.server.language.java.JvmTypes.BOXES;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Primitives;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.ValueRules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.JvmFacts.JavaOperation;
import dev.coppice.worker.facts.Kind;
import java.util.List;

/** What Java's operators give: promoted numbers, and the common type of two alternatives. */
final class JavaValues extends RuleSet implements ValueRules {
  private static final List<String> WIDEST_FIRST =
      List.of("String", "$double", "$float", "$long", "$boolean");

  JavaValues(Binder binder) {
    super(binder);
  }

  @Override
  public Value operation(Unit unit, int expr) {
    List<Value> operands = values.ofAll(unit, unit.exprs().operands(expr));
    return switch (unit.exprs().operation(expr, JavaOperation.class)) {
      case ARITHMETIC -> promoted(operands, unit);
      case EITHER ->
          operands.stream()
              .map(Value::instance)
              .reduce((one, other) -> common(one, other, unit))
              .orElse(Value.UNKNOWN);
      case CONVERSION -> operands.get(1).instance();
    };
  }

  /** A record's component, as a pattern takes it. A record has no other fields of an object. */
  @Override
  public Value nth(Value whole, int index, Unit asker) {
    if (!(whole instanceof Value.Instance object)) {
      return whole instanceof Value.External ? whole : Value.UNKNOWN;
    }
    List<Decl> components =
        object.type().children(Kind.FIELD).stream().filter(each -> !each.has(Flag.STATIC)).toList();
    if (index >= components.size()) {
      return Value.UNKNOWN;
    }
    Value part = members.valueOf(whole, components.get(index).name(), asker.root());
    return part instanceof Value.Callable ? calls.returnedBy(part) : part;
  }

  private Value promoted(List<Value> operands, Unit asker) {
    List<String> names = operands.stream().map(JavaValues::unboxedName).toList();
    return names.contains("String") || BOXES.keySet().containsAll(names)
        ? values.builtin(Primitives.promoted(WIDEST_FIRST, names, "$int"), asker)
        : Value.UNKNOWN;
  }

  /**
   * The nearest supertype that two objects share; the first one's type where that cannot be told.
   */
  private Value common(Value one, Value other, Unit asker) {
    if (!one.isKnown() || JvmTypes.nameOf(one).equals(JvmFacts.NULL)) {
      return binder.rules(asker).calls().asTypeArgument(other, asker);
    }
    if (!(one instanceof Value.Instance && other instanceof Value.Instance)
        || JvmTypes.nameOf(other).equals(JvmFacts.NULL)
        || (BOXES.containsKey(unboxedName(one)) && unboxedName(one).equals(unboxedName(other)))) {
      return one;
    }
    Hierarchy.Ancestry ones = hierarchy.of(one, asker);
    Hierarchy.Ancestry others = hierarchy.of(other, asker);
    // What an unread library declares may lie nearer than all that is seen.
    boolean whole = ones.others().isEmpty() && others.others().isEmpty();
    for (Hierarchy.Layer layer : whole ? ones.layers() : List.<Hierarchy.Layer>of()) {
      if (others.indexOf(layer.holder()) >= 0) {
        return new Value.Instance(layer.holder(), layer.with());
      }
    }
    return one;
  }

  private static String unboxedName(Value value) {
    String name = JvmTypes.nameOf(value);
    return BOXES.inverse().getOrDefault(name, name);
  }
}
