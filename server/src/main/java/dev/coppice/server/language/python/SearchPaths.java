package dev.coppice.server.language.python;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.FirstLine;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Infers what would be on {@code sys.path} for each folder, from packages, project files and
 * convention. Built once for a layout; safe for all threads.
 */
final class SearchPaths {
  private static final List<String> SOURCE_FOLDERS =
      List.of("src", "lib", "python", "typings", "stubs");
  private static final Set<String> SAMPLE_FOLDERS =
      Set.of("test", "tests", "testdata", "fixtures", "examples", "docs", "vendor", "third_party");

  /**
   * A folder in which top-level modules are looked for.
   *
   * @param declared whether it is a project's own, and so comes before the standard library
   */
  record Root(Folder folder, boolean declared) {}

  private final Map<Path, Folder> folders = new HashMap<>();
  private final Set<Path> tops = new HashSet<>();

  /** For each project's folder, the roots that its project files name. */
  private final Map<Folder, List<Folder>> projects = new LinkedHashMap<>();

  /** For each top-level name, the roots anywhere that have it. */
  private final Map<String, List<Root>> providers = new HashMap<>();

  private final Map<String, Folder> renamed = new HashMap<>();
  private final Map<Folder, List<Root>> enclosing = new ConcurrentHashMap<>();
  private final Map<List<Object>, List<Root>> ranked = new ConcurrentHashMap<>();
  private final Map<Path, PytestConfig> pytest = new HashMap<>();
  private final List<Problem> problems = new ArrayList<>();

  SearchPaths(Snapshot layout) {
    tops.addAll(layout.roots());
    Set<Folder> filled = new LinkedHashSet<>();
    for (SourceFile file : layout.files(Set.of(Language.PYTHON))) {
      Folder folder = create(file.folder());
      String name = String.valueOf(file.path().getFileName());
      if (!FirstLine.decides(name)) { // A script can be run, but not imported.
        folder.files.put(name, file);
      }
      filled.add(folder);
    }
    for (Path file : layout.projectFiles()) {
      if (file.endsWith("pyproject.toml") || file.endsWith("setup.cfg")) {
        read(file, Objects.requireNonNullElse(layout.consult(file), ""));
      }
    }
    readPytest(layout);
    for (Path top : layout.roots()) {
      projects.putIfAbsent(create(top), new ArrayList<>());
    }
    for (Folder folder : filled) {
      boolean installs = folder.files.containsKey("setup.py") && !isInPackage(folder);
      if (installs || folder.files.containsKey("manage.py")) {
        projects.putIfAbsent(folder, new ArrayList<>());
      }
    }
    for (Folder project : projects.keySet()) {
      for (Folder root : rootsOf(project)) {
        offer(root, root != project);
      }
    }
    for (Folder folder : filled) {
      Folder base = folder.parent;
      if (folder.isPackage() && base != null && !base.isPackage() && !isSampleOrNested(base)) {
        boolean likely = base.name.equals("src") || base.name.replace('-', '_').equals(folder.name);
        provide(folder.name, new Root(base, likely));
      }
    }
  }

  @Nullable Folder folder(Path path) {
    return folders.get(path);
  }

  List<Problem> problems() {
    return problems;
  }

  /** The configuration under which pytest runs a folder's tests. */
  PytestConfig pytest(Path folder) {
    return Objects.requireNonNullElse(Nearness.above(pytest, folder), PytestConfig.DEFAULT);
  }

  /** The package that a project file puts in a folder of another name. */
  @Nullable Folder renamed(String dottedName) {
    return renamed.get(dottedName);
  }

  /** The roots around a folder, in the order in which its files would search them. */
  List<Root> around(Folder folder) {
    return enclosing.computeIfAbsent(folder, this::findAround);
  }

  /** Whether any project has a top-level name. */
  boolean isProvided(String name) {
    return providers.containsKey(name);
  }

  /** The roots anywhere that have a top-level name, nearest first. */
  List<Root> providing(String name, Folder from) {
    List<Root> found = providers.getOrDefault(name, List.of());
    return found.size() < 2
        ? found
        : ranked.computeIfAbsent(List.of(name, from), unused -> nearestFirst(found, from));
  }

  private static List<Root> nearestFirst(List<Root> roots, Folder from) {
    List<Root> sorted = new ArrayList<>(roots);
    sorted.sort(
        Comparator.comparingInt((Root root) -> -Nearness.shared(root.folder.path, from.path))
            .thenComparingInt(root -> root.folder.path.getNameCount()));
    return sorted;
  }

