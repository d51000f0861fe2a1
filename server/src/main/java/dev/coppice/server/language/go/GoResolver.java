package dev.coppice.server.language.go;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
   */
  private record View(
      List<Map.Entry<String, Path>> modules,
      List<Path> trees,
      List<String> required,
      Map<String, Object> answers) {}

  private final Snapshot layout;
  private final Map<Path, GoPackage> packages = new HashMap<>();
  private final Map<Path, ModuleFile> modules = new LinkedHashMap<>();
  private final Map<Path, ModuleFile> workspaces = new LinkedHashMap<>();
  private final Map<Path, View> viewsByFolder = new ConcurrentHashMap<>();
  private final Map<Path, View> viewsByModule = new ConcurrentHashMap<>();

  public GoResolver(Snapshot layout) {
    this.layout = layout;
    Map<Path, List<SourceFile>> byFolder = new HashMap<>();
    for (SourceFile file : layout.files(Set.of(Language.GO))) {
      String name = String.valueOf(file.path().getFileName());
      if (!isTest(file) && !name.startsWith("_") && !name.startsWith(".")) {
        byFolder.computeIfAbsent(file.folder(), unused -> new ArrayList<>()).add(file);
      }
    }
    byFolder.forEach((folder, files) -> packages.put(folder, packageOf(folder, files)));
    for (Path file : layout.projectFiles()) {
      if (file.endsWith("go.mod") || file.endsWith("go.work")) {
        read(file);
      }
    }
    for (Path root : layout.roots()) {
      // A go.work is often ignored by Git, and the workspace may be a part of a module.
      read(root.resolve("go.work"));
      for (Path at = root; at != null && !modules.containsKey(at); at = at.getParent()) {
        if (read(at.resolve("go.mod"))) {
          break;
        }
      }
    }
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
      return folder != null && Files.isDirectory(folder)
          ? new Resolution.Unindexed(folder)
          : new Resolution.Unresolved(
              "no folder " + path, folder == null || !Files.exists(Path.of(folder + ".go")));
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
        return new Resolution.Unresolved("the module " + name + " has no such package", false);
      }
    }
    return new Resolution.External(outside.isEmpty() ? path : outside);
  }

  @Override
  public List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    for (Map<Path, ModuleFile> files : List.of(modules, workspaces)) {
      for (ModuleFile file : files.values()) {
        if (file.problem() != null) {
          problems.add(file.problem());
        }
      }
    }
    return problems;
  }

  /** The workspace's package that a file means by an import path. */
  @Nullable GoPackage find(SourceFile from, String path) {
    if (path.startsWith(".")) {
      return packages.get(PathProbe.join(from.folder(), path));
    }
    View view = viewOf(from.folder());
    Object answer = view.answers.get(path);
    if (answer == null) {
      answer = Objects.requireNonNullElse(search(view, path), path);
      view.answers.put(path, answer);
    }
    return answer instanceof GoPackage found ? found : null;
  }

  private @Nullable GoPackage search(View view, String path) {
    for (Map.Entry<String, Path> module : view.modules) {
      if (holds(module.getKey(), path)) {
        Path home = module.getValue();
        GoPackage found =
            packages.get(PathProbe.join(home, "." + path.substring(module.getKey().length())));
        ModuleFile owner = found == null ? null : Nearness.above(modules, found.folder);
        // A folder with a go.mod of its own is no part of the module around it.
        if (found != null && (owner == null || home.startsWith(owner.folder()))) {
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
    View view = viewsByFolder.get(folder);
    if (view == null) {
      ModuleFile module = Nearness.above(modules, folder);
      view =
          module == null
              ? viewWithoutModule(folder)
              : viewsByModule.computeIfAbsent(module.folder(), unused -> viewFrom(module));
      viewsByFolder.put(folder, view);
    }
    return view;
  }

  private View viewFrom(ModuleFile own) {
    Map<String, Path> local = new HashMap<>();
    List<Path> trees = new ArrayList<>(List.of(own.folder().resolve("vendor")));
    for (ModuleFile other : byNearness(own.folder())) {
      // One that is required comes from the module cache, whatever lies beside it.
      if (!own.required().contains(other.path()) && hasHost(other)) {
        local.putIfAbsent(other.path(), other.folder());
      }
      if (other.path().equals("std") && own.folder().startsWith(other.folder())) {
        trees.add(other.folder());
      }
    }
    local.putAll(own.replaced());
    ModuleFile workspace = Nearness.above(workspaces, own.folder());
    if (workspace != null && workspace.used().contains(own.folder())) {
      trees.add(0, workspace.folder().resolve("vendor"));
      List<ModuleFile> members = new ArrayList<>(modules.values());
      members.removeIf(member -> !workspace.used().contains(member.folder()));
      members.forEach(member -> local.putAll(member.replaced()));
      local.putAll(workspace.replaced());
      members.forEach(member -> local.put(member.path(), member.folder()));
    }
    local.put(own.path(), own.folder());
    return view(local, own.required(), trees);
  }

  /** As under a GOPATH: every {@code vendor} and {@code src} folder above counts. */
  private View viewWithoutModule(Path folder) {
    List<Path> trees = new ArrayList<>();
    for (Path at = folder; at != null; at = at.getParent()) {
      trees.add(at.endsWith("src") ? at : at.resolve("vendor"));
    }
    Map<String, Path> local = new HashMap<>();
    for (ModuleFile other : byNearness(folder)) {
      if (hasHost(other)) {
        local.putIfAbsent(other.path(), other.folder());
      }
    }
    return view(local, List.of(), trees);
  }

  private static View view(Map<String, Path> local, List<String> required, List<Path> trees) {
    local.remove("");
    List<Map.Entry<String, Path>> sorted = new ArrayList<>(local.entrySet());
    sorted.sort(Comparator.comparingInt(module -> -module.getKey().length()));
    return new View(sorted, trees, required, new ConcurrentHashMap<>());
  }

  /** A sample module called "errors" must not hide the standard package from its neighbours. */
  private static boolean hasHost(ModuleFile module) {
    return module.path().contains(".");
  }

  private List<ModuleFile> byNearness(Path folder) {
    List<ModuleFile> all = new ArrayList<>(modules.values());
    all.sort(Comparator.comparingInt(module -> -Nearness.shared(module.folder(), folder)));
    return all;
  }

  private boolean read(Path file) {
    String text = layout.consult(file);
    if (text != null) {
      ModuleFile parsed = ModuleFile.parse(file, text);
      (file.endsWith("go.mod") ? modules : workspaces).put(parsed.folder(), parsed);
    }
    return text != null;
  }

  /** A package has the files of all builds, and the name that most of them give it. */
  private static GoPackage packageOf(Path folder, List<SourceFile> files) {
    Map<String, Integer> votes = new HashMap<>();
    String name = "";
    for (SourceFile file : files) {
      String own = file.summary().packageName();
      int weight = own.equals(String.valueOf(folder.getFileName())) ? 100 : 2;
      int count = votes.merge(own, own.isEmpty() || own.equals("main") ? 0 : weight, Integer::sum);
      name = name.isEmpty() || count > votes.getOrDefault(name, 0) ? own : name;
    }
    int[] ids = new int[files.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = files.get(i).id();
    }
    return new GoPackage(folder, name, ids);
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
