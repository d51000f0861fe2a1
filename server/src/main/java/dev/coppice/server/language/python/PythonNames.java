package dev.coppice.server.language.python;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Python's scopes, and the names that are reached through modules and star imports. */
final class PythonNames extends RuleSet implements NameRules {
  /** The modules whose members have stubs. */
  private static final Set<String> STUBBED =
      words(
          "asyncio builtins collections concurrent contextlib contextvars copy dataclasses"
              + " functools heapq itertools queue random typing typing_extensions weakref");

  /** Those of the stubs' names that need no import. */
  private static final Set<String> BUILT_IN =
      words(
          "aiter anext bool bytes dict enumerate filter float frozenset getattr int"
              + " isinstance issubclass iter len list map max min next object range repr"
              + " reversed set sorted str tuple type zip");

  private final PythonResolver resolver;

  PythonNames(Binder binder, PythonResolver resolver) {
    super(binder);
    this.resolver = resolver;
  }

  @Override
  public Binding builtin(Site site) {
    return !site.isWritten() || BUILT_IN.contains(site.name())
        ? scopes.inStubs(site)
        : Binding.ABSENT;
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    if (scope.isFile()) {
      return scopes.visibleIn(scope, site).or(() -> starred(scope, site)).or(() -> loaded(site));
    }
    boolean isClass = scope.kind().isClassLike();
    if (scopes.isInHead(scope, site) || (isClass && !isInClassBody(scope, site))) {
      return scopes.typeParameterOf(scope, site);
    }
    if (!isClass) {
      return scopes.visibleIn(scope, site);
    }
    // A class body runs in order, so that in "date: date" the second name is an outer one.
    return scopes.declaredIn(
        scope,
        site,
        decl ->
            !decl.has(Flag.MEMBER_ONLY)
                && (decl.kind().isType() || decl.unit().decls().end(decl.id()) <= site.offset()));
  }

  @Override
  public Binding imported(Unit unit, Import wanted) {
    return module(unit.file(), wanted.specifier());
  }

  @Override
  public Binding memberOfModule(Decl module, Site site) {
    boolean isPackage = PythonResolver.isInit(module.file());
    Binding submodule = isPackage ? below(module.file().folder(), site) : Binding.ABSENT;
    // In its own "from . import m", a package has no m yet.
    boolean importsOwn = site.unit().equals(module.unit()) && !submodule.isAbsent();
    if (site.spaces() == Space.MODULE || importsOwn) {
      return submodule;
    }
    Binding found = scopes.declaredIn(module, site, decl -> true).or(() -> starred(module, site));
    return found.isExact() || submodule.isAbsent() ? found : submodule;
  }

  /** A namespace with a folder is a relative one; any other may have parts under several roots. */
  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    return namespace.folder() == null
        ? module(site.file(), namespace.child(site.name()).path())
        : below(namespace.folder(), site);
  }

  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    String name = outside.name();
    boolean isModule =
        name.startsWith(outside.origin()) || name.equals("abc") || name.equals("futures");
    Binding found =
        isModule && STUBBED.contains(outside.origin()) ? scopes.inStubs(site) : Binding.ABSENT;
    return found.or(() -> NameRules.super.memberOfExternal(outside, site)).from(outside.origin());
  }

  /** The module that a dotted name, absolute or relative, means in a file. */
  Binding module(SourceFile from, String dotted) {
    PythonResolver.Module module = resolver.find(from, dotted);
    if (module != null) {
      return bound(module, dotted);
    }
    return dotted.startsWith(".")
        ? Binding.UNKNOWN
        : Binding.external(dotted, PythonResolver.topOf(dotted));
  }

  static Set<String> words(String text) {
    return Set.copyOf(Splitter.on(' ').splitToList(text));
  }

  /** Whether only blocks and signatures stand between a class and a site in it. */
  private boolean isInClassBody(Decl type, Site site) {
    for (Decl scope = site.scope(); !scope.equals(type); scope = scope.scope()) {
      boolean encloses = scope.kind().isFunction() || scope.kind().isClassLike();
      if (scope.isFile() || (encloses && !scopes.isInHead(scope, site))) {
        return false;
      }
    }
    return true;
  }

  /** What a module's star imports bring, of which a later one replaces an earlier. */
  private Binding starred(Decl module, Site site) {
    List<Decl> wildcards = new ArrayList<>(module.declared("*"));
    Collections.reverse(wildcards);
    return scopes.through(wildcards, site, each -> brings(each, site.name()));
  }

  private boolean brings(Decl wildcard, String name) {
    Value source = values.of(wildcard.unit(), wildcard.valueExpr());
    if (!(source instanceof Value.Module module)) {
      return source instanceof Value.External;
    }
    List<Decl> declared = module.scope().declared(name);
    if (!declared.isEmpty() && module.scope().has(PythonMark.LISTS_EXPORTS)) {
      return declared.get(0).has(Flag.EXPORTED);
    }
    return !name.startsWith("_") || !module.scope().declared("__all__").isEmpty();
  }

  /** A package's {@code from .m import x} gives it the name m too. */
  private Binding loaded(Site site) {
    boolean loads =
        PythonResolver.isInit(site.file())
            && site.unit().imports().stream()
                .anyMatch(each -> (each.specifier() + ".").startsWith("." + site.name() + "."));
    return loads ? below(site.file().folder(), site) : Binding.ABSENT;
  }

  private Binding below(Path folder, Site site) {
    PythonResolver.Module module = resolver.submodule(folder, site.name(), site.file());
    return module == null ? Binding.ABSENT : bound(module, "." + site.name());
  }

  private Binding bound(PythonResolver.Module module, String dotted) {
    if (module.file() == null) {
      Path folder = dotted.startsWith(".") && module.folder() != null ? module.folder().path : null;
      return Binding.to(new Value.Namespace(dotted, folder));
    }
    SourceFile current = binder.snapshot().file(module.file().id());
    return current == null ? Binding.UNKNOWN : Binding.of(binder.unit(current).root());
  }
}
