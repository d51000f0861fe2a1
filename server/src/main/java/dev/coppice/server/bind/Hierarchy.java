package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a value's members come from: its type, that type's extensions, and their supertypes. */
public final class Hierarchy {

  /** A type or an extension, with its variables as the value fixes them. */
  public record Layer(Decl holder, Substitution with) {}

  /**
   * A value's layers, each before its supertypes and in written order otherwise.
   *
   * @param others the supertypes and bounds that are not declared types: external, unknown,
   *     callable
   */
  public record Ancestry(List<Layer> layers, List<Value> others) {
    public @Nullable Layer layerOf(Decl type) {
      int at = indexOf(type);
      return at < 0 ? null : layers.get(at);
    }

    /** The nearest ancestor from a library that was not read; unknown if there is none. */
    public Value external() {
      for (Value other : others) {
        if (other instanceof Value.External) {
          return other;
        }
      }
      return Value.UNKNOWN;
    }

    public int indexOf(Decl type) {
      for (int i = 0; i < layers.size(); i++) {
        if (layers.get(i).holder.equals(type)) {
          return i;
        }
      }
      return -1;
    }
  }

  private static final Comparator<Decl> CONFORMANCES_LAST =
      (a, b) -> Boolean.compare(isConformance(a), isConformance(b));

  private final Binder binder;

  /** By type, and by the very substitution if there is one. */
  private final Cache<Object, Ancestry> ancestries;

  private final Cache<Decl, List<Value>> supertypes;
  private final Cache<String, List<Decl>> extensionsByName;
  private final Cache<Decl, List<Decl>> extensionsByType;

  Hierarchy(Binder binder) {
    this.binder = binder;
    ancestries = binder.cache(new Ancestry(List.of(), List.of()));
    supertypes = binder.cache(List.of());
    extensionsByName = binder.cache(List.of());
    extensionsByType = binder.cache(List.of());
  }

  /** The ancestry of an object, as code in {@code asker} sees it. */
  public Ancestry of(Value object, Unit asker) {
    if (!(object instanceof Value.Instance plain)) {
      return find(object, asker);
    }
    // A type may have thousands of extensions, and completion asks once for each member.
    return ancestries.get(
        plain.with().isEmpty() ? plain.type() : List.of(plain.type(), plain.with()),
        family(asker),
        new Ancestry(List.of(new Layer(plain.type(), plain.with())), List.of()),
        () -> find(object, asker));
  }

  private Ancestry find(Value object, Unit asker) {
    Value own =
        object instanceof Value.Variable self && self.of().kind().isClassLike()
            ? inside(self.of())
            : object;
    Ancestry shared = own instanceof Value.Instance instance ? onParent(instance, asker) : null;
    if (shared != null) {
      return shared;
    }
    Walk walk = new Walk(asker);
    walk.visit(object);
    Collections.reverse(walk.others);
    List<Layer> layers = new Layers(walk.layers);
    // A parent in a circle has its child among its layers already, so they are not shared.
    boolean circular = !layers.isEmpty() && walk.metAgain.contains(layers.get(0).holder);
    return new Ancestry(circular ? List.copyOf(layers) : layers, List.copyOf(walk.others));
  }

  /** The ancestry of a type that adds only itself to its parent's cached one; else null. */
  private @Nullable Ancestry onParent(Value.Instance object, Unit asker) {
    List<Value> direct = supertypes(object.type());
    Decl parent = direct.isEmpty() ? null : plainType(object.with().apply(binder, direct.get(0)));
    if (parent == null
        || !extensionsOf(object.type(), asker).isEmpty()
        || direct.size() > 2
        || (direct.size() == 2 && !endsWith(parent, direct.get(1), asker))) {
      return null;
    }
    Ancestry above = of(new Value.Instance(parent, Substitution.EMPTY), asker);
    return above.layers instanceof Layers layers
        ? new Ancestry(layers.after(new Layer(object.type(), object.with())), above.others)
        : null;
  }

  /** Whether a type's last supertype is this one, as the root that all classes imply is. */
  private boolean endsWith(Decl type, Value supertype, Unit asker) {
    List<Value> direct = supertypes(type);
    Decl last = direct.isEmpty() ? null : plainType(direct.get(direct.size() - 1));
    return last != null && last.equals(plainType(supertype)) && extensionsOf(type, asker).isEmpty();
  }

  private static @Nullable Decl plainType(Value object) {
    return object instanceof Value.Instance plain && plain.with().isEmpty() ? plain.type() : null;
  }

  /** The direct supertypes or bounds of a declaration, in terms of its own variables. */
  public List<Value> supertypes(Decl decl) {
    return supertypes.get(decl, () -> binder.rules(decl.unit()).members().supertypes(decl));
  }

  /** The supertypes that stand in the declaration's text. */
  public List<Value> writtenSupertypes(Decl decl) {
    List<Value> written = new ArrayList<>();
    for (int expr : decl.supertypeExprs()) {
      written.add(binder.values().of(decl.unit(), expr).instance());
    }
    return written;
  }

  /** An object of a type or extension as its own code sees it, with its own type parameters. */
  public Value inside(Decl type) {
    if (type.kind() == Kind.EXTENSION) {
      return binder.values().of(type.unit(), type.typeExpr()).instance();
    }
    Substitution own = Substitution.EMPTY;
    for (Decl parameter : binder.values().typeParameters(type)) {
      own = own.plus(parameter, new Value.Variable(parameter));
    }
    return new Value.Instance(type, own);
  }

  /** The extensions that bear a name, in the asker's language; those without supertypes first. */
  public List<Decl> extensionsNamed(String name, Unit asker) {
    Rules rules = binder.rules(asker);
    if (!rules.has(Trait.EXTENSIONS)) {
      return List.of();
    }
    List<Decl> own = extensionsByName.get(name, family(asker), () -> findExtensions(name, rules));
    return withLibraries(own, name, rules.members().libraryExtensions(name, asker));
  }

