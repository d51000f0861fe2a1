package dev.coppice.server.language.script;

import com.google.common.base.Suppliers;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A layout's package.json files, and which of them a package manager would link under a name. One
 * that merely bears the name, such as a test's stand-in, is not linked. Safe for all threads.
 */
final class Packages {
  private static final String PNPM_WORKSPACE = "pnpm-workspace.yaml";
  private static final List<String> LOCAL_PROTOCOLS =
      List.of("file:", "link:", "portal:", "workspace:");

  private final Snapshot layout;
  private final Map<Path, PackageJson> byFolder = new HashMap<>();
  private final Map<String, List<PackageJson>> byName = new HashMap<>();
  private final Map<Path, List<PackageJson>> around = new ConcurrentHashMap<>();
  private final Map<Path, Path> homes = new ConcurrentHashMap<>();

  /** The globs of each workspace, by its root; none for a plain package. */
  private final Map<Path, List<String>> workspaces = new HashMap<>();

  private final Supplier<Set<String>> dependencies = Suppliers.memoize(this::findDependencies);
  private final List<Problem> problems = new ArrayList<>();

  static Packages of(Snapshot layout) {
    return layout.layoutMemo().get(Packages.class, () -> new Packages(layout));
  }

  private Packages(Snapshot layout) {
    this.layout = layout;
    List<Path> paths = new ArrayList<>(layout.projectFiles());
    paths.addAll(aboveRoots(layout, "package.json"));
    for (Path path : paths) {
      if (path.endsWith(PNPM_WORKSPACE)) {
        addWorkspace(path, PnpmWorkspace.globs(layout, path, problems));
      }
      JsonFile file = path.endsWith("package.json") ? JsonFile.read(layout, path) : null;
      if (file != null) {
        PackageJson found = new PackageJson(file);
        byFolder.put(found.folder(), found);
        byName.computeIfAbsent(found.field("name"), unused -> new ArrayList<>()).add(found);
        addWorkspace(path, found.workspaces());
        Optional.ofNullable(file.problem()).ifPresent(problems::add);
      }
    }
    for (Path root : layout.roots()) {
      JsonFile lerna =
          byFolder.containsKey(root) ? JsonFile.read(layout, root.resolve("lerna.json")) : null;
      if (lerna != null) {
        addWorkspace(lerna.path(), JsonFile.strings(lerna.root().get("packages")));
      }
    }
  }

  List<Problem> problems() {
    return problems;
  }

  /** Those within the workspace. */
  Collection<PackageJson> all() {
    return byFolder.values().stream().filter(each -> layout.rootOf(each.folder()) != null).toList();
  }

  /**
   * For each workspace folder that has no project file with one of these names, the nearest above
   * it. The search ends with the repository.
   */
  static Set<Path> aboveRoots(Snapshot layout, String... names) {
    Set<Path> found = new LinkedHashSet<>();
    for (Path root : layout.roots()) {
      for (Path at = root; at != null; at = at.getParent()) {
        List<Path> here = Stream.of(names).map(at::resolve).filter(layout.disk()::isFile).toList();
        here.stream().filter(each -> layout.rootOf(each) == null).forEach(found::add);
        if (!here.isEmpty() || layout.disk().exists(at.resolve(".git"))) {
          break;
        }
      }
    }
    return found;
  }

  /** Whether any package depends on one from outside, which an install may hoist for all. */
  boolean isDependedOn(String name) {
    return dependencies.get().contains(name) && !byName.containsKey(name);
  }

  private Set<String> findDependencies() {
    Set<String> names = new HashSet<>();
    byFolder.values().forEach(each -> names.addAll(each.dependencies()));
    return names;
  }

  /** Whether a package that a folder is in depends on another. */
  boolean dependsOn(Path folder, String name) {
    return user(folder, name) != null;
  }

