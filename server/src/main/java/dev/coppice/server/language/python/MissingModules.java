package dev.coppice.server.language.python;

import com.google.common.base.Splitter;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.Import;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the imports of what one of the project's own packages surely lacks: a module by its full
 * name, and a name that is neither a submodule nor in {@code __init__.py}. For one query.
 */
final class MissingModules {
  /** A package that uses one of these may make up submodules as it runs. */
  private static final List<String> MAKES_MODULES =
      List.of("__path__", "modules", "meta_path", "declare_namespace", "initpkg");

  /** One that uses one of these may have names that its text does not show. */
  private static final List<String> MAKES_NAMES =
      List.of("*", "__getattr__", "globals", "locals", "vars", "setattr", "exec", "__name__");

  private static final List<String> MANIFESTS =
      List.of("pyproject.toml", "setup.cfg", "setup.py", "requirements.txt", "Pipfile");

  private final PythonResolver resolver;
  private final SearchPaths paths;
  private final Context context;
  private final Map<Path, String> manifests = new HashMap<>();

  /** The modules that files of one folder name, as many imports share one. */
  private final Map<String, Optional<PythonResolver.Module>> modules = new HashMap<>();

  private @Nullable Path folder;

  MissingModules(PythonResolver resolver, SearchPaths paths, Context context) {
    this.resolver = resolver;
    this.paths = paths;
    this.context = context;
  }

  List<Edges.Link> in(SourceFile from, PackedEdges edges) {
    if (!from.folder().equals(folder)) {
      folder = from.folder();
      modules.clear();
    }
    List<Edges.Link> links = new ArrayList<>();
    for (Import each : from.summary().imports().get()) {
      String top = PythonResolver.topOf(each.specifier());
      boolean isOutside = edges.external().contains(top) && !paths.isProvided(top);
      Edges.Link link =
          each.implicit() || each.forms() != 0 || isOutside ? null : check(from, each);
      if (link != null) {
        links.add(link);
      }
    }
    return links;
  }

  private Edges.@Nullable Link check(SourceFile from, Import wanted) {
    String specifier = wanted.specifier();
    String member = wanted.member();
    PythonResolver.Module module = find(from, specifier);
    Folder inside = module == null ? null : module.folder();
    if (module == null) {
      return specifier.startsWith(".") ? null : absolute(from, wanted, specifier);
    } else if (inside == null || member.isEmpty() || member.startsWith("__")) {
      return null;
    }
    SourceFile init = module.file();
    if (inside.folders.containsKey(member)
        || inside.file(member, false) != null
        || (init != null && (uses(init, List.of(member)) || uses(init, MAKES_NAMES)))) {
      return null;
    }
    String full = specifier + (specifier.endsWith(".") ? "" : ".") + member;
    Import named = new Import(full, "", "", 0, wanted.kind(), false, wanted.range());
    if (!specifier.startsWith(".")) {
      return absolute(from, named, full);
    }
    // Without an __init__.py, the resolver has said so itself.
    return init == null || uses(init, MAKES_MODULES) ? null : missing(named, inside, member);
  }

  private Edges.@Nullable Link absolute(SourceFile from, Import wanted, String dotted) {
    List<String> names = Splitter.on('.').splitToList(dotted);
    PythonResolver.Module top = names.size() < 2 ? null : find(from, names.get(0));
    Folder at = top == null ? null : top.folder();
    if (at == null || !isOwn(at, from) || resolver.find(from, dotted) != null) {
      return null;
    }
    Folder home = at;
    for (String name : names.subList(1, names.size())) {
      SourceFile init = at.file("__init__", false);
      // A plain module may make up submodules too, and stubs may be partial.
      if (at.file(name, false) != null
          || (init != null && (PythonResolver.isStub(init) || uses(init, MAKES_MODULES)))) {
        return null;
      }
      Folder inner = at.folders.get(name);
      if (inner == null) {
        return mayBeInstalled(home, at, name) ? null : missing(wanted, at, name);
      }
      at = inner;
    }
    return null;
  }

  private Edges.@Nullable Link missing(Import wanted, Folder parent, String name) {
    Path path = PathProbe.join(parent.path, name);
    if (path == null || resolver.moduleOnDisk(path) != null) {
      return null;
    }
    String reason = "no module at " + context.snapshot().relative(path);
    return new Edges.Link(wanted, Resolution.broken(reason, List.of(path)));
  }

  /** Whether a top-level package is a project's, and no folder that merely has a library's name. */
  private boolean isOwn(Folder top, SourceFile from) {
    Folder root = top.parent;
    Folder home = paths.folder(from.folder());
    if (root == null || home == null) {
      return false;
    }
    if (!top.isPackage()) {
      // Any distribution may add to a namespace package, unless that has the project's name.
      return declares(top, "name\\s*+=\\s*+[\"']?%s[\"']?,?\\s*+$");
    }
    return MANIFESTS.stream().anyMatch(name -> disk().isFile(root.path.resolve(name)))
        || Stream.concat(paths.around(home).stream(), paths.providing(top.name, home).stream())
            .anyMatch(each -> each.folder() == root && each.declared());
  }

  /** Whether the project depends on a namesake of its package, or on a plugin that adds to it. */
  private boolean mayBeInstalled(Folder top, Folder parent, String name) {
    boolean isNamesake =
        declares(top, "^%s\\s*+($|[<>=!~]=|[<>])|[\"']%s\\s*+([<>=!~]=|[<>])")
            && !declares(top, "name\\s*+=\\s*+[\"']?%s\\b");
    String rest = parent.isPackage() ? "[\\w.-]*" + spellings(name) : "\\w";
    return isNamesake || declares(top, "(?<![\\w./-])%s[-_]" + rest);
  }

  /** Whether a manifest around a package matches a pattern, with that package's name filled in. */
  private boolean declares(Folder top, String pattern) {
    return Pattern.compile("(?im)" + pattern.replace("%s", spellings(top.name)))
        .matcher(manifests.computeIfAbsent(top.path, this::manifestsAbove))
        .find();
  }

  private static String spellings(String name) {
    return Pattern.quote(name).replace("_", "\\E[-_.]\\Q");
  }

  private String manifestsAbove(Path top) {
    StringBuilder text = new StringBuilder();
    for (Path at = top.getParent();
        at != null && context.snapshot().rootOf(at) != null;
        at = at.getParent()) {
      for (String name : MANIFESTS) {
        Path file = at.resolve(name);
        text.append(disk().isFile(file) ? disk().consult(file) : "").append('\n');
      }
    }
    return text.toString();
  }

  private boolean uses(SourceFile layoutsVersion, List<String> names) {
    SourceFile file = Objects.requireNonNull(context.snapshot().file(layoutsVersion.id()));
    Unit unit = context.unit(file);
    return unit.isLost()
        || file.summary().truncated()
        || names.stream().anyMatch(name -> unit.name(name) >= 0);
  }

  private PythonResolver.@Nullable Module find(SourceFile from, String dotted) {
    return modules
        .computeIfAbsent(dotted, unused -> Optional.ofNullable(resolver.find(from, dotted)))
        .orElse(null);
  }

  private Disk disk() {
    return context.snapshot().disk();
  }
}
