package dev.coppice.server.language.go;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.MemberRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.GoFacts;
import dev.coppice.worker.facts.GoFacts.GoMark;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Fields and methods, of which the least deeply embedded one wins, and who may use them. */
final class GoMembers extends RuleSet implements MemberRules, UseRules {
  private static final Set<String> CONTAINERS = Set.of(GoFacts.SLICE, GoFacts.MAP, GoFacts.CHANNEL);

  /**
   * A type whose members an object has.
   *
   * @param withMethods false for the type that another is defined as
   */
  private record Source(Value.Instance object, boolean withMethods) {}

  private final Cache<Decl, Map<String, List<Decl>>> methods = binder.cache(Map.of());
  private final GoLibraries libraries;

  GoMembers(Binder binder, GoLibraries libraries) {
    super(binder);
    this.libraries = libraries;
  }

  @Override
  public Binding member(Value receiver, Site site) {
    if (site.has(GoMark.LITERAL_KEY) && !hasFieldKeys(receiver, site)) {
      return binder.rules(site.unit()).names().lookup(site);
    }
    boolean bound = !(receiver instanceof Value.Type);
    Binding found =
        receiver.instance() instanceof Value.Instance object
            ? find(object, bound, site)
            : Binding.ABSENT;
    return ofOneBuild(found.or(() -> members.of(receiver, site)), site);
  }

  @Override
  public boolean isAccessible(Decl member, Site site) {
    boolean inTest = GoResolver.isTest(member.file());
    if (isExported(member.name()) && !inTest) {
      return true;
    }
    return isBeside(member, site.file()) && (!inTest || GoResolver.isTest(site.file()));
  }

  @Override
  public List<SourceFile> filesThatSee(List<Decl> subjects, List<SourceFile> files) {
    if (!isExported(subjects.get(0).name()) && !isPredeclared(subjects.get(0))) {
      files.removeIf(file -> !isBeside(subjects.get(0), file));
    }
    return files;
  }

  @Override
  public List<FileTable> libraryExtensions(Decl type) {
    return type.isInLibrary() ? libraries.files(type.file().folder(), type.unit()) : List.of();
  }

  @Override
  public boolean isExtensionOf(Decl extension, Decl type) {
    return type.scope().isFile()
        && isBeside(extension, type.file())
        && extension.unit().root().qualifiedName().equals(type.unit().root().qualifiedName());
  }

  /** A receiver's type parameters have the constraints that its type gives them. */
  @Override
  public List<Value> supertypes(Decl decl) {
    Decl extension = decl.scope();
    if (decl.kind() == Kind.TYPE_PARAMETER
        && extension.kind() == Kind.EXTENSION
        && hierarchy.inside(extension) instanceof Value.Instance extended) {
      List<Decl> declared = values.typeParameters(extended.type());
      int index = extension.children(Kind.TYPE_PARAMETER).indexOf(decl);
      List<Value> bounds =
          index < declared.size() ? hierarchy.supertypes(declared.get(index)) : List.of();
      return bounds.stream().map(bound -> extended.with().apply(binder, bound)).toList();
    }
    return hierarchy.writtenSupertypes(decl);
  }

  /** Whether a type has each of an interface's methods, of which there must be some. */
  @Override
  public boolean satisfies(Decl type, Decl wanted) {
    Value.Instance object = new Value.Instance(type, Substitution.EMPTY);
    boolean any = false;
    for (Source source : sources(new Value.Instance(wanted, Substitution.EMPTY))) {
      for (Decl method : source.object.type().children(Kind.METHOD)) {
        Decl asker = method.isStub() ? wanted : method;
        Binding own = find(object, true, Site.hidden(method.name(), Space.VALUE, asker));
        if (!own.hasDecls() || !haveOneSignature(own.first(), method)) {
          return false;
        }
        any = true;
      }
    }
    return any;
  }

  /** The slice, map or channel that a value is underneath, if it is one. */
  Value.@Nullable Instance container(Value value, Unit asker) {
    if (value instanceof Value.Instance object
        && object.type().kind() == Kind.STRUCT
        && !object.type().isStub()) {
      return null;
    }
    for (Hierarchy.Layer layer : hierarchy.of(value, asker).layers()) {
      if (layer.holder().isStub() && CONTAINERS.contains(layer.holder().name())) {
        return new Value.Instance(layer.holder(), layer.with());
      }
    }
    return null;
  }

  /** Of namesakes in files for different builds, those that are built together with the site. */
  Binding ofOneBuild(Binding all, Site site) {
    if (all.found().size() < 2) {
      return all;
    }
    List<Found> built = new ArrayList<>(all.found());
    built.removeIf(each -> !each.decl().unit().equals(site.unit()));
    if (built.isEmpty()) {
      Build build = libraries.buildOf(site.unit());
      built.addAll(all.found());
      built.removeIf(each -> !build.includes(each.decl().unit(), binder.budget()));
    }
    return built.isEmpty() ? all : all.narrowedTo(built);
  }

