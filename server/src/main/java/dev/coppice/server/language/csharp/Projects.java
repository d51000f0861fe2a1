package dev.coppice.server.language.csharp;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.CSharpForms;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Which project a file is in, and which others that one sees. The project files of one folder count
 * as one project, and so do all files outside any. Safe for all threads once built.
 */
final class Projects {
  /** How near a file is to one that asks. */
  static final int OWN = 0;

  static final int REFERENCED = 1;
  static final int UNRELATED = 2;

  private static final String SHARED_SETTINGS = "Directory.Build.props";

  private static final class Project {
    final List<Path> references = new ArrayList<>();
    final List<Using> usings = new ArrayList<>();
  }

  private final Project loose = new Project();
  private final Map<Path, Project> byFolder = new HashMap<>();
  private final Map<Path, List<Project>> linkers = new HashMap<>();
  private final Map<Path, ProjectFile> read = new HashMap<>();
  private final List<Problem> problems = new ArrayList<>();
  private final Map<Integer, List<Project>> byFile = new ConcurrentHashMap<>();
  private final Map<Project, Set<Project>> reaches = new ConcurrentHashMap<>();

  Projects(Snapshot layout) {
    for (Path path : layout.projectFiles()) {
      Path folder = path.getParent();
      if (folder != null && path.toString().endsWith(".csproj")) {
        Project project = byFolder.computeIfAbsent(folder, unused -> new Project());
        add(project, folder, read(layout, path));
        add(project, folder, sharedSettings(layout, folder));
      }
    }
    for (SourceFile file : layout.declaring(Keys.global(Keys.hash(""), Keys.hash("*")))) {
      if (file.language() == Language.C_SHARP) {
        addGlobalUsings(file);
      }
    }
  }

  List<Problem> problems() {
    return problems;
  }

  List<Using> globalUsings(SourceFile file) {
    return of(file).get(0).usings;
  }

  int distance(SourceFile from, SourceFile to) {
    Project own = of(from).get(0);
    Set<Project> reach = reaches.computeIfAbsent(own, this::reach);
    int distance = UNRELATED;
    for (Project each : of(to)) {
      distance =
          Math.min(distance, each == own ? OWN : reach.contains(each) ? REFERENCED : UNRELATED);
    }
    return distance;
  }

  /** The project of the nearest folder, and then those that link to the file. Never empty. */
  private List<Project> of(SourceFile file) {
    return byFile.computeIfAbsent(
        file.id(),
        unused -> {
          List<Project> found = new ArrayList<>();
          boolean housed = false;
          for (Path path = file.path(); path != null; path = path.getParent()) {
            found.addAll(linkers.getOrDefault(path, List.of()));
            Project project = housed ? null : byFolder.get(path);
            if (project != null) {
              found.add(0, project);
              housed = true;
            }
          }
          return found.isEmpty() ? List.of(loose) : found;
        });
  }

  private Set<Project> reach(Project start) {
    Set<Project> seen = new HashSet<>();
    List<Project> open = new ArrayList<>(List.of(start));
    for (int i = 0; i < open.size(); i++) {
      for (Path reference : open.get(i).references) {
        Project next = byFolder.get(reference.getParent());
        if (next != null && seen.add(next)) {
          open.add(next);
        }
      }
    }
    return seen;
  }

  private void add(Project project, Path folder, @Nullable ProjectFile file) {
    if (file != null) {
      project.references.addAll(file.references);
      project.usings.addAll(file.usings);
      for (Path linked : file.linked) {
        if (!linked.startsWith(folder)) {
          linkers.computeIfAbsent(linked, unused -> new ArrayList<>()).add(project);
        }
      }
    }
  }

  private void addGlobalUsings(SourceFile file) {
    for (Import each : file.summary().imports().get()) {
      if (each.within().equals(CSharpForms.EVERYWHERE)) {
        for (Project project : of(file)) {
          project.usings.add(new Using(each.form(), each.specifier(), each.member(), "", file));
        }
      }
    }
  }

  private @Nullable ProjectFile sharedSettings(Snapshot layout, Path start) {
    ProjectFile found = null;
    for (Path folder = start;
        found == null && folder != null && layout.rootOf(folder) != null;
        folder = folder.getParent()) {
      found = read(layout, folder.resolve(SHARED_SETTINGS));
    }
    return found;
  }

  private @Nullable ProjectFile read(Snapshot layout, Path path) {
    String text = read.containsKey(path) ? null : layout.consult(path);
    if (text != null) {
      ProjectFile file = new ProjectFile(path, text);
      read.put(path, file);
      if (file.problem != null) {
        problems.add(file.problem);
      }
    }
    return read.get(path);
  }
}
