package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.NameRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import java.util.List;

/** What modules and namespaces export, and what scripts leave in the global scope. */
final class ScriptNames extends RuleSet implements NameRules {
  private static final List<String> GLOBAL_OBJECTS = List.of("window", "globalThis", "global");

  private final Merging merging;

  /** Ends the cycles of modules that export each other whole. */
  private final Cache<List<Object>, Binding> membersOfWholes = binder.cache(Binding.ABSENT);

  ScriptNames(Binder binder, Merging merging) {
    super(binder);
    this.merging = merging;
  }

  @Override
  public Binding lookup(Site site) {
    Site asked = site.asking(site.name(), site.spaces() & ~Space.MODULE);
    return scopes
        .outwards(asked)
        .or(() -> builtin(asked))
        .or(() -> global(asked))
        .or(() -> assignedGlobal(asked))
        .or(() -> Binding.external(site.name(), ""));
  }

  @Override
  public Binding inScope(Decl scope, Site site) {
    if (scope.kind() == Kind.ENUM) {
      return scopes.declaredIn(scope, site.asking(site.name(), Space.STATIC), any -> true);
    }
    Binding found = NameRules.super.inScope(scope, site);
    if (found.isAbsent() && scope.has(ScriptMark.SELF_NAMED) && scope.name().equals(site.name())) {
      return Binding.of(scope);
    }
    return found.isAbsent() && scope.kind() == Kind.MODULE && !scope.name().isEmpty()
        ? inNamespaces(scope, site)
        : found;
  }

  @Override
  public Binding imported(Unit unit, Import wanted) {
    Binding target = NameRules.super.imported(unit, wanted);
    if (!target.hasDecls()) {
      Binding ambient = global(Site.hidden(wanted.specifier(), Space.MODULE, unit.root()));
      // In a module, such a declaration only adds to a package.
      if (!ambient.hasDecls() || ambient.first().unit().root().has(ScriptMark.ES_MODULE)) {
        return target;
      }
      target = ambient;
    }
    Binding whole = wanted.is(ScriptForm.REQUIRE) ? whole(target.first()) : Binding.ABSENT;
    return whole.isAbsent() ? target : whole;
  }

  @Override
  public Binding memberOfModule(Decl module, Site site) {
    Binding found = module.isFile() ? exported(module, site) : inNamespaces(module, site);
    if (found.isAbsent() && module.isFile() && ScriptResolver.isDeclarationFile(module.file())) {
      found =
          scopes.declaredIn(
              module, site, decl -> decl.kind() != Kind.ALIAS && decl.scope().isFile());
    }
    boolean isDefault = site.name().equals(ScriptFacts.DEFAULT_EXPORT);
    if (found.isAbsent() && !isDefault) {
      found = scopes.through(module.declared("*"), site, any -> true);
    }
    Binding whole = found.isAbsent() ? whole(module) : Binding.ABSENT;
    if (!whole.isAbsent()) {
      return isDefault
          ? whole
          : membersOfWholes.get(
              List.of(module, site.name()),
              site.spaces(),
              () -> binder.member(values.of(whole), site));
    }
    if (!found.isAbsent() || !module.isFile()) {
      return found;
    }
    // CommonJS gives its exports as the default, and a component's file stands for the component.
    return isDefault
            && (module.file().language().isComponent() || !module.has(ScriptMark.ES_MODULE))
        ? Binding.of(module)
        : throughLibraries(module, site);
  }

  @Override
  public Binding memberOfExternal(Value.External outside, Site site) {
    Binding found = Binding.ABSENT;
    if (!outside.origin().isEmpty()) {
      Binding stubs = builtin(site.asking(outside.origin(), Space.MODULE));
      found = stubs.hasDecls() ? memberOfModule(stubs.first(), site) : found;
    } else if (GLOBAL_OBJECTS.contains(outside.name())) {
      found = binder.member(values.of(global(site.asking("Window", Space.TYPE))).instance(), site);
      found = found.hasDecls() ? found : global(site);
    }
    return found.hasDecls()
        ? found.from(outside.origin())
        : NameRules.super.memberOfExternal(outside, site);
  }

  /** Whether an interface in {@code declare module "name"} adds to a type. */
  boolean augments(Decl module, Decl type) {
    Import augmented =
        new Import(module.name(), "", "", Form.bits(), EdgeKind.TYPE, true, module.nameRange());
    Binding target = NameRules.super.imported(module.unit(), augmented);
    Site site = Site.hidden(type.name(), Space.TYPE, module);
    return target.hasDecls() && memberOfModule(target.first(), site).decls().contains(type);
  }

  /** A member of any of the namespaces that merge with a declaration. */
  Binding inNamespaces(Decl decl, Site site) {
    Binding found = Binding.ABSENT;
    for (Decl part : merging.parts(decl)) {
      if (found.isAbsent() && part.kind() == Kind.MODULE) {
        found = scopes.declaredIn(part, site, any -> true);
      }
    }
    return found;
  }

  /** What a file adds to {@code exports} after it has made a declaration its whole export. */
  Binding besideWhole(Decl holder, Site site) {
    Decl file = holder.unit().root();
    Binding found = exported(file, site);
    Binding whole = found.isAbsent() ? found : whole(file);
    boolean same =
        whole.hasDecls() && (whole.first().equals(holder) || whole.first().equals(holder.scope()));
    return same ? found : Binding.ABSENT;
  }

  /**
   * The global of the site's name, from the nearest file. Which of several scripts a page loads is
   * not known, so that is a guess unless their declarations merge.
   */
  private Binding global(Site site) {
    List<Decl> all = merging.globals(site);
    if (all.isEmpty()) {
      return Binding.ABSENT;
    }
    SourceFile nearest = Nearness.nearest(all.stream().map(Decl::file).toList(), site.file());
    Binding found = Binding.ofDecls(all.stream().filter(decl -> decl.file() == nearest).toList());
    all.removeIf(decl -> decl.file() == nearest || merging.parts(found.first()).contains(decl));
    return all.isEmpty() ? found : found.asPossible();
  }

  /** A global that some file makes by assigning to the global object. */
  private Binding assignedGlobal(Site site) {
    Site asked = site.asking(site.name(), Space.STATIC);
    for (String object : site.spaces() == Space.TYPE ? List.<String>of() : GLOBAL_OBJECTS) {
      Binding found = members.inherited(new Value.External(object, ""), false, asked);
      if (found.hasDecls()) {
        return found;
      }
    }
    return Binding.ABSENT;
  }

  private Binding exported(Decl file, Site site) {
    return scopes.declaredIn(file, site, decl -> decl.has(Flag.EXPORTED) && decl.scope().isFile());
  }

  private Binding whole(Decl module) {
    List<Decl> assigned = module.declared(ScriptFacts.WHOLE_EXPORT);
    return assigned.isEmpty()
        ? Binding.ABSENT
        : binder.follow(List.of(new Found(assigned.get(0))), Space.ANY);
  }

  /** A name that a file does not export itself may come from a package that it re-exports. */
  private Binding throughLibraries(Decl file, Site site) {
    for (Decl wildcard : file.declared("*")) {
      if (values.of(file.unit(), wildcard.valueExpr()) instanceof Value.External outside) {
        return Binding.external(site.name(), outside.origin());
      }
    }
    return Binding.ABSENT;
  }
}
