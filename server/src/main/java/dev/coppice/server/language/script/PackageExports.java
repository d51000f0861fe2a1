package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Value;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.UsedModules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Lists what a file's direct dependencies export: from their entries, and from those of their other
 * modules and of Node.js's that the workspace imports anywhere.
 */
final class PackageExports {
  /**
   * A package may have a file for each of thousands of icons. Past this many, kinds are guessed.
   */
  private static final int MOST_FOLLOWED_NAMES = 300;

  private static final Pattern IDENTIFIER = Pattern.compile("[\\p{L}$][\\p{L}\\p{N}_$]*");

  private final Binder binder;
  private final SourceFile from;

  PackageExports(Binder binder, SourceFile from) {
    this.binder = binder;
    this.from = from;
  }

  /** The packages that the file's own and those around it ask for. */
  Set<String> dependencies() {
    Set<String> names = new TreeSet<>();
    for (PackageJson each : Packages.of(binder.snapshot()).around(from.folder())) {
      names.addAll(each.needed());
      names.addAll(JsonFile.object(each.file().root(), "peerDependencies").keySet());
    }
    return names;
  }

  List<Importable> all() {
    UsedModules used = new UsedModules(binder, from);
    Set<String> direct = dependencies();
    Set<String> modules = new TreeSet<>(direct);
    modules.addAll(used.specifiers());
    List<Importable> found = new ArrayList<>();
    for (String specifier : modules) {
      Import wanted = ScriptImports.importOf(specifier);
      if (!specifier.startsWith("@types/")
          && binder.edges().resolve(from, wanted) instanceof Resolution.External) {
        Binding module = binder.rules(from.language()).names().imported(binder.unit(from), wanted);
        boolean builtIn = module.hasDecls() && !module.first().isFile();
        if (builtIn
            || specifier.startsWith("node:")
            || direct.contains(Specifiers.packageOf(specifier))) {
          found.addAll(used.aliases(binder, specifier, ScriptFacts.DEFAULT_EXPORT));
          if (module.hasDecls()) {
            addExports(module.first(), specifier, used.count(specifier), found);
          }
        }
      }
    }
    return found;
  }

  private void addExports(Decl module, String specifier, int popularity, List<Importable> found) {
    Map<String, Decl> exports = new LinkedHashMap<>();
    collect(module, exports, new HashSet<>());
    boolean follows =
        exports.values().stream().filter(each -> each.kind() == Kind.ALIAS).count()
            <= MOST_FOLLOWED_NAMES;
    exports.forEach(
        (name, decl) -> {
          List<Decl> real =
              decl.kind() != Kind.ALIAS
                  ? decl.scope().declared(name)
                  : follows ? binder.target(decl, Space.ANY).decls() : List.of();
          // Of a type and a value with one name, the value decides how it is imported.
          Kind kind =
              real.stream()
                  .map(Decl::kind)
                  .min(Comparator.comparing(ScriptStatements::isOnlyType))
                  .orElse(Kind.VARIABLE);
          found.add(new Importable(name, kind, specifier, Importable.Takes.MEMBER, popularity));
        });
  }

  private void collect(Decl module, Map<String, Decl> exports, Set<Decl> seen) {
    if (!seen.add(module)) {
      return;
    }
    List<Decl> children = module.children();
    boolean marksExports =
        module.isFile()
            || children.stream()
                .anyMatch(
                    each ->
                        each.has(Flag.EXPORTED)
                            && each.kind() == Kind.ALIAS
                            && !each.name().equals(ScriptFacts.WHOLE_EXPORT));
    for (Decl each : children) {
      if (each.kind() == Kind.WILDCARD) {
        if (binder.values().of(each.unit(), each.valueExpr()) instanceof Value.Module next) {
          collect(next.scope(), exports, seen);
        }
      } else if (each.name().equals(ScriptFacts.WHOLE_EXPORT)) {
        for (Decl whole : binder.target(each, Space.ANY).decls()) {
          if (whole.kind().isModule()) {
            collect(whole, exports, seen);
          }
        }
      } else if ((each.has(Flag.EXPORTED)
              || (!marksExports
                  && each.kind().canBeSymbol()
                  && module.declared(ScriptFacts.WHOLE_EXPORT).isEmpty()))
          && IDENTIFIER.matcher(each.name()).matches()
          && !each.name().equals(ScriptFacts.DEFAULT_EXPORT)) {
        exports.putIfAbsent(each.name(), each);
      }
    }
  }
}
