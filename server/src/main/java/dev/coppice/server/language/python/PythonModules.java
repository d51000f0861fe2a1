package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.PythonForms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Names that are reached through modules: their own, their submodules, and star imports. */
final class PythonModules {
  private final PythonResolver resolver;

  PythonModules(PythonResolver resolver) {
    this.resolver = resolver;
  }

  /** The module that a dotted name, absolute or relative, means in a file. */
  Binding named(Binder binder, SourceFile from, String dotted) {
    PythonResolver.Module module = resolver.find(from, dotted);
    if (module != null) {
      return bound(binder, module, dotted);
    }
    return dotted.startsWith(".")
        ? Binding.UNKNOWN
        : Binding.external(dotted, PythonResolver.topOf(dotted));
  }

  Binding inModule(Binder binder, Decl module, Site site) {
    boolean isPackage = PythonResolver.isInit(module.file());
    Binding submodule = isPackage ? below(binder, module.file().folder(), site) : Binding.ABSENT;
    // In its own "from . import m", a package has no m yet.
    boolean importsOwn = site.unit().equals(module.unit()) && !submodule.isAbsent();
    if (site.spaces() == PythonForms.SUBMODULE || importsOwn) {
      return submodule;
    }
    Binding found = binder.scopes().declaredIn(module, site, decl -> true);
    if (found.isAbsent()) {
      found = starred(binder, module, site);
    }
    return found.state() == Binding.State.EXACT || submodule.isAbsent() ? found : submodule;
  }

  /** A namespace with a folder is a relative one; any other may have parts under several roots. */
  Binding inNamespace(Binder binder, Value.Namespace namespace, Site site) {
    return namespace.folder() == null
        ? named(binder, site.file(), namespace.child(site.name()).path())
        : below(binder, namespace.folder(), site);
  }

  /** What a scope's star imports bring, of which a later one replaces an earlier. */
  Binding starred(Binder binder, Decl scope, Site site) {
    List<Decl> wildcards = new ArrayList<>(scope.declared("*"));
    Collections.reverse(wildcards);
    return binder.scopes().through(wildcards, site, each -> brings(binder, each, site.name()));
  }

  /** A package's {@code from .m import x} gives it the name m too. */
  Binding loadedBy(Binder binder, Unit unit, Site site) {
    if (PythonResolver.isInit(unit.file())) {
      for (Import each : unit.imports()) {
        if (each.specifier().startsWith(".")
            && PythonResolver.topOf(each.specifier().substring(1)).equals(site.name())) {
          return below(binder, unit.file().folder(), site);
        }
      }
    }
    return Binding.ABSENT;
  }

  private static boolean brings(Binder binder, Decl wildcard, String name) {
    Value source = binder.values().of(wildcard.unit(), wildcard.valueExpr());
    if (!(source instanceof Value.Module module)) {
      return source instanceof Value.External;
    }
    List<Decl> declared = module.scope().declared(name);
    if (!declared.isEmpty() && module.scope().has(PythonForms.LISTS_EXPORTS)) {
      return declared.get(0).has(Flag.EXPORTED);
    }
    return !name.startsWith("_") || !module.scope().declared("__all__").isEmpty();
  }

  private Binding below(Binder binder, Path folder, Site site) {
    PythonResolver.Module module = resolver.submodule(folder, site.name(), site.file());
    return module == null ? Binding.ABSENT : bound(binder, module, "." + site.name());
  }

  private static Binding bound(Binder binder, PythonResolver.Module module, String dotted) {
    if (module.file() == null) {
      boolean relative = dotted.startsWith(".");
      Path folder = relative && module.folder() != null ? module.folder().path : null;
      return Binding.to(new Value.Namespace(dotted, folder));
    }
    SourceFile current = binder.snapshot().file(module.file().id());
    return current == null ? Binding.UNKNOWN : Binding.of(binder.unit(current).root());
  }
}