  /** The nearest package around a folder that depends on one of some others. */
  @Nullable PackageJson user(Path folder, String... names) {
    for (PackageJson each : around(folder)) {
      for (String name : names) {
        if (!each.dependency(name).isEmpty()) {
          return each;
        }
      }
    }
    return null;
  }

  @Nullable PackageJson in(Path folder) {
    return byFolder.get(folder);
  }

  /** The folder of the nearest package or workspace, or else the workspace folder. */
  Path home(Path folder) {
    return homes.computeIfAbsent(folder, this::findHome);
  }

  private Path findHome(Path folder) {
    Path at = folder;
    while (at != null && !workspaces.containsKey(at) && !layout.roots().contains(at)) {
      at = at.getParent();
    }
    return at == null ? folder : at;
  }

  /** The packages that a folder is in, nearest first. */
  List<PackageJson> around(Path folder) {
    return around.computeIfAbsent(folder, this::findAround);
  }

  private List<PackageJson> findAround(Path folder) {
    List<PackageJson> found = new ArrayList<>();
    for (Path at = folder; at != null; at = at.getParent()) {
      PackageJson here = byFolder.get(at);
      if (here != null) {
        found.add(here);
      }
    }
    return List.copyOf(found);
  }

  /** The workspace's own package that a name means in a folder, if it means one. */
  @Nullable PackageJson named(String name, Path folder) {
    String wanted = "";
    for (PackageJson importer : around(folder)) {
      if (importer.field("name").equals(name) && importer.hasExports()) {
        return importer;
      }
      wanted = importer.dependency(name);
      String local =
          LOCAL_PROTOCOLS.stream().anyMatch(wanted::startsWith)
              ? wanted.substring(wanted.indexOf(':') + 1)
              : wanted;
      if (local.startsWith(".") || (!local.equals(wanted) && !wanted.startsWith("workspace:"))) {
        return byFolder.get(importer.resolve(local));
      }
      if (wanted.startsWith("workspace:") && local.lastIndexOf('@') > 0) {
        name = local.substring(0, local.lastIndexOf('@'));
      }
      if (!wanted.isEmpty()) {
        break;
      }
    }
    List<PackageJson> namesakes = new ArrayList<>(byName.getOrDefault(name, List.of()));
    namesakes.sort(Comparator.comparingInt(each -> -Nearness.shared(each.folder(), folder)));
    for (PackageJson each : namesakes) {
      if (isMemberBeside(each, folder) && satisfies(each.field("version"), wanted)) {
        return each;
      }
    }
    for (PackageJson each : namesakes) {
      if (wanted.startsWith("workspace:") || isLinked(each, name, folder)) {
        return each;
      }
    }
    return null;
  }

  private boolean isMemberBeside(PackageJson member, Path folder) {
    for (Path root = folder; root != null; root = root.getParent()) {
      if (Globs.lists(root, workspaces.getOrDefault(root, List.of()), member.folder())) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether some other tool has linked the package into a {@code node_modules} above the folder.
   */
  private boolean isLinked(PackageJson member, String name, Path folder) {
    for (Path at = folder; at != null && layout.rootOf(at) != null; at = at.getParent()) {
      if (member
          .folder()
          .equals(layout.disk().real(Specifiers.resolve(at, "node_modules/" + name)))) {
        return true;
      }
    }
    return false;
  }

  /** A dependency on another major version, or on another source, is fetched and not linked. */
  private static boolean satisfies(String version, String wanted) {
    if (wanted.startsWith("npm:") || wanted.contains("://") || wanted.startsWith("github:")) {
      return false;
    }
    String major = wanted.replaceFirst("^[~^=]?(\\d+)\\.[\\w.+-]*$", "$1");
    return major.equals(wanted)
        || version.isEmpty()
        || version.startsWith("0.0.0")
        || version.startsWith(major + ".");
  }

  private void addWorkspace(Path file, List<String> globs) {
    workspaces.computeIfAbsent(file.getParent(), unused -> new ArrayList<>()).addAll(globs);
  }
}
