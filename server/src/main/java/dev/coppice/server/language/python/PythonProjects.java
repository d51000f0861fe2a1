package dev.coppice.server.language.python;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Preference;
import dev.coppice.server.resolve.ProjectModel;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Which {@link Installation} each Python file imports from, and what that lacks. */
public final class PythonProjects implements ProjectModel {
  private static final List<String> MANIFESTS =
      List.of("pyproject.toml", "setup.cfg", "setup.py", "requirements.txt", "Pipfile");

  /** The installations of a layout's folders, and of the roots of libraries. */
  private record Choices(Map<Path, Installation> ofFolders, Map<Path, Installation> ofLibraries) {
    static Choices of(Snapshot layout) {
      return layout
          .layoutMemo()
          .get(
              Choices.class,
              () -> new Choices(new ConcurrentHashMap<>(), new ConcurrentHashMap<>()));
    }
  }

  private final Environment environment;
  private final Disk disk;
  private final Interpreters interpreters;
  private final Map<Optional<Path>, Installation> installations = new ConcurrentHashMap<>();

  private final Set<Path> reported = ConcurrentHashMap.newKeySet();

  private PythonProjects(Environment environment) {
    this.environment = environment;
    this.disk = environment.disk();
    this.interpreters = new Interpreters(environment);
  }

  public static PythonProjects of(Environment environment) {
    return environment.memo().get(PythonProjects.class, () -> new PythonProjects(environment));
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    Path typeshed = Installation.typeshed(environment);
    if (file.startsWith(typeshed)) {
      return new Library(Installation.STANDARD_LIBRARY, typeshed, Language.PYTHON);
    }
    boolean inWorkspace = environment.roots().stream().anyMatch(file::startsWith);
    if (inWorkspace && environmentAround(file) == null) {
      return null;
    }
    for (Path at = file.getParent(); at != null; at = at.getParent()) {
      if (at.endsWith("site-packages") || at.endsWith("dist-packages")) {
        return Installation.libraryAt(at, file);
      }
      boolean versioned = Interpreter.minorIn(String.valueOf(at.getFileName())) >= 0;
      if ((versioned || at.endsWith("Lib")) && disk.isFile(at.resolve("os.py"))) {
        return new Library(Installation.STANDARD_LIBRARY, at, Language.PYTHON);
      }
    }
    for (Path root : environment.roots()) {
      Interpreter own = interpreters.own(root, disk);
      Path editable = installation(own == null ? interpreters.around(root) : own).rootOf(file);
      if (editable != null) {
        return Installation.libraryAt(editable, file);
      }
    }
    return null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {
    reportOn(snapshot, projectFolders(snapshot));
  }

  /** Tells the environment what the projects around a file lack, as an import has found nothing. */
  void explain(Snapshot snapshot, SourceFile file) {
    reportOn(snapshot, PathProbe.upwards(snapshot, file));
  }

  /** The installation that a file imports from. */
  Installation of(Snapshot snapshot, SourceFile file) {
    Library library = file.library();
    return library == null
        ? at(snapshot, file.folder())
        : Choices.of(snapshot)
            .ofLibraries
            .computeIfAbsent(library.root(), root -> holding(snapshot, root));
  }

  /** That of the nearest project at or above a folder which has an environment of its own. */
  private Installation at(Snapshot snapshot, Path folder) {
    Map<Path, Installation> chosen = Choices.of(snapshot).ofFolders;
    Installation found = chosen.get(folder);
    if (found == null) {
      Path parent = folder.getParent();
      boolean isTop = parent == null || snapshot.rootOf(parent) == null;
      Interpreter own =
          isTop || isProject(folder) ? interpreters.own(folder, snapshot.disk()) : null;
      if (own == null && parent != null && !isTop) {
        found = at(snapshot, parent);
      } else {
        found = installation(own == null ? interpreters.around(folder) : own);
      }
      chosen.put(folder, found);
    }
    return found;
  }

  /**
   * The first project's installation that has a library's root on its search path. All of them
   * share typeshed, which is read for the version of the first that is a virtual environment.
   */
  private Installation holding(Snapshot snapshot, Path root) {
    Path prefix = environmentAround(root);
    Interpreter around = prefix == null ? null : Interpreter.in(environment, prefix);
    if (around != null) {
      return installation(around);
    }
    List<Installation> all = new ArrayList<>();
    projectFolders(snapshot).forEach(folder -> all.add(at(snapshot, folder)));
    Preference.keep(all, each -> root.equals(each.rootOf(root)));
    Preference.keep(
        all,
        each -> {
          Interpreter interpreter = each.interpreter();
          return interpreter != null && Interpreter.isEnvironment(disk, interpreter.prefix());
        });
    return all.isEmpty() ? installation(null) : all.get(0);
  }

  private @Nullable Path environmentAround(Path path) {
    Path at = path.getParent();
    while (at != null && !Interpreter.isEnvironment(disk, at)) {
      at = at.getParent();
    }
    return at;
  }

  private Installation installation(@Nullable Interpreter interpreter) {
    return installations.computeIfAbsent(
        Optional.ofNullable(interpreter).map(Interpreter::prefix),
        unused -> new Installation(environment, interpreter));
  }

  private boolean isProject(Path folder) {
    return MANIFESTS.stream().anyMatch(name -> disk.isFile(folder.resolve(name)));
  }

  /** The workspace folders and the projects in them that have Python files, by path. */
  private List<Path> projectFolders(Snapshot snapshot) {
    Set<Path> folders = new TreeSet<>();
    for (SourceFile file : snapshot.files(Set.of(Language.PYTHON))) {
      if (!folders.contains(file.folder())) {
        folders.addAll(PathProbe.upwards(snapshot, file));
      }
    }
    folders.removeIf(folder -> !snapshot.roots().contains(folder) && !isProject(folder));
    return List.copyOf(folders);
  }

  private void reportOn(Snapshot snapshot, List<Path> folders) {
    for (Path folder : folders) {
      if ((snapshot.roots().contains(folder) || isProject(folder)) && reported.add(folder)) {
        Installation installation = at(snapshot, folder);
        Interpreter interpreter = installation.interpreter();
        List<String> missing = Requirements.missing(environment, folder, installation);
        String remedy = missing.isEmpty() ? "" : Requirements.remedy(disk, folder);
        if (!disk.isFolder(Installation.typeshed(environment))) {
          missing.add("typeshed, which this build of Coppice lacks");
        }
        String found =
            interpreter == null
                ? "no interpreter"
                : "Python 3." + interpreter.minor() + " in " + interpreter.prefix();
        environment.report(new LibraryStatus(Language.PYTHON, folder, found, missing, remedy));
      }
    }
  }
}
