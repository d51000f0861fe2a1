package dev.coppice.server.language.php;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PhpFacts.PhpForm;
import dev.coppice.worker.facts.PhpFacts.PhpMark;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** PHP's namespaces, in which classes and functions are found by their names in any case. */
final class PhpNameRules extends RuleSet implements NameRules, CompletionRules {
  private static final int GLOBAL_SPACES = Space.TYPE | Space.CALLABLE | Space.CONSTANT;

  /** How many of the classes that completion may offer are worth parsing side by side. */
  private static final int FEW_CLASSES = 200;

  private final PhpResolver resolver;
  private final Map<SourceFile, Optional<Vendor>> vendors = new HashMap<>();
  private final Cache<Map.Entry<Vendor, String>, Binding> installed = binder.cache(Binding.ABSENT);

  PhpNameRules(Binder binder, PhpResolver resolver) {
    super(binder);
    this.resolver = resolver;
  }

  @Override
  public int nameStart(String text, int wordStart) {
    return text.startsWith("$", wordStart) ? wordStart + 1 : wordStart;
  }

  /** Only a dollar sign or an arrow leads to a variable or a property. */
  @Override
  public int completedSpaces(Site typed, boolean member) {
    return typed.spaces() != Space.VALUE
        ? GLOBAL_SPACES
        : member ? Space.VALUE | Space.CALLABLE : Space.VALUE;
  }

  /** The functions and classes of the global namespace are in reach everywhere. */
  @Override
  public List<String> globalNames(Site site, Predicate<String> wanted) {
    return site.spaces() == Space.VALUE
        ? List.of()
        : libraryNames(new Value.Namespace(""), site, wanted);
  }

  @Override
  public List<String> libraryNames(Value.Namespace namespace, Site site, Predicate<String> wanted) {
    Vendor vendor = vendorOf(site);
    if (vendor == null) {
      return List.of();
    }
    String prefix = namespace.path().isEmpty() ? "" : namespace.path().replace('.', '\\') + "\\";
    List<String> names = vendor.namesIn(prefix, wanted);
    List<Path> ahead =
        names.stream()
            .limit(FEW_CLASSES)
            .flatMap(name -> vendor.candidates(PhpForm.CLASS, prefix + name).stream())
            .toList();
    var unused = vendor.read(ahead, binder.budget());
    return names;
  }

  @Override
  public Binding builtin(Site site) {
    return installed("", PhpForm.CLASS, Space.TYPE, site).or(() -> scopes.inStubs(site));
  }

  @Override
  public Binding lookup(Site site) {
    Decl type = site.wants(Space.TYPE) ? site.scope().enclosingType() : null;
    if (type != null && (site.name().equals("self") || site.name().equals("static"))) {
      return Binding.of(type);
    }
    if (type != null && site.name().equals("parent")) {
      return parent(type);
    }
    // A variable that is never assigned comes from the code that includes the file, not a library.
    return site.spaces() == Space.VALUE
        ? scopes.outwards(site).or(() -> Binding.UNKNOWN)
        : NameRules.super.lookup(site);
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    if (!scope.kind().isModule()) {
      return NameRules.super.inScope(scope, site);
    }
    String namespace = scope.qualifiedName();
    Binding found = scopes.visibleIn(scope, site).or(() -> declared(namespace, site));
    if (!found.isAbsent() || namespace.isEmpty()) {
      return found;
    }
    // Functions and constants fall back on the global namespace; classes do not.
    return site.spaces() == Space.TYPE
        ? Binding.external(site.name(), "")
        : declared("", site.asking(site.name(), site.spaces() & ~Space.TYPE));
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    Binding found = declared(namespace.path(), site);
    if (!found.isAbsent()) {
      return found;
    }
    Value.Namespace inner = namespace.child(site.name());
    String name = inner.path().replace('.', '\\');
    Vendor vendor = vendorOf(site);
    if (resolver.isNamespace(name)
        || (vendor != null
            && site.wants(Space.TYPE)
            && name.contains("\\")
            && vendor.hasNamespace(name))) {
      return Binding.to(inner);
    }
    // No package stands behind a name that an installed namespace lacks.
    boolean lacking =
        vendor != null
            && !namespace.path().isEmpty()
            && vendor.hasNamespace(namespace.path().replace('.', '\\'));
    String origin = lacking ? "" : resolver.packageOf(name);
    found = namespace.path().isEmpty() ? scopes.inStubs(site) : found;
    return found.or(() -> Binding.external(site.name(), origin)).from(origin);
  }

