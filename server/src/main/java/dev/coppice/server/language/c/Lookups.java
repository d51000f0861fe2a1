package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.CFacts.IncludeForm;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** The order in which blocks, classes and namespaces are searched for a name. */
final class Lookups extends RuleSet implements NameRules {
  private static final String STANDARD = "std";

  private final Globals globals;
  private final CValues cValues;
  private final SystemNames system;

  Lookups(Binder binder, Globals globals, CValues cValues, SystemNames system) {
    super(binder);
    this.system = system;
    this.globals = globals;
    this.cValues = cValues;
  }

  @Override
  public Binding lookup(Site site) {
    if (site.name().equals(STANDARD) && isCpp(site)) {
      return Binding.to(new Value.Namespace(STANDARD)).from(STANDARD);
    }
    Binding found = fieldOfArgument(site).or(() -> scopes.outwards(site));
    if (site.spaces() == Space.LABEL) {
      return found.or(() -> Binding.UNKNOWN);
    }
    // A name in a macro's body may be a variable at the place of use.
    boolean inMacro = site.scope().kind() == Kind.MACRO;
    return found
        .or(() -> globals.standard(site))
        .or(() -> presumedMember(site))
        .or(() -> byArguments(site))
        .or(() -> aroundSite(site, system::find))
        .or(() -> aroundSite(site, globals::elsewhere))
        .or(() -> inMacro ? Binding.UNKNOWN : unread(site, ""));
  }

  @Override
  public Binding imported(Unit unit, Import wanted) {
    Binding own = unit.file().isLibrary() ? Binding.ABSENT : NameRules.super.imported(unit, wanted);
    return own.hasDecls() || wanted.implicit() || wanted.is(IncludeForm.MODULE)
        ? own
        : system.included(unit, wanted).or(() -> own);
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    if (scope.kind().isModule()) {
      boolean passed = site.spaces() == Space.LABEL || scope.has(Flag.TRANSPARENT);
      return passed ? Binding.ABSENT : inNamespace(scope.qualifiedName(), site);
    }
    if (!scope.kind().holdsMembers()) {
      Predicate<Decl> byMacro =
          decl ->
              decl.has(CMark.PRESUMED)
                  && decl.nameAt() <= site.offset()
                  && cValues.isDeclaredByMacro(decl);
      return NameRules.super.inScope(scope, site).or(() -> scopes.declaredIn(scope, site, byMacro));
    }
    Binding parameter = scopes.typeParameterOf(scope, site);
    return isCpp(site) && !scopes.isInHead(scope, site)
        ? parameter.or(() -> inClass(scope, site))
        : parameter;
  }

  @Override
  public Binding memberOfNamespace(Value.Namespace namespace, Site site) {
    String path = namespace.path();
    if (site.name().equals(STANDARD) && path.isEmpty()) {
      return lookup(site);
    }
    Binding found = inNamespace(path, site);
    if (found.isAbsent() || (found.hasDecls() && found.first().has(CMark.SPECIALIZATION))) {
      Binding own = found;
      found = system.find(path, site).or(() -> own);
    }
    Unit library = binder.rules(site.unit()).stubs();
    if (found.isAbsent() && library != null && (path.equals(STANDARD) || path.isEmpty())) {
      Binding known = Binding.ofDecls(scopes.inNamespace(library, path, site.name()));
      return known.isAbsent() ? unread(site, path) : known.from(path);
    }
    String[] parts = (path + ".").split("\\.", 2);
    found = found.or(() -> globals.elsewhere(path, site));
    return found.isAbsent() && globals.isOpenedByMacro(parts[0])
        ? memberOfNamespace(new Value.Namespace(outer(parts[1])), site)
        : found.or(() -> unread(site, ""));
  }

  /** A class's own name, and those of its bases, are among its members. */
  static Binding injected(Hierarchy.Ancestry ancestry, Site site) {
    for (Hierarchy.Layer layer : ancestry.layers()) {
      if (site.wants(Space.TYPE) && layer.holder().name().equals(site.name())) {
        return Binding.of(List.of(new Found(layer.holder(), layer.with(), false)));
      }
    }
    return Binding.ABSENT;
  }

