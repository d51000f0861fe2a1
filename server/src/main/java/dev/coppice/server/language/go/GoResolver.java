package dev.coppice.server.language.go;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the package at an import path as the go command would: in the importer's module, in those
 * that {@code replace} and {@code go.work} name, and in {@code vendor}.
 */
public final class GoResolver implements Resolver {
  /** The files that an import of a folder brings in. */
  record GoPackage(Path folder, String name, int[] files) {}

  /**
   * Where the files of one folder find packages.
   *
   * @param modules the folder of each module by its path, the longest path first
   * @param trees folders below which a package lies at its whole import path
   * @param required the modules that come from outside
   * @param found what each import path that was asked for leads to
   */
  private record View(
      List<Map.Entry<String, Path>> modules,
      List<Path> trees,
      List<String> required,
      Map<String, Optional<GoPackage>> found) {}

  private final Snapshot layout;
  private final Map<Path, GoPackage> packages = new HashMap<>();
  private final GoModules manifests;
  private final Map<Path, ModuleFile> modules;
  private final Map<Path, View> viewsByFolder = new ConcurrentHashMap<>();
  private final Map<ModuleFile, View> viewsByModule = new ConcurrentHashMap<>();

  public GoResolver(Snapshot layout) {
    this.layout = layout;
    manifests = GoModules.of(layout);
    modules = manifests.modules;
    Map<Path, List<SourceFile>> byFolder = new HashMap<>();
    for (SourceFile file : layout.files(Set.of(Language.GO))) {
      if (isImported(file.path())) {
        byFolder.computeIfAbsent(file.folder(), unused -> new ArrayList<>()).add(file);
      }
    }
    byFolder.forEach((folder, files) -> packages.put(folder, packageOf(folder, files)));
  }

  /** Whether a file is one of those that an import of its folder brings in, for some build. */
  static boolean isImported(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(".go")
        && !name.endsWith("_test.go")
        && !name.startsWith("_")
        && !name.startsWith(".");
  }

  static boolean isTest(SourceFile file) {
    return file.path().toString().endsWith("_test.go");
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    String path = wanted.specifier();
    GoPackage found = find(from, path);
    if (found != null) {
      return new Resolution.Files(found.files, isGuest(from) ? EdgeKind.LAZY : wanted.kind());
    }
    if (path.startsWith(".")) {
      // The bare compiler also takes the name of one file, without its ending.
      Path folder = PathProbe.join(from.folder(), path);
      return folder != null && layout.disk().isFolder(folder)
          ? new Resolution.Unindexed(folder)
          : new Resolution.Unresolved(
              "no folder " + path,
              folder == null || !layout.disk().exists(Path.of(folder + ".go")),
              Stream.ofNullable(folder).toList());
    }
    View view = viewOf(from.folder());
    String outside = "";
    for (String module : view.required) {
      outside = holds(module, path) && module.length() > outside.length() ? module : outside;
    }
    for (Map.Entry<String, Path> module : view.modules) {
      String name = module.getKey();
      if (holds(name, path)
          && name.length() >= outside.length()
          && layout.rootOf(module.getValue()) != null) {
        Path folder = PathProbe.join(module.getValue(), "." + path.substring(name.length()));
        return new Resolution.Unresolved(
            "the module " + name + " has no such package",
            false,
            Stream.ofNullable(folder).toList());
      }
    }
    return new Resolution.External(outside.isEmpty() ? path : outside);
  }

  @Override
  public List<Edges.Link> broken(SourceFile from, PackedEdges edges, Context context) {
    return edges.unresolved() == 0
        ? List.of()
        : context
            .memo()
            .get(MissingPackages.class, () -> new MissingPackages(this, context.snapshot()))
            .in(from);
  }

  @Override
  public List<Problem> problems() {
    return Stream.concat(modules.values().stream(), manifests.workspaces.values().stream())
        .flatMap(file -> Stream.ofNullable(file.problem))
        .toList();
  }

  /** The workspace's package that a file means by an import path. */
  @Nullable GoPackage find(SourceFile from, String path) {
    if (path.startsWith(".")) {
      return packages.get(PathProbe.join(from.folder(), path));
    }
    View view = viewOf(from.folder());
    return view.found
        .computeIfAbsent(path, unused -> Optional.ofNullable(search(view, path)))
        .orElse(null);
  }