  private Binding parent(Decl type) {
    Binding outside = Binding.UNKNOWN;
    for (Value each : hierarchy.supertypes(type)) {
      if (!(each instanceof Value.Instance object)) {
        outside = Binding.to(each);
      } else if (object.type().kind() == Kind.CLASS && !object.type().has(PhpMark.TRAIT)) {
        return Binding.of(object.type());
      }
    }
    return outside;
  }

  private Binding declared(String namespace, Site site) {
    return declared(namespace, PhpForm.CLASS, Space.TYPE, site)
        .or(() -> declared(namespace, PhpForm.FUNCTION, Space.CALLABLE, site))
        .or(() -> declared(namespace, PhpForm.CONSTANT, Space.CONSTANT, site));
  }

  private Binding declared(String namespace, PhpForm form, int space, Site site) {
    if (!site.wants(space)) {
      return Binding.ABSENT;
    }
    String dotted = new Value.Namespace(namespace).child(site.name()).path();
    List<SourceFile> files =
        new ArrayList<>(resolver.find(form, dotted.replace('.', '\\'), site.file()));
    // Tests declare namesakes of PHP's own functions, to stand in for them.
    files.removeIf(file -> form != PhpForm.CLASS && !binder.guesses().canLoad(site.file(), file));
    if (files.size() > 1) {
      Preference.keep(files, file -> includes(site.unit(), file));
    }
    List<Decl> found = new ArrayList<>();
    for (SourceFile known : files) {
      SourceFile file = binder.snapshot().file(known.id());
      if (file != null) {
        found.addAll(declaredIn(binder.unit(file), dotted, site.name(), space));
      }
    }
    return (files.size() > 1 ? Binding.ofDecls(found).asPossible() : Binding.ofDecls(found))
        .or(() -> installed(namespace, form, space, site));
  }

  /** What the first of the packages' files declares that has the name. */
  private Binding installed(String namespace, PhpForm form, int space, Site site) {
    Vendor vendor = vendorOf(site);
    if (vendor == null || !site.wants(space)) {
      return Binding.ABSENT;
    }
    String dotted = new Value.Namespace(namespace).child(site.name()).path();
    return installed.get(
        Map.entry(vendor, dotted),
        space,
        () -> {
          for (Path path : vendor.candidates(form, dotted.replace('.', '\\'))) {
            // A package that is not ignored is the workspace's own code.
            List<Path> unindexed = binder.snapshot().file(path) == null ? List.of(path) : List.of();
            for (SourceFile file : vendor.read(unindexed, binder.budget())) {
              List<Decl> found = declaredIn(binder.unit(file), dotted, site.name(), space);
              if (!found.isEmpty()) {
                return Binding.ofDecls(found);
              }
            }
          }
          return Binding.ABSENT;
        });
  }

  private @Nullable Vendor vendorOf(Site site) {
    return vendors
        .computeIfAbsent(
            site.file(),
            file ->
                Optional.ofNullable(PhpProjects.of(binder.snapshot().environment()).vendorOf(file)))
        .orElse(null);
  }

  /** A name is mostly written as it was declared, which spares a walk over the whole file. */
  private static List<Decl> declaredIn(Unit unit, String dotted, String name, int space) {
    Predicate<Decl> meant =
        decl ->
            decl.has(space)
                && decl.has(Flag.SYMBOL)
                && decl.scope().kind().isModule()
                && decl.qualifiedName().equalsIgnoreCase(dotted);
    List<Decl> found = unit.named(name).stream().filter(meant).toList();
    return found.isEmpty()
        ? IntStream.range(0, unit.decls().count()).mapToObj(unit::decl).filter(meant).toList()
        : found;
  }

  private boolean includes(Unit unit, SourceFile file) {
    return unit.imports().stream()
        .filter(
            each ->
                each.is(PhpForm.RELATIVE_PATH)
                    || each.is(PhpForm.SEARCHED_PATH)
                    || each.is(PhpForm.PATH_END))
        .anyMatch(
            each ->
                resolver.resolve(unit.file(), each) instanceof Resolution.Files included
                    && included.ids()[0] == file.id());
  }
}