  private List<Root> findAround(Folder start) {
    List<Root> found = new ArrayList<>();
    List<Root> last = new ArrayList<>();
    for (Folder at = start; at != null; at = at.parent) {
      boolean isProject = projects.containsKey(at);
      for (Folder root : isProject ? rootsOf(at) : List.of(at)) {
        if (!root.isPackage()) {
          // A folder without __init__.py inside a package is no place to run scripts from.
          boolean nested = !isProject && isInPackage(root);
          (nested ? last : found).add(new Root(root, isProject || root.files.containsKey("os.py")));
        } else if (isProject) {
          last.add(new Root(root, false));
        }
      }
      Folder sources = at.folders.get("src");
      if (!isProject && sources != null && !sources.isPackage()) {
        found.add(new Root(sources, false));
      }
      if (tops.contains(at.path) && !at.isPackage()) {
        break;
      }
    }
    found.addAll(last);
    return found;
  }

  private List<Folder> rootsOf(Folder project) {
    Set<Folder> roots = new LinkedHashSet<>(projects.getOrDefault(project, List.of()));
    roots.add(project);
    for (String name : SOURCE_FOLDERS) {
      Folder sources = project.folders.get(name);
      if (sources != null && (name.equals("src") || !sources.isPackage())) {
        roots.add(sources);
      }
    }
    return new ArrayList<>(roots);
  }

  /**
   * Makes a project's packages known to the others; beside its project file, modules are scripts.
   */
  private void offer(Folder root, boolean modulesToo) {
    if (root.isPackage()) {
      return;
    }
    Root offered = new Root(root, !isSampleOrNested(root));
    for (String name : root.folders.keySet()) {
      provide(name.endsWith("-stubs") ? name.substring(0, name.lastIndexOf('-')) : name, offered);
    }
    for (String file : root.files.keySet()) {
      String name = file.contains(".") ? file.substring(0, file.lastIndexOf('.')) : file;
      if (modulesToo || name.equals(root.name.replace('-', '_'))) {
        provide(name, offered);
      }
    }
  }

  private void provide(String name, Root root) {
    providers.computeIfAbsent(name, unused -> new ArrayList<>()).add(root);
  }

  private boolean isSampleOrNested(Folder folder) {
    for (Folder at = folder; at != null && !tops.contains(at.path); at = at.parent) {
      if (SAMPLE_FOLDERS.contains(at.name)) {
        return true;
      }
    }
    return isInPackage(folder);
  }

  private boolean isInPackage(Folder folder) {
    for (Folder at = folder; at != null && !projects.containsKey(at); at = at.parent) {
      if (at.isPackage()) {
        return true;
      }
    }
    return false;
  }

  private void read(Path file, String text) {
    PythonProject project =
        file.endsWith("setup.cfg")
            ? PythonProject.ofSetupConfig(text)
            : PythonProject.ofToml(file, text);
    if (project.problem() != null) {
      problems.add(project.problem());
    }
    Folder home = folders.get(file.getParent());
    if (home == null) {
      return;
    }
    List<Folder> roots = projects.computeIfAbsent(home, unused -> new ArrayList<>());
    for (String relative : project.roots()) {
      Folder root = below(home, relative);
      if (root != null) {
        roots.add(root);
      }
    }
    for (Map.Entry<String, String> entry : project.packages().entrySet()) {
      Folder folder = below(home, entry.getValue());
      if (folder != null) {
        renamed.putIfAbsent(entry.getKey(), folder);
      }
    }
  }

  private void readPytest(Snapshot layout) {
    List<Path> files = layout.projectFiles();
    for (String name : PytestConfig.FILE_NAMES) {
      for (Path file : files) {
        Folder home = file.endsWith(name) ? folders.get(file.getParent()) : null;
        if (home == null || pytest.containsKey(home.path)) {
          continue;
        }
        PytestConfig config =
            PytestConfig.read(file, Objects.requireNonNullElse(layout.consult(file), ""));
        if (config != null) {
          pytest.put(home.path, config);
          for (String relative : Lists.reverse(config.roots())) {
            Folder root = below(home, relative);
            if (root != null) {
              projects.computeIfAbsent(home, unused -> new ArrayList<>()).add(0, root);
            }
          }
        }
      }
    }
  }

  private static @Nullable Folder below(Folder home, String relative) {
    Folder at = home;
    for (String name : Splitter.on('/').omitEmptyStrings().split(relative)) {
      if (at != null && !name.equals(".")) {
        at = name.equals("..") ? at.parent : at.folders.get(name);
      }
    }
    return at;
  }

  private Folder create(Path path) {
    Folder folder = folders.get(path);
    if (folder == null) {
      Folder parent = path.getParent() == null ? null : create(path.getParent());
      folder = new Folder(path, parent);
      folders.put(path, folder);
      if (parent != null) {
        parent.folders.put(folder.name, folder);
      }
    }
    return folder;
  }
}
