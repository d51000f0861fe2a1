package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What an expression is known to be. Where a type is meant, it is given as an object of it. */
public sealed interface Value {
  Value UNKNOWN = new Unknown();

  /** Nothing is known, so its members can only be guessed. */
  final class Unknown implements Value {
    private Unknown() {}
  }

  /** An object of a declared type, with its type arguments. */
  record Instance(Decl type, Substitution with) implements Value {}

  /**
   * An object whose type the caller decides: that of a type parameter or an abstract type alias,
   * or, where the declaration is a type or an extension, that of the receiver.
   */
  record Variable(Decl of) implements Value {}

  /** An object of an associated type, such as {@code T::Item}, until {@code T} is known. */
  record Projection(Value owner, Decl alias) implements Value {}

  /**
   * One value such as {@code "open"}, or its literal type. It has the members of {@code object}.
   */
  record Constant(String text, Value object) implements Value {}

  /** A type itself, through which its static members and constructors are reached. */
  record Type(Value instance) implements Value {}

  /**
   * Anything that comes from a library which was not read, or has passed through one. Unlike those
   * of an {@link Unknown}, its members are never guessed.
   *
   * @param name its simple name, or empty
   * @param origin the package that it comes from, or empty
   */
  record External(String name, String origin, List<Value> arguments) implements Value {
    public External(String name, String origin) {
      this(name, origin, List.of());
    }
  }

  /** A file or a closed module. */
  record Module(Decl scope) implements Value {}

  /** A package or namespace by its dotted path; with a folder, only the files in that one count. */
  record Namespace(String path, @Nullable Path folder) implements Value {
    public Namespace(String path) {
      this(path, null);
    }

    public Namespace child(String name) {
      return new Namespace(path.isEmpty() ? name : path + "." + name);
    }
  }

  /** One or more overloads of a function. */
  record Callable(List<Found> overloads) implements Value {}

  record Tuple(List<Value> items) implements Value {}

  record Union(List<Value> options) implements Value {}

  default boolean isKnown() {
    return !(this instanceof Unknown);
  }

  /** Takes the value as a type, and gives an object of it. */
  default Value instance() { // A Type overrides this with its component.
    return this instanceof Tuple || this instanceof Union
        ? instance(new IdentityHashMap<>())
        : this;
  }

  /** Tuples may share their parts, which must then be visited once and not once for each path. */
  private Value instance(Map<Value, Value> done) {
    if (!(this instanceof Tuple || this instanceof Union)) {
      return instance();
    }
    Value result = done.get(this);
    if (result == null) {
      List<Value> parts =
          (this instanceof Tuple tuple ? tuple.items() : options())
              .stream().map(part -> part.instance(done)).toList();
      result = this instanceof Tuple ? new Tuple(parts) : anyOf(parts);
      done.put(this, result);
    }
    return result;
  }

  /** The options of a union; else the value itself. */
  default List<Value> options() {
    return List.of(this);
  }

  /** The union of what a function makes of each option. */
  default Value map(UnaryOperator<Value> change) {
    return this instanceof Union
        ? anyOf(options().stream().map(change).toList())
        : change.apply(this);
  }

  /** This, or where nothing is known of it another. */
  default Value or(Supplier<Value> otherwise) {
    return isKnown() ? this : otherwise.get();
  }

  default Value asType() {
    return isKnown() ? new Type(this) : this;
  }

  /** A union of the known ones among some values. */
  static Value anyOf(List<Value> values) {
    List<Value> known = new ArrayList<>();
    // By identity, which is cheap, and keeps a union of unions from doubling at each level.
    Set<Value> seen = Collections.newSetFromMap(new IdentityHashMap<>(values.size()));
    for (Value each : values) {
      for (Value option : each.options()) {
        if (option.isKnown() && seen.add(option)) {
          known.add(option);
        }
      }
    }
    return known.isEmpty() ? UNKNOWN : known.size() == 1 ? known.get(0) : new Union(known);
  }
}
