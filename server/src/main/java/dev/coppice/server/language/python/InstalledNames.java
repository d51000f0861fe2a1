package dev.coppice.server.language.python;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Value;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.UsedModules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Lists what a file can import from outside: the standard library, the packages that its project
 * requires, and the modules that the workspace imports anywhere.
 */
final class InstalledNames {
  /** Their names are legacy, belong to one platform or toolkit, or need no import. */
  private static final Pattern UNLISTED =
      Pattern.compile(
          "_.*|builtins|this|antigravity|idlelib|turtle.*|tkinter|lib2to3|distutils|pydoc.*|sre_.*"
              + "|nt.*|posix.*|genericpath|ms.*|win.*|opcode|token|pyexpat|encodings");

  private static final List<String> USUAL_SUBMODULES =
      List.of("collections.abc", "concurrent.futures", "os.path", "unittest.mock", "urllib.parse");

  private final Binder binder;
  private final PythonResolver resolver;
  private final PythonModules modules;
  private final SourceFile from;

  InstalledNames(Binder binder, PythonResolver resolver, SourceFile from) {
    this.binder = binder;
    this.resolver = resolver;
    this.modules = new PythonModules(binder, resolver);
    this.from = from;
  }

  List<Importable> all() {
    UsedModules used = new UsedModules(binder, from);
    Set<String> wanted = new TreeSet<>(USUAL_SUBMODULES);
    Set<String> required = required();
    for (String name : modules.installation(from).submodules("")) {
      if ((StandardModules.has(name) && !UNLISTED.matcher(name).matches())
          || required.contains(name.toLowerCase(Locale.ROOT))) {
        wanted.add(name);
      }
    }
    wanted.addAll(used.specifiers());
    List<Importable> found = new ArrayList<>();
    for (String module : wanted) {
      PythonResolver.Module own = resolver.find(from, PythonResolver.topOf(module));
      Binding binding =
          own != null && own.file() != null ? Binding.ABSENT : modules.find(from, module);
      if (binding.hasDecls() && binding.first().isInLibrary() && !module.equals("builtins")) {
        found.addAll(used.aliases(binder, module, ""));
        if (!module.contains(".")) {
          found.add(
              new Importable(
                  module, Kind.MODULE, module, Importable.Takes.WHOLE, used.count(module)));
        }
        Map<String, Kind> names = new LinkedHashMap<>();
        collect(binding.first(), names, new HashSet<>());
        for (String name :
            PythonResolver.isInit(binding.first().file())
                ? modules.installation(from).submodules(module)
                : List.<String>of()) {
          if (used.count(module, name) > 0) {
            names.putIfAbsent(name, Kind.MODULE);
          }
        }
        names.forEach(
            (name, kind) ->
                found.add(
                    new Importable(
                        name, kind, module, Importable.Takes.MEMBER, used.count(module, name))));
      }
    }
    return found;
  }

  /** The top-level modules that the requirements are likely to install. */
  private Set<String> required() {
    Set<String> names = new HashSet<>();
    for (Path folder : PathProbe.upwards(binder.snapshot(), from)) {
      for (String each : Requirements.of(binder.snapshot().environment(), folder)) {
        String name = each.toLowerCase(Locale.ROOT).replaceAll("[-.]", "_");
        names.addAll(List.of(name, name.replaceFirst("^py(thon)?_?", "")));
      }
    }
    return names;
  }

  private void collect(Decl module, Map<String, Kind> names, Set<Decl> seen) {
    if (!seen.add(module)) {
      return;
    }
    boolean lists = module.has(PythonMark.LISTS_EXPORTS);
    boolean passesOn =
        PythonResolver.isInit(module.file()) && !PythonResolver.isStub(module.file());
    for (Decl each : topLevel(module)) {
      if (each.kind() == Kind.WILDCARD) {
        if (binder.values().of(each.unit(), each.valueExpr()) instanceof Value.Module next) {
          collect(next.scope(), names, seen);
        }
      } else if (each.has(Flag.EXPORTED)
          || (!lists
              && !each.name().isEmpty()
              && !each.name().startsWith("_")
              && (each.kind().canBeSymbol()
                  || each.has(PythonMark.REEXPORTED)
                  || (passesOn && isOwn(each))))) {
        boolean isType = each.name().matches("\\p{Lu}.*\\p{Ll}.*");
        names.putIfAbsent(
            each.name(),
            each.kind() != Kind.ALIAS ? each.kind() : isType ? Kind.CLASS : Kind.VARIABLE);
      }
    }
  }

  private static List<Decl> topLevel(Decl scope) {
    List<Decl> found = new ArrayList<>();
    for (Decl each : scope.children()) {
      found.addAll(each.kind() == Kind.BLOCK ? topLevel(each) : List.of(each));
    }
    return found;
  }

  /** Whether a package's file takes a name from one of the package's own modules. */
  private static boolean isOwn(Decl alias) {
    Exprs exprs = alias.unit().exprs();
    int value = alias.valueExpr();
    if (!exprs.is(value, Op.MEMBER) || !exprs.is(exprs.first(value), Op.IMPORT)) {
      return false;
    }
    String module = alias.unit().imports().get(exprs.first(exprs.first(value))).specifier();
    Library library = alias.file().library();
    return module.startsWith(".")
        || (library != null
            && PythonResolver.topOf(module)
                .equals(
                    PythonResolver.topOf(Installation.dottedName(library, alias.file().path()))));
  }
}
