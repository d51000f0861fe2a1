package dev.coppice.server.language.go;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.GoFacts;
import dev.coppice.worker.facts.GoFacts.GoMark;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Go's bare names and imports. A package is the files of one folder that have its name. */
final class GoNames extends RuleSet implements NameRules, CompletionRules {
  /** The stubs declare {@code slices.Clone} as {@code slices_Clone}. */
  private static final String STUB_SEPARATOR = "_";

  private final GoResolver resolver;
  private final GoMembers goMembers;
  private final GoLibraries libraries;
  private final Map<Unit, List<Decl>> unnamedImports = new HashMap<>();

  GoNames(Binder binder, GoResolver resolver, GoMembers goMembers, GoLibraries libraries) {
    super(binder);
    this.resolver = resolver;
    this.goMembers = goMembers;
    this.libraries = libraries;
  }

  /** Only a name that nothing else declares is worth reading the names of all imported packages. */
  @Override
  public Binding lookup(Site site) {
    return scopes
        .outwards(site)
        .or(() -> builtin(site))
        .or(() -> packageNamed(site, true))
        .or(() -> Binding.external(site.name(), ""));
  }

  @Override
  public Binding builtin(Site site) {
    if (!site.isWritten()) {
      return scopes.inStubs(site);
    }
    // The capitalized names in builtin.go only serve its documentation.
    if (site.name().contains(STUB_SEPARATOR) || GoMembers.isExported(site.name())) {
      return Binding.ABSENT;
    }
    return libraries
        .builtins()
        .map(file -> scopes.declaredIn(file, site, decl -> decl.kind() != Kind.ALIAS))
        .orElse(Binding.ABSENT)
        .or(() -> scopes.inStubs(site));
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    // A parameter is in scope in the body only, so it does not hide a type in the signature.
    if (scope.kind().isFunction() && (scope.has(Flag.BODILESS) || scopes.isInHead(scope, site))) {
      return scopes.typeParameterOf(scope, site);
    }
    if (!scope.isFile()) {
      return NameRules.super.inScope(scope, site);
    }
    Unit unit = scope.unit();
    Value.Namespace own = new Value.Namespace(scope.qualifiedName(), unit.file().folder());
    return scopes
        .declaredIn(scope, site, decl -> !decl.has(GoMark.UNNAMED_IMPORT))
        .or(() -> packageNamed(site, false))
        .or(() -> memberOfNamespace(own, site))
        .or(() -> scopes.throughWildcards(scope, site));
  }

  @Override
  public Binding imported(Unit unit, Import wanted) {
    return inWorkspace(unit.file(), wanted.specifier())
        .or(() -> libraries.imported(unit.file(), wanted.specifier()))
        .map(Binding::to)
        .orElseGet(() -> Binding.external(wanted.specifier(), wanted.specifier()));
  }

  @Override
  public List<FileTable> libraryFiles(Value.Namespace namespace, Site site) {
    return libraries.files(namespace.folder(), site.unit());
  }

  @Override
  public List<Value> impliedReceivers(Decl scope, Site site) {
    return scope.equals(site.unit().root())
        ? libraries.builtins().<Value>map(Value.Module::new).stream().toList()
        : List.of();
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    List<Decl> found = scopes.globals(namespace, site);
    found.removeIf(decl -> !goMembers.isAccessible(decl, site));
    return goMembers.ofOneBuild(Binding.ofDecls(found), site);
  }

  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    String stubbed = GoFacts.likelyName(outside.name()) + STUB_SEPARATOR + site.name();
    return scopes
        .inStubs(site.asking(stubbed, site.spaces()))
        .from(outside.origin())
        .or(() -> NameRules.super.memberOfExternal(outside, site));
  }

  /**
   * The package of the site's name among the imports that give none. Unless all are to be read, a
   * library's is tried only if its path suggests that name.
   */
  private Binding packageNamed(Site site, boolean readAll) {
    Unit unit = site.unit();
    Binding assumed = Binding.ABSENT;
    for (Decl alias : unnamedImports.computeIfAbsent(unit, GoNames::findUnnamedImports)) {
      int index = unit.exprs().first(alias.valueExpr());
      boolean likely = alias.name().equals(site.name());
      Value found =
          likely || readAll
              ? binder.imported(unit, index).value()
              : inWorkspace(unit.file(), unit.imports().get(index).specifier())
                  .map(Value.class::cast)
                  .orElse(Value.UNKNOWN);
      // A package that was read has its name for sure, so it wins over an assumed name.
      if (found instanceof Value.Namespace known && known.path().equals(site.name())) {
        return Binding.to(known);
      }
      if (likely && found instanceof Value.External && assumed.isAbsent()) {
        assumed = Binding.to(found);
      }
    }
    return assumed;
  }

  private Optional<Value.Namespace> inWorkspace(SourceFile from, String path) {
    Library own = from.library();
    return own != null && GoProjects.isStandard(own)
        ? Optional.empty()
        : Optional.ofNullable(resolver.find(from, path))
            .map(found -> new Value.Namespace(found.name(), found.folder()));
  }

  private static List<Decl> findUnnamedImports(Unit unit) {
    return unit.root().children(Kind.ALIAS).stream()
        .filter(alias -> alias.has(GoMark.UNNAMED_IMPORT))
        .toList();
  }
}
