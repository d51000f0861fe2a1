package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a name refers to.
 *
 * @param found the declarations, best first; never an alias
 * @param value what it is where there is no declaration to tell: a namespace or something external
 * @param origin the outside package that it comes from, or empty
 */
public record Binding(State state, List<Found> found, Value value, String origin) {
  /** It is not here, so the search goes on. */
  public static final Binding ABSENT = new Binding(State.ABSENT, List.of(), Value.UNKNOWN, "");

  /** There is no telling, as the receiver or the imported file is unknown. */
  public static final Binding UNKNOWN = new Binding(State.UNKNOWN, List.of(), Value.UNKNOWN, "");

  /** How sure the binder is. */
  public enum State {
    /** By the language's rules. */
    EXACT,
    /** One of several overloads, which only an argument of unknown type tells apart. */
    AMBIGUOUS,
    /** A rule's guess. No value flows from it, so nothing after it is exact either. */
    POSSIBLE,
    UNKNOWN,
    ABSENT
  }

  public static Binding of(List<Found> found) {
    return found.isEmpty() ? ABSENT : new Binding(State.EXACT, found, Value.UNKNOWN, "");
  }

  public static Binding of(Decl decl) {
    return of(List.of(new Found(decl)));
  }

  public static Binding ofDecls(List<Decl> decls) {
    List<Found> found = new ArrayList<>(decls.size());
    for (Decl decl : decls) {
      found.add(new Found(decl));
    }
    return of(found);
  }

  /** Bound to something without a declaration. */
  public static Binding to(Value value) {
    String origin = value instanceof Value.External outside ? outside.origin() : "";
    return new Binding(State.EXACT, List.of(), value, origin);
  }

  public static Binding external(String name, String origin) {
    return to(new Value.External(name, origin));
  }

  public boolean isAbsent() {
    return state == State.ABSENT;
  }

  public boolean isExact() {
    return state == State.EXACT;
  }

  /** The same declarations, as a guess. */
  public Binding asPossible() {
    return hasDecls() ? new Binding(State.POSSIBLE, found, value, origin) : this;
  }

  /** This, or where it is absent what a further search finds. */
  public Binding or(Supplier<Binding> further) {
    return isAbsent() ? further.get() : this;
  }

  public boolean hasDecls() {
    return !found.isEmpty();
  }

  /** The best declaration, where {@link #hasDecls}. */
  public Decl first() {
    return found.get(0).decl();
  }

  public List<Decl> decls() {
    List<Decl> decls = new ArrayList<>(found.size());
    for (Found each : found) {
      decls.add(each.decl());
    }
    return decls;
  }

  /** Its declarations, as sure as it is. */
  public Answer<Decl> answer() {
    return isExact() ? Answer.exactly(decls()) : Answer.possibly(decls());
  }

  public Binding narrowedTo(List<Found> some) {
    return new Binding(state, some, value, origin);
  }

  public Binding from(String outsidePackage) {
    return new Binding(state, found, value, outsidePackage);
  }
}
