package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.List;
import java.util.function.Supplier;

/** What Python's syntax does through special methods: loops, subscripts, with and await. */
final class PythonProtocols extends RuleSet {
  private final PythonRules python;

  PythonProtocols(Binder binder, PythonRules python) {
    super(binder);
    this.python = python;
  }

  /** What a loop gives, be it plain or async. */
  Value item(Value iterable, Unit asker) {
    if (iterable instanceof Value.Tuple tuple) {
      return Value.anyOf(tuple.items());
    }
    if (iterable instanceof Value.Type) {
      return isEnum(iterable.instance()) ? iterable.instance() : Value.UNKNOWN;
    }
    return next(invoke(iterable, "__iter__", asker), asker)
        .or(() -> next(invoke(iterable, "__aiter__", asker), asker))
        .or(() -> indexed(iterable, asker));
  }

  /** An item that is unpacked, or taken by a literal index. */
  Value nth(Value whole, int index, Unit asker) {
    for (Hierarchy.Layer layer : hierarchy.of(whole, asker).layers()) {
      for (Value base : hierarchy.writtenSupertypes(layer.holder())) {
        List<Value> items = null;
        if (PythonTyping.isStandard(base, "NamedTuple")) {
          items = layer.holder().children(Kind.FIELD).stream().map(values::of).toList();
        } else if (layer.with().apply(binder, base) instanceof Value.Tuple tuple) {
          return index < tuple.items().size() ? tuple.items().get(index) : Value.UNKNOWN;
        }
        if (items != null) {
          return index < items.size()
              ? layer.with().apply(binder, items.get(index))
              : Value.UNKNOWN;
        }
      }
    }
    return indexed(whole, asker).or(() -> item(whole, asker));
  }

  Value subscript(Value receiver, Unit asker, int indexes) {
    if (receiver instanceof Value.Tuple
        || (receiver instanceof Value.Type && isEnum(receiver.instance()))) {
      return item(receiver, asker);
    }
    int[] written = asker.exprs().operands(indexes);
    if (receiver instanceof Value.Type || receiver instanceof Value.External) {
      // A library's name may be a class or an object, and only what is in the brackets tells which.
      List<Value> types = values.ofAll(asker, written);
      if (receiver instanceof Value.Type
          || types.stream()
              .anyMatch(type -> type instanceof Value.Type || type instanceof Value.Union)) {
        return python.typing.applied(receiver, types);
      }
    }
    int index = written.length == 1 ? written[0] : indexes;
    if (asker.exprs().is(index, Op.CONSTANT) && python.typing.isTypedDict(receiver, asker)) {
      return members.valueOf(receiver, asker.nameOf(index), asker.root());
    }
    // A slice is written as one, so an index of unknown type is none.
    Supplier<Value> key = () -> values.of(asker, index).or(() -> indexOf(receiver, asker));
    return invoke(
        receiver, "__getitem__", asker, new PythonArgument("", PythonArgument.Form.PLAIN, key));
  }

  Value entered(Value manager, Unit asker) {
    return invoke(manager, "__enter__", asker);
  }

  Value enteredAsync(Value manager, Unit asker) {
    return invoke(manager, "__aenter__", asker).map(each -> awaited(each, asker));
  }

  Value awaited(Value awaitable, Unit asker) {
    List<Value> arguments =
        values.typeArguments(
            PythonTyping.isStandard(awaitable, "Coroutine")
                ? awaitable
                : invoke(awaitable, "__await__", asker));
    return arguments.size() == 3 ? arguments.get(2) : awaitable;
  }

  /** What reading an attribute that holds a value gives, through an object or else its class. */
  Value read(Value held, Value owner, boolean throughObject, Unit asker) {
    PythonArgument object = throughObject ? PythonArgument.of(owner) : PythonArgument.NONE;
    return held instanceof Value.Instance
        ? invoke(held, "__get__", asker, object, PythonArgument.of(owner.asType()))
        : Value.UNKNOWN;
  }

  /** What a special method returns. */
  Value invoke(Value receiver, String method, Unit asker, PythonArgument... arguments) {
    Value row = DjangoModels.rowOf(receiver);
    if (row.isKnown() && (method.equals("__iter__") || method.equals("__getitem__"))) {
      return method.equals("__iter__") ? values.builtin("Iterator", asker, row) : row;
    }
    if (receiver instanceof Value.External outside) {
      // Its type arguments say that it holds the workspace's objects, but not which is which.
      return outside.arguments().isEmpty()
          ? new Value.External("", outside.origin())
          : Value.UNKNOWN;
    }
    Value callee = python.attributes.declared(receiver, method, asker);
    return callee == null
        ? Value.UNKNOWN
        : python.functions.call(callee, List.of(arguments), asker);
  }

  static boolean isEnum(Value object) {
    return (object instanceof Value.Instance instance && instance.type().kind() == Kind.ENUM)
        || (object instanceof Value.Variable self && self.of().kind() == Kind.ENUM);
  }

  /** Code often says that it returns an iterable where it returns an iterator. */
  private Value next(Value iterator, Unit asker) {
    return invoke(iterator, "__next__", asker)
        .or(() -> awaited(invoke(iterator, "__anext__", asker), asker))
        .or(
            () ->
                PythonTyping.standardName(iterator).endsWith("Iterable")
                    ? values.typeArguments(iterator).get(0)
                    : Value.UNKNOWN);
  }

  private Value indexed(Value receiver, Unit asker) {
    return invoke(receiver, "__getitem__", asker, PythonArgument.of(values.builtin("int", asker)));
  }

  private Value indexOf(Value receiver, Unit asker) {
    boolean isSequence =
        hierarchy.of(receiver, asker).layers().stream()
            .anyMatch(layer -> PythonTyping.standardName(layer.holder()).equals("Sequence"));
    return isSequence ? values.builtin("int", asker) : Value.UNKNOWN;
  }
}
