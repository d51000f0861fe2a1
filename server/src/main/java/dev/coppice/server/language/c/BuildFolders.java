package dev.coppice.server.language.c;

import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Finds compilation databases in build folders, which the walk does not see if they are ignored.
 */
final class BuildFolders {
  static final String DATABASE = "compile_commands.json";

  /** How far below a workspace folder a project with a build folder of its own is looked for. */
  private static final int PROJECT_LEVELS = 3;

  /** How far below a build folder, as {@code out/build/board/debug} is three below. */
  private static final int BUILD_LEVELS = 4;

  /** A folder with more entries holds a build's products, and not one folder for each preset. */
  private static final int FEW_ENTRIES = 200;

  private static final Predicate<String> BUILD_FOLDER =
      Pattern.compile("(?i)(.*[-_.])?(build(s|dir)?|bld|out(put)?|debug|release|pio)([-_.].*)?")
          .asMatchPredicate();
  private static final List<String> MANIFESTS = List.of("CMakeLists.txt", "meson.build");

  /** What lies at the top of one build's tree. Below it are that build's own files. */
  private static final List<String> TOPS = List.of(DATABASE, "CMakeCache.txt", "build.ninja");

  private BuildFolders() {}

  /** The databases: those of outer projects first, and in each project the shallowest first. */
  static List<Path> databases(Snapshot layout) {
    Disk disk = layout.disk();
    Set<Path> withSources = new HashSet<>();
    for (SourceFile file : layout.files(Set.of(Language.C, Language.CPP))) {
      Path folder = file.folder();
      while (folder != null && withSources.add(folder)) {
        folder = folder.getParent();
      }
    }
    List<Path> found = new ArrayList<>();
    for (Path project : projects(layout, withSources)) {
      List<Path> level = disk.list(project, BUILD_FOLDER);
      if (disk.isFile(project.resolve(DATABASE))) {
        found.add(project.resolve(DATABASE));
      }
      for (int depth = 0; depth <= BUILD_LEVELS; depth++) {
        List<Path> next = new ArrayList<>();
        for (Path folder : level) {
          if (disk.isFile(folder.resolve(DATABASE))) {
            found.add(folder.resolve(DATABASE));
          }
          // A preset's folder may lie in one that was itself built in.
          if (depth == 0 || (depth < BUILD_LEVELS && !holdsAny(folder, TOPS, disk))) {
            next.addAll(below(folder, disk));
          }
        }
        level = next;
      }
    }
    return found;
  }

  /** The workspace folders, the folders of sources in them, and deeper ones with a manifest. */
  private static Set<Path> projects(Snapshot layout, Set<Path> withSources) {
    Set<Path> projects = new TreeSet<>(layout.roots());
    for (Path folder : withSources) {
      Path root = layout.rootOf(folder);
      int depth = root == null ? Integer.MAX_VALUE : folder.getNameCount() - root.getNameCount();
      if (depth == 1 || (depth <= PROJECT_LEVELS && holdsAny(folder, MANIFESTS, layout.disk()))) {
        projects.add(folder);
      }
    }
    return projects;
  }

  private static List<Path> below(Path folder, Disk disk) {
    if (!disk.isFolder(folder)) {
      return List.of();
    }
    List<Path> entries = disk.list(folder, "");
    return entries.size() > FEW_ENTRIES ? List.of() : entries;
  }

  private static boolean holdsAny(Path folder, List<String> names, Disk disk) {
    return names.stream().anyMatch(name -> disk.isFile(folder.resolve(name)));
  }
}
