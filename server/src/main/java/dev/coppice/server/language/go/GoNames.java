package dev.coppice.server.language.go;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.GoFacts;
import dev.coppice.worker.facts.GoFacts.GoMark;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Go's bare names and imports. A package is the files of one folder that have its name. */
final class GoNames extends RuleSet implements NameRules {
  /** The stubs declare {@code slices.Clone} as {@code slices_Clone}. */
  private static final String STUB_SEPARATOR = "_";

  private final GoResolver resolver;
  private final GoMembers goMembers;
  private final Map<Unit, Map<String, Integer>> importsByName = new HashMap<>();

  GoNames(Binder binder, GoResolver resolver, GoMembers goMembers) {
    super(binder);
    this.resolver = resolver;
    this.goMembers = goMembers;
  }

  @Override
  public Binding builtin(Site site) {
    boolean stubOnly = site.isWritten() && site.name().contains(STUB_SEPARATOR);
    return stubOnly ? Binding.ABSENT : scopes.inStubs(site);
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
    Integer imported = importsByName.computeIfAbsent(unit, this::unnamedImports).get(site.name());
    Value.Namespace own = new Value.Namespace(scope.qualifiedName(), unit.file().folder());
    return scopes
        .declaredIn(scope, site, decl -> !decl.has(GoMark.UNNAMED_IMPORT))
        .or(() -> imported == null ? memberOfNamespace(own, site) : binder.imported(unit, imported))
        .or(() -> scopes.throughWildcards(scope, site));
  }

  @Override
  public Binding imported(Unit unit, Import wanted) {
    GoResolver.GoPackage found = resolver.find(unit.file(), wanted.specifier());
    return found == null
        ? Binding.external(wanted.specifier(), wanted.specifier())
        : Binding.to(new Value.Namespace(found.name(), found.folder()));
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

  /** The index of each import that has no name of its own, by its package's name. */
  private Map<String, Integer> unnamedImports(Unit unit) {
    Map<String, Integer> indexes = new HashMap<>();
    for (Decl alias : unit.root().children(Kind.ALIAS)) {
      if (alias.has(GoMark.UNNAMED_IMPORT)) {
        int index = unit.exprs().first(alias.valueExpr());
        var found = resolver.find(unit.file(), unit.imports().get(index).specifier());
        // A package that was read has its name for sure, so it wins over an assumed name.
        if (found != null) {
          indexes.put(found.name(), index);
        } else {
          indexes.putIfAbsent(alias.name(), index);
        }
      }
    }
    return indexes;
  }
}
