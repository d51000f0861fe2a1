package dev.coppice.worker.extract;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Declares the {@linkplain Flag#GENERATED members without text} that a language or a convention
 * implies. Each has an origin: the written declaration to which it leads.
 */
public final class GeneratedMembers {
  private final FactsBuilder out;

  public GeneratedMembers(FactsBuilder out) {
    this.out = out;
  }

  /** Declares something in {@code owner}, and returns it. */
  public int add(int owner, Kind kind, String name, int flags, int origin, int type) {
    int outer = out.enter(owner);
    int decl =
        out.declareAt(kind, out.name(name), flags | Flag.GENERATED, out.get(origin, Decls.NAME_AT));
    out.unflag(decl, Flag.SYMBOL);
    out.type(decl, type);
    out.enter(outer);
    return decl;
  }

  public int method(int owner, String name, int flags, int origin, int returnedType) {
    return add(owner, Kind.METHOD, name, flags | Space.CALLABLE, origin, returnedType);
  }

  public int constructor(int type, int flags) {
    return add(type, Kind.CONSTRUCTOR, nameOf(type), flags, type, Exprs.NONE);
  }

  public void parameter(int function, String name, int type) {
    add(function, Kind.PARAMETER, name, Space.VALUE, function, type);
  }

  /** A parameter with the name and the type of a field. */
  public void parameterFor(int function, int field) {
    int variadic = out.has(field, Flag.VARIADIC) ? Flag.VARIADIC : 0;
    add(
        function,
        Kind.PARAMETER,
        nameOf(field),
        Space.VALUE | variadic,
        field,
        out.get(field, Decls.TYPE));
  }

  /** The two static methods that every enum has on the JVM. */
  public void ofEnum(int type) {
    int flags = Flag.STATIC | Flag.EXPORTED;
    method(type, "values", flags, type, out.builtin(JvmFacts.ARRAY, out.declared(type)));
    parameter(
        method(type, "valueOf", flags, type, out.declared(type)), "name", out.builtin("String"));
  }

  /** Overrides {@code toString} in a Java class, unless it does so itself. */
  public void toStringOf(int type) {
    if (!hasMethod(type, "toString", 0)) {
      method(type, "toString", Flag.EXPORTED, type, out.builtin("String"));
    }
  }

  /** The same for {@code equals} and {@code hashCode}. */
  public void equalityOf(int type) {
    if (!hasMethod(type, "hashCode", 0)) {
      method(type, "hashCode", Flag.EXPORTED, type, out.builtin("$int"));
    }
    if (!hasMethod(type, "equals", 1)) {
      parameter(
          method(type, "equals", Flag.EXPORTED, type, out.builtin("$boolean")),
          "other",
          out.builtin("Object"));
    }
  }

  private boolean hasMethod(int type, String name, int parameters) {
    return Arrays.stream(children(type, Kind.METHOD))
        .anyMatch(
            each ->
                nameOf(each).equals(name) && children(each, Kind.PARAMETER).length == parameters);
  }

  /** The declarations of a kind that stand directly in a scope. */
  public int[] children(int scope, Kind kind) {
    return IntStream.range(scope + 1, out.declCount())
        .filter(decl -> out.get(decl, Decls.SCOPE) == scope && out.kind(decl) == kind)
        .toArray();
  }

  /** A generic type with the type parameters of a declaration as its arguments. */
  public int appliedTo(int type, int generic) {
    int[] variables =
        Arrays.stream(children(generic, Kind.TYPE_PARAMETER)).map(out::declared).toArray();
    return out.apply(out.declared(type), out.listOf(variables));
  }

  public String nameOf(int decl) {
    return out.text(out.get(decl, Decls.NAME));
  }
}
