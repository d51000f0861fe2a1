package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import java.util.List;
import java.util.Set;

/** What Python's syntax does through special methods: loops, subscripts, with and await. */
final class PythonProtocols extends RuleSet {
  /** The libraries' descriptors that work like {@code property}, as their code is not read. */
  private static final Set<String> PROPERTIES =
      Set.of("property", "cached_property", "classproperty", "hybrid_property", "reify");

  private final PythonTyping typing;

  PythonProtocols(Binder binder, PythonTyping typing) {
    super(binder);
    this.typing = typing;
  }

  /** What a loop gives, be it plain or async. */
  Value item(Value iterable, Unit asker) {
    if (iterable instanceof Value.Tuple tuple) {
      return Value.anyOf(tuple.items());
    }
    if (iterable instanceof Value.Type) {
      return isEnum(iterable.instance()) ? iterable.instance() : Value.UNKNOWN;
    }
    return invoke(invoke(iterable, "__iter__", asker), "__next__", asker)
        .or(() -> awaited(invoke(invoke(iterable, "__aiter__", asker), "__anext__", asker), asker))
        .or(() -> invoke(iterable, "__getitem__", asker));
  }

  /** The iterable that a class is by its own annotated methods, without naming it as a base. */
  Value asIterable(Decl type) {
    Value item = writtenResult(type, "__next__");
    if (!item.isKnown()
        && writtenResult(type, "__iter__") instanceof Value.Instance iterator
        && iterator.type().isInLibrary()) {
      item = item(iterator, type.unit());
    }
    return item.isKnown() ? values.builtin("Iterable", type.unit(), item) : item;
  }

  /** An item that is unpacked, or taken by a literal index. */
  Value nth(Value whole, int index, Unit asker) {
    for (Hierarchy.Layer layer : hierarchy.of(whole, asker).layers()) {
      if (hierarchy.supertypes(layer.holder()).stream()
          .anyMatch(base -> PythonTyping.isStub(base, "NamedTuple"))) {
        List<Decl> fields = layer.holder().children(Kind.FIELD);
        return index < fields.size()
            ? layer.with().apply(binder, values.of(fields.get(index)))
            : Value.UNKNOWN;
      }
    }
    return invoke(whole, "__getitem__", asker).or(() -> item(whole, asker));
  }

  Value subscript(Value receiver, Unit asker, int indexes) {
    if (receiver instanceof Value.Tuple
        || (receiver instanceof Value.Type && isEnum(receiver.instance()))) {
      return item(receiver, asker);
    }
    if (receiver instanceof Value.Type || receiver instanceof Value.External) {
      // A library's name may be a class or an object, and only what is in the brackets tells which.
      List<Value> types = values.ofAll(asker, asker.exprs().operands(indexes));
      if (receiver instanceof Value.Type
          || types.stream()
              .anyMatch(type -> type instanceof Value.Type || type instanceof Value.Union)) {
        return typing.applied(receiver, types);
      }
    }
    return invoke(receiver, "__getitem__", asker);
  }

  Value entered(Value manager, Unit asker) {
    return invoke(manager, "__enter__", asker)
        .or(() -> awaited(invoke(manager, "__aenter__", asker), asker));
  }

  Value awaited(Value awaitable, Unit asker) {
    for (Hierarchy.Layer layer : hierarchy.of(awaitable, asker).layers()) {
      Value base = new Value.Instance(layer.holder(), layer.with());
      if (PythonTyping.isStub(base, "Awaitable")) {
        return values.typeArguments(base).get(0);
      }
    }
    return awaitable;
  }

  /** Whether a decorator makes a method a property: an object that is read and cannot be called. */
  boolean isDecoratedAsProperty(Decl method) {
    for (Decl block : method.children(Kind.BLOCK)) {
      Value decorator = block.has(PythonMark.DECORATOR) ? values.of(block) : Value.UNKNOWN;
      Value made =
          decorator instanceof Value.Callable ? calls.returnedBy(decorator) : decorator.instance();
      if (made.isKnown() && isProperty(made, method)) {
        return true;
      }
    }
    return false;
  }

  /** What a special method returns, whatever its arguments. */
  Value invoke(Value receiver, String method, Unit asker) {
    if (receiver instanceof Value.External outside) {
      // Its type arguments say that it holds the workspace's objects, but not which is which.
      return outside.arguments().isEmpty()
          ? new Value.External("", outside.origin())
          : Value.UNKNOWN;
    }
    return calls.returnedBy(members.valueOf(receiver, method, asker.root()));
  }

  private boolean isProperty(Value object, Decl asker) {
    return hierarchy.of(object, asker.unit()).others().stream()
            .anyMatch(
                base ->
                    base instanceof Value.External outside && PROPERTIES.contains(outside.name()))
        || (members.valueOf(object, "__get__", asker) instanceof Value.Callable
            && !(members.valueOf(object, "__call__", asker) instanceof Value.Callable));
  }

  private Value writtenResult(Decl type, String method) {
    List<Decl> declared = type.declared(method);
    return declared.isEmpty() ? Value.UNKNOWN : values.writtenType(declared.get(0));
  }

  private static boolean isEnum(Value object) {
    return (object instanceof Value.Instance instance && instance.type().kind() == Kind.ENUM)
        || (object instanceof Value.Variable self && self.of().kind() == Kind.ENUM);
  }
}
