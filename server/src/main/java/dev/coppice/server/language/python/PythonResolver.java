package dev.coppice.server.language.python;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Convention;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.PythonFacts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the module that an import names, as Python would along the {@link SearchPaths}. */
public final class PythonResolver implements Resolver {
  private static final int SEARCH_PATH =
      Keys.global(Keys.hash(""), Keys.hash(PythonFacts.SEARCH_PATH));

  private static final Set<String> MODULE_ENDINGS =
      Set.of("py", "pyi", "pyc", "pyx", "pyd", "so", "dylib", "c", "cc", "cpp", "rs");

  /** Few files of a folder are modules of other kinds, so all of those can be listed. */
  private static final Predicate<String> OTHER_MODULE = PythonResolver::isOtherModule;

  /**
   * A module in the workspace.
   *
   * @param file is null for a namespace package
   * @param folder holds its submodules, if it is a package
   */
  record Module(@Nullable SourceFile file, @Nullable Folder folder) {}

  private final Snapshot layout;
  private final SearchPaths paths;
  private final Django django;
  private final List<Convention> conventions;

  public PythonResolver(Snapshot layout, Function<Context, Binder> binders) {
    this.layout = layout;
    this.paths = new SearchPaths(layout);
    this.django = new Django(layout, this);
    this.conventions = List.of(django, new Pytest(this, binders));
  }

  @Override
  public List<Convention> conventions() {
    return conventions;
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    String specifier = wanted.specifier();
    String member = wanted.member();
    String full = specifier + (member.isEmpty() || specifier.endsWith(".") ? "" : ".") + member;
    Module module = member.isEmpty() ? null : find(from, full);
    boolean isSubmodule = module != null;
    if (module == null || module.file == null) {
      module = find(from, specifier);
    }
    if (module != null && module.file != null) {
      return new Resolution.Files(
          new int[] {module.file.id()}, isStub(from) ? EdgeKind.TYPE : wanted.kind());
    }
    if (specifier.startsWith(".")) {
      boolean isFolder = isSubmodule || (module != null && member.isEmpty());
      return isFolder
          ? Resolution.NOTHING
          : onDisk(from, module == null ? specifier : full, wanted);
    }
    String top = topOf(specifier);
    if (isSubmodule || (module != null && member.isEmpty() && !top.equals(specifier))) {
      return Resolution.NOTHING;
    }
    Module owner = find(from, top);
    return owner != null && owner.file != null && owner.folder != null
        ? new Resolution.Unresolved("the package " + top + " has no source for " + specifier)
        : new Resolution.External(top);
  }

  @Override
  public List<Edges.Link> broken(SourceFile from, PackedEdges edges, Context context) {
    return context
        .memo()
        .get(MissingModules.class, () -> new MissingModules(this, paths, context))
        .in(from, edges);
  }

  @Override
  public List<Problem> problems() {
    return paths.problems();
  }

  /** The module that a dotted name, absolute or relative, means in a file. */
  @Nullable Module find(SourceFile from, String dotted) {
    Folder home = paths.folder(from.folder());
    int dots = leadingDots(dotted);
    if (home == null || dotted.isEmpty()) {
      return null;
    }
    if (dots > 0) {
      Folder base = home;
      for (int i = 1; i < dots && base != null; i++) {
        base = base.parent;
      }
      return base == null ? null : descend(base, dotted.substring(dots), isStub(from));
    }
    for (int end = dotted.length(); end > 0; end = dotted.lastIndexOf('.', end - 1)) {
      Folder renamed = paths.renamed(dotted.substring(0, end));
      if (renamed != null) {
        return descend(renamed, dotted.substring(Math.min(end + 1, dotted.length())), isStub(from));
      }
    }
    return search(from, home, dotted);
  }

  /** Where the name of a module leads that a framework is to load. */
  Resolution loaded(SourceFile from, String dotted, Import wanted) {
    Module module = find(from, dotted);
    if (module != null && module.file != null) {
      return Resolution.of(module.file, wanted);
    }
    boolean outside = !dotted.startsWith(".") && find(from, topOf(dotted)) == null;
    return outside ? new Resolution.External(topOf(dotted)) : Resolution.NOTHING;
  }

  Django django() {
    return django;
  }

  PytestConfig pytestConfig(SourceFile file) {
    return paths.pytest(file.folder());
  }

  /** The {@code conftest.py} files that pytest loads for a file, nearest first. */
  List<SourceFile> conftests(SourceFile file) {
    List<SourceFile> found = new ArrayList<>();
    for (Folder at = paths.folder(file.folder()); at != null; at = at.parent) {
      SourceFile conftest = at.files.get("conftest.py");
      if (conftest != null) {
        found.add(conftest);
      }
    }
    return found;
  }

  /** A module in a package's folder. */
  @Nullable Module submodule(Path folder, String name, SourceFile from) {
    Folder parent = paths.folder(folder);
    return parent == null ? null : descend(parent, name, isStub(from));
  }