  private @Nullable GoPackage search(View view, String path) {
    for (Map.Entry<String, Path> module : view.modules) {
      if (holds(module.getKey(), path)) {
        Path home = module.getValue();
        GoPackage found =
            packages.get(PathProbe.join(home, "." + path.substring(module.getKey().length())));
        ModuleFile owner = found == null ? null : Nearness.above(modules, found.folder);
        // A folder with a go.mod of its own is no part of the module around it.
        if (found != null && (owner == null || home.startsWith(owner.folder))) {
          return found;
        }
      }
    }
    for (Path tree : view.trees) {
      GoPackage found = packages.get(PathProbe.join(tree, path));
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private View viewOf(Path folder) {
    return viewsByFolder.computeIfAbsent(
        folder,
        unused -> {
          ModuleFile module = Nearness.above(modules, folder);
          return module == null
              ? viewWithoutModule(folder)
              : viewsByModule.computeIfAbsent(module, this::viewFrom);
        });
  }

  private View viewFrom(ModuleFile own) {
    Map<String, Path> local = nearestModules(own.folder);
    // A required module comes from the module cache, whatever lies beside it.
    own.required.keySet().forEach(local::remove);
    List<Path> trees = new ArrayList<>(List.of(own.folder.resolve("vendor")));
    for (ModuleFile other : modules.values()) {
      if (other.path.equals("std") && own.folder.startsWith(other.folder)) {
        trees.add(other.folder);
      }
    }
    local.putAll(own.replaced);
    ModuleFile workspace = manifests.workspaceOf(own);
    if (workspace != null) {
      trees.add(0, workspace.folder.resolve("vendor"));
      List<ModuleFile> members = manifests.membersOf(workspace);
      members.forEach(member -> local.putAll(member.replaced));
      local.putAll(workspace.replaced);
      members.forEach(member -> local.put(member.path, member.folder));
    }
    local.put(own.path, own.folder);
    return view(local, List.copyOf(own.required.keySet()), trees);
  }

  /** As under a GOPATH: every {@code vendor} and {@code src} folder above counts. */
  private View viewWithoutModule(Path folder) {
    List<Path> trees = new ArrayList<>();
    for (Path at = folder; at != null; at = at.getParent()) {
      trees.add(at.endsWith("src") ? at : at.resolve("vendor"));
    }
    return view(nearestModules(folder), List.of(), trees);
  }

  private static View view(Map<String, Path> local, List<String> required, List<Path> trees) {
    local.remove("");
    List<Map.Entry<String, Path>> sorted = new ArrayList<>(local.entrySet());
    sorted.sort(Comparator.comparingInt(module -> -module.getKey().length()));
    return new View(sorted, trees, required, new ConcurrentHashMap<>());
  }

  /** The folder of each of the workspace's modules by its path; of namesakes, the nearest. */
  private Map<String, Path> nearestModules(Path folder) {
    Comparator<Path> nearness = Comparator.comparingInt(each -> Nearness.shared(each, folder));
    Map<String, Path> found = new HashMap<>();
    for (ModuleFile module : modules.values()) {
      // A path without a host, such as "errors", would hide a standard package.
      if (module.path.contains(".")) {
        found.merge(module.path, module.folder, BinaryOperator.maxBy(nearness));
      }
    }
    return found;
  }

  /**
   * A package has the files of all builds. Files that no build includes may give it another name:
   * then the folder's name wins, else the commonest one besides {@code main}.
   */
  private static GoPackage packageOf(Path folder, List<SourceFile> files) {
    Multiset<String> names = LinkedHashMultiset.create();
    files.forEach(file -> names.add(file.summary().packageName()));
    Comparator<String> preference =
        Comparator.<String, Boolean>comparing(name -> !name.isEmpty() && !name.equals("main"))
            .thenComparing(String.valueOf(folder.getFileName())::equals)
            .thenComparingInt(names::count);
    String name = Collections.max(names.elementSet(), preference);
    return new GoPackage(folder, name, files.stream().mapToInt(SourceFile::id).toArray());
  }

  /**
   * Whether a file is a program in another package's folder, such as its generator. Its imports do
   * not load with that package, and so close no cycle.
   */
  private boolean isGuest(SourceFile file) {
    GoPackage host =
        file.summary().packageName().equals("main") ? packages.get(file.folder()) : null;
    return host != null && !host.name.equals("main");
  }

  private static boolean holds(String module, String path) {
    return path.startsWith(module)
        && (path.length() == module.length() || path.charAt(module.length()) == '/');
  }
}