  private Binding inClass(Decl type, Site site) {
    if (type.kind() == Kind.EXTENSION) {
      return binder.budget().nested(Binding.ABSENT, () -> around(type, site));
    }
    Value object = hierarchy.inside(type);
    Binding found = members.inherited(object, true, site);
    if (found.hasDecls()
        && found.first().has(CMark.PRESUMED)
        && !found.first().kind().isFunction()) {
      return Binding.ABSENT;
    }
    boolean namesTemplate =
        type.has(CMark.SPECIALIZATION)
            && type.name().equals(site.name())
            && site.has(CMark.WITH_ARGUMENTS);
    return namesTemplate
        ? found
        : found.or(() -> injected(hierarchy.of(object, site.unit()), site));
  }

  /** Searches the class or namespace that qualifies a definition, and those around it. */
  private Binding around(Decl extension, Site site) {
    Value home = hierarchy.inside(extension);
    String path = home instanceof Value.Namespace namespace ? namespace.path() : "";
    Binding found = Binding.ABSENT;
    if (home instanceof Value.Instance object) {
      Decl scope = object.type();
      for (; !scope.kind().isModule() && found.isAbsent(); scope = scope.scope()) {
        found = scope.equals(extension) ? found : inClass(scope, site);
      }
      path = Counterparts.namespaceOf(scope);
    }
    for (; !path.isEmpty() && found.isAbsent(); path = outer(path)) {
      found = inNamespace(path, site);
    }
    return found;
  }

  private Binding inNamespace(String path, Site site) {
    Binding found = globals.included(path, site);
    Unit unit = site.unit();
    Predicate<Decl> inForce =
        using -> !using.unit().equals(unit) || unit.decls().end(using.id()) <= site.offset();
    return isCpp(site)
        ? found.or(() -> scopes.through(globals.wildcards(path, unit), site, inForce))
        : found;
  }

  /** Only a macro takes a type as an argument, and a name after that may be one of its fields. */
  private Binding fieldOfArgument(Site site) {
    if (!site.has(CMark.AFTER_NAME)) {
      return Binding.ABSENT;
    }
    int before = site.reference() - 1;
    Value type = values.of(site.unit(), before);
    Site field = site.asking(site.name(), Space.VALUE);
    if (site.unit().exprs().spaces(before) == Space.TAG && type instanceof Value.External) {
      return members.of(type, field);
    }
    return type instanceof Value.Type
        ? members.inherited(type.instance(), true, field)
        : Binding.ABSENT;
  }

  /** A field that a macro seems to declare, which any other declaration comes before. */
  private Binding presumedMember(Site site) {
    Decl type = site.scope().enclosingType();
    return type == null || !isCpp(site) || scopes.isInHead(type, site)
        ? Binding.ABSENT
        : members.inherited(hierarchy.inside(type), true, site);
  }

  /** A function in the namespace of one of its arguments' types. */
  private Binding byArguments(Site site) {
    Unit unit = site.unit();
    int call = isCpp(site) && site.spaces() == CFacts.ORDINARY ? site.call() : Exprs.NONE;
    Binding found = Binding.ABSENT;
    for (int argument : call < 0 ? new int[0] : unit.exprs().operands(call)) {
      if (found.isAbsent()
          && CValues.pointee(values.of(unit, argument)) instanceof Value.Instance object
          && !object.type().isStub()) {
        String path = Counterparts.namespaceOf(object.type());
        found =
            scopes
                .declaredIn(object.type(), site, friend -> friend.kind() == Kind.FUNCTION)
                .or(() -> globals.included(path, site))
                .or(() -> object.type().isInLibrary() ? system.find(path, site) : Binding.ABSENT);
      }
    }
    return found;
  }

  /** Searches the namespaces around a site, from the innermost. */
  private static Binding aroundSite(Site site, BiFunction<String, Site, Binding> search) {
    if (site.scope().isInLibrary()) {
      return Binding.ABSENT;
    }
    String path = Counterparts.namespaceOf(site.scope());
    Binding found = search.apply(path, site);
    while (found.isAbsent() && !path.isEmpty()) {
      path = outer(path);
      found = search.apply(path, site);
    }
    return found;
  }

  /** A name that nothing declares is taken for that of a library which was not read. */
  private Binding unread(Site site, String origin) {
    system.noteUnreadable(site.file());
    return Binding.external(site.name(), origin);
  }

  private static String outer(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('.')));
  }

  private static boolean isCpp(Site site) {
    return site.file().language() != Language.C;
  }
}
