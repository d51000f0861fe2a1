package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Import;
import java.util.List;
import java.util.function.Predicate;

/** The names that Python's libraries add to completion. */
final class PythonCompletion extends RuleSet implements CompletionRules {
  private final PythonModules modules;

  PythonCompletion(Binder binder, PythonModules modules) {
    super(binder);
    this.modules = modules;
  }

  @Override
  public List<String> globalNames(Site site, Predicate<String> wanted) {
    Binding builtins = modules.standard("builtins", site.unit());
    return builtins.hasDecls()
        ? builtins.first().children().stream().map(Decl::name).toList()
        : List.of();
  }

  @Override
  public List<String> libraryNames(Value.Namespace namespace, Site site, Predicate<String> wanted) {
    return namespace.folder() == null
        ? modules.installation(site.file()).submodules(namespace.path())
        : List.of();
  }

  /** A library's package offers its modules too. Those that it imports are about to be needed. */
  @Override
  public List<Value> impliedReceivers(Decl module, Site site) {
    SourceFile file = module.file();
    Library library = file.library();
    if (library == null
        || !module.isFile()
        || module.unit().equals(site.unit())
        || !PythonResolver.isInit(file)) {
      return List.of();
    }
    modules.prefetch(
        file, module.unit().imports().stream().map(Import::specifier).distinct().toList());
    return List.of(new Value.Namespace(Installation.dottedName(library, file.path())));
  }

  /** A stub's private names, such as its type variables, may not exist when the code runs. */
  @Override
  public boolean isOffered(Decl decl, Site site) {
    return !decl.isInLibrary()
        || !PythonResolver.isStub(decl.file())
        || !decl.scope().isFile()
        || !decl.name().startsWith("_")
        || decl.name().endsWith("__");
  }
}
