package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What declarations and expressions are. {@link Values} has the steps. */
public interface ValueRules extends Hooks {
  /** What a declaration's name gives. */
  default Value valueOf(Decl decl) {
    return binder().values().byKind(decl);
  }

  /** What {@code this} is in a scope. */
  default Value self(Decl scope) {
    Decl type = scope.enclosingType();
    return type == null ? Value.UNKNOWN : new Value.Variable(type);
  }

  default List<Decl> typeParameters(Decl generic) {
    return generic.children(Kind.TYPE_PARAMETER);
  }

  /** Whether an object passes a test for the type of another. Neither is a union. */
  default boolean isSubtype(Value object, Value wanted, Unit asker) {
    return binder().values().narrowing().inherits(object, wanted, asker);
  }

  /** An item that is unpacked from something other than a tuple. */
  default Value nth(Value whole, int index, Unit asker) {
    return Value.UNKNOWN;
  }

  /** A projection whose owner has become known, where that is no member type of the owner. */
  default @Nullable Value projected(Value owner, Decl alias) {
    return null;
  }

  /** What a value is taken for while a projection in it cannot be worked out. */
  default Value apparent(Value value) {
    return value;
  }

  /** An object of the type that a call expects as one of its arguments. */
  default Value expected(Unit unit, int call, int index) {
    return binder().calls().expected(unit, call, index);
  }

  /** The value of an expression that is one of the language's own operations. */
  default Value operation(Unit unit, int expr) {
    return Value.UNKNOWN;
  }
}
