package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Hierarchy.Ancestry;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.script.Globals.Tier;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The members that one library adds to another's types, by {@code declare global} or {@code declare
 * module}. Any file of a program may do so, so they are sought only for a name that is found
 * nowhere else, and only in the packages that the asking file sees directly.
 */
final class Augmentations extends RuleSet {
  private final TypeSystem types;
  private final ScriptNames names;
  private final LibraryModules libraries;
  private final Globals globals;
  private final Cache<List<Object>, List<Unit>> plugins = binder.cache(List.of());

  Augmentations(TypeSystem types, ScriptNames names, LibraryModules libraries, Globals globals) {
    super(types.binder());
    this.types = types;
    this.names = names;
    this.libraries = libraries;
    this.globals = globals;
  }

  /** An added member of an object. Each global is one of the global object. */
  Binding member(Value object, Site site) {
    if (object instanceof Value.Variable self && self.of().has(ScriptMark.LITERAL)) {
      return ofDeclaredThis(self.of(), site);
    }
    Ancestry ancestry = types.ancestry(object, site.unit());
    for (Layer layer : ancestry.layers()) {
      for (Decl part : additionsTo(layer.holder(), site)) {
        Value added = types.merging.asPart(part, new Value.Instance(layer.holder(), layer.with()));
        Binding found =
            members.inherited(added, true, site.asking(site.name(), site.spaces() & ~Space.STATIC));
        if (found.hasDecls()) {
          return found;
        }
      }
    }
    return ancestry.external() instanceof Value.External outside
            && outside != object
            && ScriptNames.GLOBAL_OBJECTS.contains(outside.name())
        ? names.memberOfExternal(outside, site)
        : Binding.ABSENT;
  }

  /** What is expected of an object literal may say, by {@code ThisType}, what its methods see. */
  private Binding ofDeclaredThis(Decl literal, Site site) {
    Value expected = values.of(literal.unit(), literal.unit().decls().context(literal.id()));
    for (Layer layer : types.ancestry(expected, site.unit()).layers()) {
      Value part = new Value.Instance(layer.holder(), layer.with());
      if (Globals.standardName(part).equals("ThisType")) {
        return binder.member(
            values.typeArguments(part).get(0), TypeSystem.site(site.name(), site.unit()));
      }
    }
    return Binding.ABSENT;
  }

  private List<Decl> additionsTo(Decl type, Site site) {
    Library library = type.file().library();
    List<Decl> found = new ArrayList<>();
    if (library == null || type.isStub() || !type.kind().isClassLike()) {
      return found;
    }
    if (GlobalTable.isGlobal(type)) {
      found.addAll(globals.additions(type.name(), site.unit()));
      found.removeAll(types.merging.parts(type));
    } else {
      for (Unit unit :
          plugins.get(
              List.of(library.root(), site.unit()), () -> candidates(library, site.unit()))) {
        for (Decl each : unit.named(type.name())) {
          Decl module = each.scope();
          boolean mayHave =
              !each.declared(site.name()).isEmpty() || each.supertypeExprs().length > 0;
          if (mayHave
              && module.kind() == Kind.MODULE
              && module.has(Space.MODULE)
              && names.augments(module, type)) {
            found.add(each);
          }
        }
      }
    }
    found.removeIf(each -> each.kind() != Kind.INTERFACE || each.equals(type));
    return found;
  }

  private List<Unit> candidates(Library extended, Unit asker) {
    Set<Unit> units = new LinkedHashSet<>(globals.units(Tier.IMPORTS, asker));
    units.addAll(globals.units(Tier.TYPES, asker));
    units.addAll(libraries.pluginsOf(extended, asker));
    return List.copyOf(units);
  }
}
