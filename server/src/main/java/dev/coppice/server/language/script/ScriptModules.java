package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.ScriptForms;
import dev.coppice.worker.facts.Space;
import java.util.List;

/** What modules and namespaces export, and what scripts leave in the global scope. */
final class ScriptModules {
  private static final Value.Namespace GLOBAL = new Value.Namespace("");
  private static final List<String> GLOBAL_OBJECTS = List.of("window", "globalThis", "global");

  private ScriptModules() {}

  /** All global declarations of the site's name. */
  static List<Decl> globals(Binder binder, Site site) {
    List<Decl> found = binder.scopes().globals(GLOBAL, site);
    found.removeIf(
        decl -> decl.kind() == Kind.ALIAS || (decl.has(Flag.EXPORTED) && decl.scope().isFile()));
    return found;
  }

  /** The global of the site's name; of several files' globals, the nearest file's. */
  static Binding global(Binder binder, Site site) {
    List<Decl> found = globals(binder, site);
    if (!found.isEmpty()) {
      SourceFile nearest = Nearness.nearest(found.stream().map(Decl::file).toList(), site.file());
      found.removeIf(decl -> decl.file() != nearest);
    }
    return Binding.ofDecls(found);
  }

  /** A global that some file makes by assigning to the global object. */
  static Binding assignedGlobal(Binder binder, Site site) {
    Binding found = Binding.ABSENT;
    for (String object : site.spaces() == Space.TYPE ? List.<String>of() : GLOBAL_OBJECTS) {
      found =
          found.hasDecls()
              ? found
              : binder
                  .members()
                  .inherited(
                      new Value.External(object, ""),
                      false,
                      site.asking(site.name(), ScriptForms.STATIC));
    }
    return found;
  }

  /** What the workspace adds to {@code window} or {@code globalThis}. */
  static Binding ofGlobalObject(Binder binder, String object, Site site) {
    if (!GLOBAL_OBJECTS.contains(object)) {
      return Binding.ABSENT;
    }
    Value window = binder.values().of(global(binder, site.asking("Window", Space.TYPE))).instance();
    Binding found = binder.member(window, site);
    return found.hasDecls() ? found : global(binder, site);
  }

  /** What an import brings, given the file or the outside package that it leads to. */
  static Binding imported(Binder binder, Unit unit, Import wanted, Binding target) {
    if (!target.hasDecls()) {
      Binding ambient =
          global(binder, Site.hidden(wanted.specifier(), ScriptForms.AMBIENT, unit.root()));
      // In a module, such a declaration only adds to a package.
      if (!ambient.hasDecls() || ambient.first().unit().root().has(ScriptForms.ES_MODULE)) {
        return target;
      }
      target = ambient;
    }
    Binding whole =
        (wanted.form() & ScriptForms.REQUIRE) == 0 ? Binding.ABSENT : whole(binder, target.first());
    return whole.isAbsent() ? target : whole;
  }

  static Binding exported(Binder binder, Decl module, Site site) {
    Binding found =
        module.isFile() ? marked(binder, module, site) : inNamespaces(binder, module, site);
    if (found.isAbsent() && module.isFile() && ScriptResolver.isDeclarationFile(module.file())) {
      found =
          binder
              .scopes()
              .declaredIn(module, site, decl -> decl.kind() != Kind.ALIAS && decl.scope().isFile());
    }
    boolean isDefault = site.name().equals(ScriptForms.DEFAULT_EXPORT);
    if (found.isAbsent() && !isDefault) {
      found = binder.scopes().through(module.declared("*"), site, any -> true);
    }
    Binding whole = found.isAbsent() ? whole(binder, module) : Binding.ABSENT;
    if (!whole.isAbsent()) {
      return isDefault
          ? whole
          : binder.once(
              site.name(),
              module,
              site.spaces(),
              Binding.ABSENT,
              () -> memberOfWhole(binder, whole, site));
    }
    if (!found.isAbsent() || !module.isFile()) {
      return found;
    }
    // CommonJS gives its exports as the default, and a component's file stands for the component.
    Language language = module.file().language();
    boolean isScript =
        language == Language.TYPESCRIPT
            || language == Language.TSX
            || language == Language.JAVASCRIPT;
    return isDefault && !(isScript && module.has(ScriptForms.ES_MODULE))
        ? Binding.of(module)
        : throughOutside(binder, module, site);
  }

  /** A member of any of the namespaces that merge with a declaration. */
  static Binding inNamespaces(Binder binder, Decl decl, Site site) {
    for (Decl part : Merging.parts(binder, decl)) {
      Binding found =
          part.kind() == Kind.MODULE
              ? binder.scopes().declaredIn(part, site, any -> true)
              : Binding.ABSENT;
      if (!found.isAbsent()) {
        return found;
      }
    }
    return Binding.ABSENT;
  }

  /** What a file adds to {@code exports} after it has made a declaration its whole export. */
  static Binding besideWhole(Binder binder, Decl holder, Site site) {
    Decl file = holder.unit().root();
    Binding found = marked(binder, file, site);
    if (found.isAbsent()) {
      return found;
    }
    Binding whole = whole(binder, file);
    boolean same =
        whole.hasDecls() && (whole.first().equals(holder) || whole.first().equals(holder.scope()));
    return same ? found : Binding.ABSENT;
  }

  private static Binding memberOfWhole(Binder binder, Binding whole, Site site) {
    return binder.member(binder.values().of(whole), site);
  }

  private static Binding marked(Binder binder, Decl file, Site site) {
    return binder
        .scopes()
        .declaredIn(file, site, decl -> decl.has(Flag.EXPORTED) && decl.scope().isFile());
  }

  private static Binding whole(Binder binder, Decl module) {
    List<Decl> assigned = module.declared(ScriptForms.WHOLE_EXPORT);
    return assigned.isEmpty()
        ? Binding.ABSENT
        : binder.follow(List.of(new Found(assigned.get(0))), Space.ANY);
  }

  /** A name that a file does not export itself may come from a package that it re-exports. */
  private static Binding throughOutside(Binder binder, Decl file, Site site) {
    for (Decl wildcard : file.declared("*")) {
      if (binder.values().of(file.unit(), wildcard.valueExpr()) instanceof Value.External outside) {
        return Binding.external(site.name(), outside.origin());
      }
    }
    return Binding.ABSENT;
  }
}
