package dev.coppice.server.bind.rename;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The types whose members' names may leave the program, or come into it, as data: those of what a
 * serializer is given or a web endpoint takes and returns, and the types of their fields in turn.
 */
public final class SerializedTypes {
  /** How one language's libraries serialize. */
  public interface Conventions {
    /** The names of the functions that read or write an object by its members. */
    Set<String> serializers();

    /** Names that a file mentions if its public methods are called with such data. */
    default Set<String> endpoints() {
      return Set.of();
    }

    /** Whether serializers pass a field over. */
    default boolean skips(Decl field) {
      return field.has(Flag.STATIC);
    }

    /** Whether what a file serializes of a type is read only by the same program. */
    default boolean staysInside(Decl type, Unit serializing) {
      return false;
    }
  }

  /** What was found in one snapshot. */
  private static final class Known {
    final Map<Language, Set<Decl>> byFamily = new ConcurrentHashMap<>();
  }

  private final Binder binder;
  private final Conventions conventions;
  private final Set<Decl> types = new HashSet<>();
  private final Queue<Decl> unopened = new ArrayDeque<>();

  private SerializedTypes(Binder binder, Conventions conventions) {
    this.binder = binder;
    this.conventions = conventions;
  }

  /** Whether a type is one of them. */
  public static boolean include(Binder binder, Decl type, Conventions conventions) {
    Language family = type.file().language().family();
    Map<Language, Set<Decl>> known = binder.snapshot().memo().get(Known.class, Known::new).byFamily;
    Set<Decl> types = known.get(family);
    if (types == null) {
      types = new SerializedTypes(binder, conventions).find(family);
      known.put(family, types);
    }
    return types.contains(type);
  }

  private Set<Decl> find(Language family) {
    for (String name : conventions.serializers()) {
      for (Unit unit : mentioning(name, family)) {
        for (int reference : unit.references(name)) {
          addGiven(unit, reference);
        }
      }
    }
    for (String name : conventions.endpoints()) {
      for (Unit unit : mentioning(name, family)) {
        for (int id = 1; id < unit.decls().count(); id++) {
          Decl decl = unit.decl(id);
          Decl method = decl.kind() == Kind.PARAMETER ? decl.scope() : decl;
          if (method.kind() == Kind.METHOD && !method.has(Flag.PRIVATE)) {
            add(binder.values().held(decl));
          }
        }
      }
    }
    while (!unopened.isEmpty()) {
      Decl type = unopened.remove();
      binder.hierarchy().supertypes(type).forEach(this::add);
      for (Decl member : type.children()) {
        if ((member.kind() == Kind.FIELD || member.kind() == Kind.PROPERTY)
            && !conventions.skips(member)) {
          add(binder.values().held(member));
        }
      }
    }
    return types;
  }

  private void addGiven(Unit unit, int reference) {
    int call = unit.exprs().callOf(reference);
    if (call < 0) {
      return;
    }
    List<Value> given = new ArrayList<>(binder.values().ofAll(unit, unit.exprs().operands(call)));
    given.add(binder.values().of(unit, call));
    for (Value each : given) {
      if (!(each instanceof Value.Instance object
          && conventions.staysInside(object.type(), unit))) {
        add(each);
      }
    }
  }

  private List<Unit> mentioning(String name, Language family) {
    return binder.snapshot().mentioning(name).stream()
        .filter(file -> family.isKin(file.language()))
        .map(binder::unit)
        .toList();
  }

  private void add(Value value) {
    add(value, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private void add(Value value, Set<Value> seen) {
    if (!seen.add(value) || !binder.budget().enter()) {
      return;
    }
    if (value instanceof Value.Instance object
        && !object.type().isInLibrary()
        && types.add(object.type())) {
      unopened.add(object.type());
    }
    List<Value> parts =
        value instanceof Value.Type
            ? List.of(value.instance())
            : value instanceof Value.Union ? value.options() : binder.values().typeArguments(value);
    parts.forEach(part -> add(part, seen));
    binder.budget().leave();
  }
}
