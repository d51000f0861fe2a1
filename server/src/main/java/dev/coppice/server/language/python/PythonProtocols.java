package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import java.util.List;

/** What Python's syntax does through special methods: loops, subscripts, with and await. */
final class PythonProtocols {
  private final Binder binder;
  private final Unit asker;

  PythonProtocols(Binder binder, Unit asker) {
    this.binder = binder;
    this.asker = asker;
  }

  /** What a loop gives, be it plain or async. */
  Value item(Value iterable) {
    if (iterable instanceof Value.Tuple tuple) {
      return Value.anyOf(tuple.items());
    }
    if (iterable instanceof Value.Type type) {
      return isEnum(type.instance()) ? type.instance() : Value.UNKNOWN;
    }
    Value iterator = invoke(iterable, "__iter__");
    Value item = iterator instanceof Value.External ? Value.UNKNOWN : invoke(iterator, "__next__");
    if (!item.isKnown()) {
      item = awaited(invoke(invoke(iterable, "__aiter__"), "__anext__"));
    }
    return item.isKnown() ? fromOutside(item) : invoke(iterable, "__getitem__");
  }

  /** The iterable that a class is by its own annotated methods, without naming it as a base. */
  Value asIterable(Decl type) {
    Value item = writtenResult(type, "__next__");
    if (!item.isKnown()) {
      Value iterator = writtenResult(type, "__iter__");
      item = PythonTyping.libraryName(iterator).isEmpty() ? Value.UNKNOWN : item(iterator);
    }
    return item.isKnown() ? binder.values().builtin("Iterable", asker, item) : item;
  }

  /** An item that is unpacked, or taken by a literal index. */
  Value nth(Value whole, int index) {
    for (Hierarchy.Layer layer : binder.hierarchy().of(whole, asker).layers()) {
      List<Value> supertypes = binder.hierarchy().supertypes(layer.holder());
      if (!supertypes.isEmpty()
          && PythonTyping.libraryName(supertypes.get(0)).equals("NamedTuple")) {
        List<Decl> fields = layer.holder().children(Kind.FIELD);
        return index < fields.size()
            ? layer.with().apply(binder, binder.values().of(fields.get(index)))
            : Value.UNKNOWN;
      }
    }
    Value indexed = invoke(whole, "__getitem__");
    return indexed.isKnown() ? fromOutside(indexed) : item(whole);
  }

  Value subscript(Value receiver, int indexes) {
    if (receiver instanceof Value.Tuple) {
      return item(receiver);
    }
    if (receiver instanceof Value.Type && isEnum(receiver.instance())) {
      return receiver.instance();
    }
    if (receiver instanceof Value.Type || receiver instanceof Value.External) {
      List<Value> types = binder.values().ofAll(asker, asker.exprs().operands(indexes));
      boolean isItem =
          receiver instanceof Value.External
              && types.stream()
                  .noneMatch(type -> type instanceof Value.Type || type instanceof Value.Union);
      return isItem
          ? fromOutside(receiver)
          : new PythonTyping(binder, asker).applied(receiver, types);
    }
    return fromOutside(invoke(receiver, "__getitem__"));
  }

  Value entered(Value manager) {
    Value entered = invoke(manager, "__enter__");
    return entered.isKnown() ? entered : awaited(invoke(manager, "__aenter__"));
  }

  Value awaited(Value awaitable) {
    for (Hierarchy.Layer layer : binder.hierarchy().of(awaitable, asker).layers()) {
      if (layer.holder().isInLibrary() && layer.holder().name().equals("Awaitable")) {
        return binder
            .values()
            .typeArguments(new Value.Instance(layer.holder(), layer.with()))
            .get(0);
      }
    }
    return awaitable;
  }

  /** What a method returns, whatever its arguments. */
  Value invoke(Value receiver, String method) {
    Value member = binder.members().valueOf(receiver, method, asker.root());
    if (member instanceof Value.Callable callable) {
      return binder.calls().returned(callable.overloads().get(0));
    }
    return receiver instanceof Value.External ? member : Value.UNKNOWN;
  }

  private Value writtenResult(Decl type, String method) {
    List<Decl> declared = type.declared(method);
    return declared.isEmpty() ? Value.UNKNOWN : binder.values().writtenType(declared.get(0));
  }

  /** An outside container may well hold the workspace's objects. */
  private static Value fromOutside(Value item) {
    return item instanceof Value.External outside && outside.name().startsWith("__")
        ? Value.UNKNOWN
        : item;
  }

  private static boolean isEnum(Value object) {
    return (object instanceof Value.Instance instance && instance.type().kind() == Kind.ENUM)
        || (object instanceof Value.Variable self && self.of().kind() == Kind.ENUM);
  }
}