  /** A library's type may be a struct or a map, but only its exported fields can be keys. */
  private boolean hasFieldKeys(Value literal, Site key) {
    return literal instanceof Value.External
        ? isExported(key.name())
        : container(literal, key.unit()) == null;
  }

  /** The members of an object's type and of what that embeds; absent where none is declared. */
  private Binding find(Value.Instance object, boolean bound, Site site) {
    // What it embeds is only read for a member that it lacks.
    Binding found = declaredBy(new Source(object, true), bound, site);
    for (Source source : found.hasDecls() ? List.<Source>of() : sources(object)) {
      found = found.hasDecls() ? found : declaredBy(source, bound, site);
    }
    return found.hasDecls() ? found : Binding.ABSENT;
  }

  private Binding declaredBy(Source source, boolean bound, Site site) {
    Decl type = source.object.type();
    List<Hierarchy.Layer> layers = new ArrayList<>();
    layers.add(new Hierarchy.Layer(type, source.object.with()));
    if (source.withMethods && type.kind() != Kind.INTERFACE) {
      for (Decl method : methods(type).getOrDefault(site.name(), List.of())) {
        layers.add(hierarchy.asLayer(method.scope(), source.object));
      }
    }
    return members.inLayers(layers, source.object, bound, site);
  }

  /** An object's type and all that it embeds, breadth first. */
  private List<Source> sources(Value.Instance object) {
    List<Source> sources = new ArrayList<>(List.of(new Source(object, true)));
    Set<Decl> seen = new HashSet<>(Set.of(object.type()));
    for (int i = 0; i < sources.size(); i++) {
      Value.Instance outer = sources.get(i).object;
      for (Value supertype : hierarchy.supertypes(outer.type())) {
        if (outer.with().apply(binder, supertype) instanceof Value.Instance inner
            && seen.add(inner.type())) {
          sources.add(new Source(inner, !outer.type().has(GoMark.DEFINED_TYPE)));
        }
      }
    }
    return sources;
  }

  private Map<String, List<Decl>> methods(Decl type) {
    return methods.get(
        type,
        () ->
            hierarchy.extensionsOf(type, type.unit()).stream()
                .flatMap(extension -> extension.children(Kind.METHOD).stream())
                .collect(Collectors.groupingBy(Decl::name)));
  }

  boolean haveOneSignature(Decl given, Decl wanted) {
    return given.kind() == Kind.METHOD
        && (given.typeExpr() < 0) == (wanted.typeExpr() < 0)
        && agree(parameterTypes(given), parameterTypes(wanted))
        && agree(results(given), results(wanted));
  }

  private List<Value> parameterTypes(Decl method) {
    List<Decl> parameters = calls.parameters(new Found(method, Substitution.EMPTY, true));
    return parameters.stream().map(values::of).toList();
  }

  private List<Value> results(Decl method) {
    Value returned = values.held(method);
    return returned instanceof Value.Tuple tuple ? tuple.items() : List.of(returned);
  }

  /** Whether two lists of types may be the same. A type without a name agrees with any. */
  private boolean agree(List<Value> ones, List<Value> others) {
    boolean same = ones.size() == others.size() && binder.budget().spend();
    for (int i = 0; same && i < ones.size(); i++) {
      String one = identityOf(ones.get(i));
      String other = identityOf(others.get(i));
      if (!one.isEmpty() && !other.isEmpty()) {
        same =
            one.equals(other)
                && agree(values.typeArguments(ones.get(i)), values.typeArguments(others.get(i)));
      }
    }
    return same;
  }

  /** A named type's package and name, which its declarations for all builds share; else empty. */
  private static String identityOf(Value object) {
    if (object instanceof Value.External outside) {
      return switch (outside.name()) {
        case "byte" -> "uint8";
        case "rune" -> "int32";
        default -> outside.origin() + outside.name();
      };
    }
    return object instanceof Value.Instance instance && !instance.type().name().isEmpty()
        ? instance.type().file().folder() + "." + instance.type().name()
        : "";
  }

  private static boolean isBeside(Decl decl, SourceFile file) {
    return decl.file().folder().equals(file.folder());
  }

  static boolean isPredeclared(Decl decl) {
    return decl.isInLibrary()
        && decl.scope().isFile()
        && decl.scope().qualifiedName().equals("builtin");
  }

  static boolean isExported(String name) {
    return !name.isEmpty() && Character.isUpperCase(name.codePointAt(0));
  }
}