  /** The extensions of one declared type. */
  public List<Decl> extensionsOf(Decl type, Unit asker) {
    Rules rules = binder.rules(asker);
    if (!rules.has(Trait.EXTENSIONS) || type.name().isEmpty()) {
      return rules.members().otherParts(type);
    }
    return extensionsByType.get(
        type,
        family(asker),
        () -> {
          List<FileTable> tables = rules.members().libraryExtensions(type);
          List<Decl> named =
              new ArrayList<>(
                  withLibraries(extensionsNamed(type.name(), asker), type.name(), tables));
          addExtensions(type.unit(), type.name(), true, named);
          named.removeIf(extension -> !rules.members().isExtensionOf(extension, type));
          return named;
        });
  }

  private List<Decl> findExtensions(String name, Rules rules) {
    List<Decl> found = new ArrayList<>();
    for (SourceFile file : binder.snapshot().declaring(Keys.extension(Keys.hash(name)))) {
      if (rules.isKin(file)) {
        addExtensions(binder.unit(file), name, false, found);
      }
    }
    Unit stubs = rules.stubs();
    if (stubs != null) {
      addExtensions(stubs, name, false, found);
    }
    found.sort(CONFORMANCES_LAST);
    return found;
  }

  /** Some extensions, and those of their name in library files. */
  private List<Decl> withLibraries(List<Decl> known, String name, List<FileTable> tables) {
    if (tables.isEmpty()) {
      return known;
    }
    Set<Decl> all = new LinkedHashSet<>(known);
    for (FileTable table : tables) {
      for (SourceFile file : table.declaring(Keys.extension(Keys.hash(name)))) {
        addExtensions(binder.unit(file), name, false, all);
      }
    }
    List<Decl> found = new ArrayList<>(all);
    found.sort(CONFORMANCES_LAST);
    return found;
  }

  /** An extension as a layer of an object of the type that it extends. */
  public Layer asLayer(Decl extension, Value object) {
    Inference inference = new Inference(binder, extension.unit(), Substitution.EMPTY);
    inference.matchArguments(inside(extension), object);
    return new Layer(extension, inference.result());
  }

  private static int family(Unit asker) {
    return asker.file().language().family().ordinal();
  }

  private static boolean isConformance(Decl extension) {
    return extension.supertypeExprs().length > 0;
  }

  private static void addExtensions(Unit unit, String name, boolean local, Collection<Decl> found) {
    for (Decl decl : unit.named(name)) {
      if (decl.kind() == Kind.EXTENSION && decl.has(Flag.LOCAL) == local) {
        found.add(decl);
      }
    }
  }

  /** Lists in reverse postorder, so that a type shared by two supertypes comes after both. */
  private final class Walk {
    final Unit asker;
    final List<Layer> layers = new ArrayList<>();
    final List<Value> others = new ArrayList<>();
    final Set<Decl> seen = new HashSet<>();
    final Set<Decl> metAgain = new HashSet<>();

    Walk(Unit asker) {
      this.asker = asker;
    }

    void visit(Value object) {
      if (!binder.budget().enter()) {
        return;
      }
      if (object instanceof Value.Instance instance) {
        if (seen.add(instance.type()) || isReused(instance)) {
          List<Layer> own = new ArrayList<>();
          own.add(new Layer(instance.type(), instance.with()));
          for (Decl extension : extensionsOf(instance.type(), asker)) {
            own.add(asLayer(extension, object));
          }
          add(own);
        } else {
          metAgain.add(instance.type());
        }
      } else if (object instanceof Value.Variable variable) {
        visitBounds(variable.of());
      } else if (object instanceof Value.Constant constant) {
        visit(constant.object());
      } else if (object instanceof Value.Projection projection) {
        Value apparent = binder.rules(projection.alias().unit()).values().apparent(projection);
        if (apparent == projection) {
          visitBounds(projection.alias());
        } else if (seen.add(projection.alias())) {
          visit(apparent);
        }
      } else if (object instanceof Value.Union union) {
        visitAll(union.options(), Substitution.EMPTY);
      } else {
        if (object instanceof Value.External outside && !outside.name().isEmpty()) {
          List<Layer> own = new ArrayList<>();
          for (Decl extension : extensionsNamed(outside.name(), asker)) {
            if (inside(extension) instanceof Value.External && seen.add(extension)) {
              own.add(asLayer(extension, object));
            }
          }
          add(own);
        }
        others.add(object);
      }
      binder.budget().leave();
    }

    /** A nameless type, such as a generic intersection, may recur with other arguments. */
    private boolean isReused(Value.Instance object) {
      return object.type().kind() == Kind.OBJECT && !object.with().isEmpty();
    }

    private void visitBounds(Decl of) {
      if (of.kind().holdsMembers()) {
        visit(inside(of));
        if (of.kind() == Kind.EXTENSION
            && layers.stream().noneMatch(layer -> layer.holder.equals(of))) {
          add(List.of(new Layer(of, Substitution.EMPTY)));
        }
      } else if (seen.add(of)) {
        visitAll(supertypes(of), Substitution.EMPTY);
      }
    }

    private void add(List<Layer> own) {
      for (int i = own.size() - 1; i >= 0; i--) {
        visitAll(supertypes(own.get(i).holder), own.get(i).with);
      }
      for (int i = own.size() - 1; i >= 0; i--) {
        layers.add(own.get(i));
      }
    }

    private void visitAll(List<Value> values, Substitution with) {
      for (int i = values.size() - 1; i >= 0; i--) {
        visit(with.apply(binder, values.get(i)));
      }
    }
  }
}