  static String topOf(String dotted) {
    int dot = dotted.indexOf('.');
    return dot < 0 ? dotted : dotted.substring(0, dot);
  }

  private @Nullable Module search(SourceFile from, Folder home, String dotted) {
    String top = topOf(dotted);
    boolean standard = StandardModules.has(top);
    boolean stub = isStub(from);
    List<SearchPaths.Root> around = paths.around(home);
    Module namespace = null;
    // Those elsewhere are ranked only when none of those around has it.
    Iterable<SearchPaths.Root> elsewhere = () -> paths.providing(top, home).iterator();
    int passed = 0;
    for (SearchPaths.Root root : standard ? around : Iterables.concat(around, elsewhere)) {
      boolean near = passed++ < around.size();
      SourceFile first = root.folder().module(top, stub);
      if (standard && (first == null || !root.declared())) {
        continue;
      }
      // A file such as redis.py that imports its own name means the installed package.
      if (first != null && first.id() == from.id() && !isInit(first)) {
        continue;
      }
      // In a root that is neither near nor declared, a matching top-level name proves too little.
      if (!near && !root.declared() && top.length() == dotted.length()) {
        continue;
      }
      Module found = descend(root.folder(), dotted, stub);
      if (found == null && first == null) {
        found = descend(root.folder(), top + "-stubs" + dotted.substring(top.length()), true);
      }
      if (found != null && found.file != null) {
        return found;
      }
      if (first != null && isInit(first) && root.declared() && near && !extendsPath(first)) {
        return found;
      }
      namespace = namespace == null ? found : namespace;
    }
    return namespace;
  }

  private static @Nullable Module descend(Folder base, String dotted, boolean stub) {
    if (dotted.isEmpty()) {
      return new Module(base.file("__init__", stub), base);
    }
    Folder folder = base;
    int start = 0;
    for (int dot = dotted.indexOf('.'); dot >= 0; dot = dotted.indexOf('.', start)) {
      folder = folder.folders.get(dotted.substring(start, dot));
      if (folder == null) {
        return null;
      }
      start = dot + 1;
    }
    String name = dotted.substring(start);
    SourceFile file = folder.module(name, stub);
    Folder inner = file == null || isInit(file) ? folder.folders.get(name) : null;
    return file == null && inner == null ? null : new Module(file, inner);
  }

  /** A relative import of nothing indexed may be of an ignored file or a compiled module. */
  private Resolution onDisk(SourceFile from, String dotted, Import wanted) {
    int dots = leadingDots(dotted);
    String relative = "../".repeat(dots - 1) + dotted.substring(dots).replace('.', '/');
    Path target =
        Objects.requireNonNullElse(PathProbe.join(from.folder(), relative), from.folder());
    Path found = moduleOnDisk(target);
    if (found != null) {
      Path real = layout.disk().real(found);
      SourceFile file = real == null ? null : layout.file(real);
      return file == null ? new Resolution.Unindexed(found) : Resolution.of(file, wanted);
    }
    // A package may make up its submodules as it runs, as six.moves does.
    int lastDot = dotted.lastIndexOf('.');
    Module parent =
        lastDot < dots ? null : find(from, dotted.substring(0, dotted.indexOf('.', dots)));
    boolean computed = parent != null && parent.folder == null;
    return new Resolution.Unresolved(
        "no module at " + layout.relative(target), !computed, List.of(target));
  }

  /** The folder or the file that makes a path without an ending a module. */
  @Nullable Path moduleOnDisk(Path target) {
    if (layout.disk().isFolder(target)) {
      return target;
    }
    String start = target.getFileName() + ".";
    return Stream.concat(
            Stream.of("py", "pyi").map(ending -> target.resolveSibling(start + ending)),
            layout.disk().list(target.resolveSibling(""), OTHER_MODULE).stream())
        .filter(
            each ->
                String.valueOf(each.getFileName()).startsWith(start) && layout.disk().exists(each))
        .findFirst()
        .orElse(null);
  }

  /**
   * Whether a file is a module, or what one is compiled or generated from, as {@code a.py.in} is.
   */
  private static boolean yieldsModule(String name) {
    return Splitter.on('.').splitToStream(name).skip(1).anyMatch(MODULE_ENDINGS::contains);
  }

  private static boolean isOtherModule(String name) {
    return !name.matches("[^.]*\\.pyi?") && yieldsModule(name);
  }

  private static boolean extendsPath(SourceFile init) {
    return init.summary().hasKey(SEARCH_PATH);
  }

  static boolean isInit(SourceFile file) {
    return file.path().endsWith("__init__.py") || file.path().endsWith("__init__.pyi");
  }

  static boolean isStub(SourceFile file) {
    return file.path().toString().endsWith(".pyi");
  }

  static int leadingDots(String dotted) {
    int dots = 0;
    while (dots < dotted.length() && dotted.charAt(dots) == '.') {
      dots++;
    }
    return dots;
  }
}
