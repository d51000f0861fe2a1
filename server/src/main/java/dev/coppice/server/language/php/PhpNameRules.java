package dev.coppice.server.language.php;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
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
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** PHP's namespaces, in which classes and functions are found by their names in any case. */
final class PhpNameRules extends RuleSet implements NameRules, CompletionRules {
  private static final int GLOBAL_SPACES = Space.TYPE | Space.CALLABLE | Space.CONSTANT;

  private final PhpResolver resolver;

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
    if (resolver.isNamespace(name)) {
      return Binding.to(inner);
    }
    String origin = resolver.packageOf(name);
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
    return files.size() > 1 ? Binding.ofDecls(found).asPossible() : Binding.ofDecls(found);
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
