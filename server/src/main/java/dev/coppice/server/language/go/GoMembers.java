package dev.coppice.server.language.go;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.GoForms;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fields and methods, of which the least deeply embedded one wins, and method sets. */
final class GoMembers {
  private static final int MAX_DEPTH = 100;

  /**
   * A type whose members an object has.
   *
   * @param withMethods false for what another type is defined as
   */
  private record Source(Value.Instance object, boolean withMethods) {}

  private final Binder binder;

  GoMembers(Binder binder) {
    this.binder = binder;
  }

  /** The members of a name that the workspace or the library declares; absent where none does. */
  Binding find(Value.Instance object, boolean bound, Site site) {
    for (Source source : sources(object)) {
      Decl type = source.object.type();
      List<Hierarchy.Layer> layers = new ArrayList<>();
      layers.add(new Hierarchy.Layer(type, source.object.with()));
      for (Decl method :
          source.withMethods
              ? methods(type).getOrDefault(site.name(), List.of())
              : List.<Decl>of()) {
        layers.add(binder.hierarchy().asLayer(method.scope(), source.object));
      }
      Binding found = binder.members().inLayers(layers, source.object, bound, site);
      if (found.hasDecls()) {
        return found;
      }
    }
    return Binding.ABSENT;
  }

  /** Whether a type has each of an interface's methods, of which there must be some. */
  boolean satisfies(Decl type, Decl wanted) {
    Value.Instance object = new Value.Instance(type, Substitution.EMPTY);
    boolean any = false;
    for (Source source : sources(new Value.Instance(wanted, Substitution.EMPTY))) {
      for (Decl method : source.object.type().children(Kind.METHOD)) {
        Decl asker = method.isInLibrary() ? wanted : method;
        Binding own = find(object, true, Site.hidden(method.name(), Space.VALUE, asker));
        if (!own.hasDecls()
            || !matches(own.found().get(0), new Found(method, Substitution.EMPTY, true))) {
          return false;
        }
        any = true;
      }
    }
    return any;
  }

  private boolean matches(Found given, Found wanted) {
    return given.decl().kind() == Kind.METHOD
        && agree(parameterTypes(given), parameterTypes(wanted), 0)
        && (given.decl().typeExpr() < 0) == (wanted.decl().typeExpr() < 0)
        && agree(results(given), results(wanted), 0);
  }

  private List<Value> parameterTypes(Found function) {
    List<Value> types = new ArrayList<>();
    for (Decl parameter : binder.calls().parameters(function)) {
      types.add(binder.values().of(parameter));
    }
    return types;
  }

  private List<Value> results(Found function) {
    Value returned = binder.calls().returned(function);
    return returned instanceof Value.Tuple tuple ? tuple.items() : List.of(returned);
  }

  /** Whether two lists of types may be the same. What is open or unknown agrees with anything. */
  private boolean agree(List<Value> ones, List<Value> others, int depth) {
    if (ones.size() != others.size()) {
      return false;
    }
    for (int i = 0; i < ones.size() && depth < 4; i++) {
      String one = nameOf(ones.get(i));
      String other = nameOf(others.get(i));
      List<Value> arguments = binder.values().typeArguments(ones.get(i));
      if (!one.isEmpty()
          && !other.isEmpty()
          && !(one.equals(other)
              && agree(arguments, binder.values().typeArguments(others.get(i)), depth + 1))) {
        return false;
      }
    }
    return true;
  }

  private static String nameOf(Value object) {
    if (object instanceof Value.External outside) {
      return switch (outside.name()) {
        case "byte" -> "uint8";
        case "rune" -> "int32";
        default -> outside.name();
      };
    }
    return object instanceof Value.Instance instance ? instance.type().name() : "";
  }

  /** An object's type and all that it embeds, breadth first. */
  private List<Source> sources(Value.Instance object) {
    List<Source> sources = new ArrayList<>(List.of(new Source(object, true)));
    for (int i = 0; i < sources.size() && i < MAX_DEPTH; i++) {
      Value.Instance outer = sources.get(i).object;
      for (Value supertype : binder.hierarchy().supertypes(outer.type())) {
        if (outer.with().apply(binder, supertype) instanceof Value.Instance inner
            && sources.stream().noneMatch(seen -> seen.object.type().equals(inner.type()))) {
          sources.add(new Source(inner, !outer.type().has(GoForms.DEFINED)));
        }
      }
    }
    return sources;
  }

  private Map<String, List<Decl>> methods(Decl type) {
    return binder.once(
        "methods",
        type,
        0,
        Map.of(),
        () -> {
          Map<String, List<Decl>> methods = new HashMap<>();
          for (Decl extension : binder.hierarchy().extensionsOf(type, type.unit())) {
            for (Decl method : extension.children(Kind.METHOD)) {
              methods.computeIfAbsent(method.name(), unused -> new ArrayList<>()).add(method);
            }
          }
          return methods;
        });
  }
}
