package dev.coppice.server.language.script;

import com.google.common.collect.ImmutableMap;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.ProjectModel;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The packages that are installed in {@code node_modules}, and TypeScript's own library: that of
 * the installed {@code typescript}, or else the bundled one.
 */
public final class ScriptProjects implements ProjectModel {
  static final String COMPILER = "typescript";

  private static final Map<String, String> INSTALLERS =
      ImmutableMap.of(
          "pnpm-lock.yaml", "pnpm install",
          "yarn.lock", "yarn install",
          "bun.lock", "bun install",
          "bun.lockb", "bun install");

  final NodeModules modules;
  private final Environment environment;
  private final Path bundled;
  private final Map<List<Path>, GlobalTable> tables = new ConcurrentHashMap<>();

  private final Map<Path, GlobalTable> editions = new ConcurrentHashMap<>();
  private final Map<Path, Optional<Path>> standardLibraries = new ConcurrentHashMap<>();

  private ScriptProjects(Environment environment) {
    this.environment = environment;
    Path folder = environment.host().bundled().resolve("typescript/lib");
    this.bundled = Objects.requireNonNullElse(environment.disk().real(folder), folder);
    this.modules = new NodeModules(environment.disk());
  }

  public static ScriptProjects of(Environment environment) {
    return environment.memo().get(ScriptProjects.class, () -> new ScriptProjects(environment));
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    if (file.startsWith(bundled)) {
      return new Library(COMPILER, bundled, Language.TYPESCRIPT);
    }
    for (int i = file.getNameCount() - 3; i >= 0; i--) {
      if (file.getName(i).toString().equals(NodeModules.FOLDER)) {
        boolean scoped = file.getName(i + 1).toString().startsWith("@");
        Path name = file.subpath(i + 1, i + (scoped ? 3 : 2));
        Path root = file.getRoot().resolve(file.subpath(0, i + 1)).resolve(name);
        return new Library(name.toString().replace('\\', '/'), root, Language.TYPESCRIPT);
      }
    }
    return null;
  }

  /**
   * The package that a link in {@code node_modules} leads to, as {@code npm link} makes it. Its
   * package.json must bear the name, so that a link cannot make a library of just any folder.
   */
  @Nullable Library linked(String name, Path folder) {
    Path root = modules.installed(name, folder);
    PackageJson manifest = root == null ? null : modules.manifest(root);
    return manifest != null && manifest.field("name").equals(name)
        ? new Library(name, manifest.folder(), Language.TYPESCRIPT)
        : null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {
    Packages packages = Packages.of(snapshot);
    for (PackageJson each : packages.all()) {
      budget.check();
      report(each, packages);
    }
    for (Path root : snapshot.roots()) {
      Path folder = standardLibrary(root);
      environment.report(
          folder == null
              ? new LibraryStatus(
                  Language.TYPESCRIPT,
                  root,
                  "",
                  List.of("TypeScript's library"),
                  "npm install --save-dev typescript")
              : new LibraryStatus(
                  Language.TYPESCRIPT, root, "TypeScript's library in " + folder, List.of(), ""));
    }
  }

  /** Tells the environment which of a package's dependencies are installed. */
  void report(PackageJson owner, Packages packages) {
    List<String> missing = new ArrayList<>();
    int found = 0;
    for (String name : owner.needed()) {
      Path root = modules.installed(name, owner.folder());
      PackageJson manifest = root == null ? null : modules.manifest(root);
      if (manifest != null && manifest.file().problem() != null) {
        missing.add(name + " (its package.json is not valid JSON)");
      } else if (root != null) {
        found++;
      } else if (packages.named(name, owner.folder()) == null) {
        missing.add(name);
      }
    }
    if (found > 0 || !missing.isEmpty()) {
      String summary = found == 0 ? "" : found + " of its dependencies in node_modules";
      environment.report(
          new LibraryStatus(
              Language.TYPESCRIPT,
              owner.file().path(),
              summary,
              missing,
              installer(owner, packages)));
    }
  }

  /** The folder of the {@code lib.*.d.ts} files that the code in a folder is compiled with. */
  @Nullable Path standardLibrary(Path folder) {
    return standardLibraries
        .computeIfAbsent(folder, unused -> Optional.ofNullable(findStandardLibrary(folder)))
        .orElse(null);
  }

  /** The globals of all editions of the language but the first, from a folder of TypeScript's. */
  GlobalTable editions(Path folder) {
    return editions.computeIfAbsent(
        folder,
        unused -> {
          List<Path> paths = new ArrayList<>(environment.disk().list(folder, "lib."));
          paths.removeIf(
              path -> {
                String name = String.valueOf(path.getFileName());
                return !Globals.isOfLanguage(name.substring("lib.".length()))
                    || name.contains(".full.")
                    || name.equals(Globals.FIRST_EDITION);
              });
          return new GlobalTable(paths);
        });
  }

  private @Nullable Path findStandardLibrary(Path folder) {
    Path installed = modules.installed(COMPILER, folder);
    for (Path each :
        installed == null ? List.of(bundled) : List.of(installed.resolve("lib"), bundled)) {
      Path first = environment.disk().real(each.resolve(Globals.FIRST_EDITION));
      if (first != null && libraryOf(first) != null) {
        return first.getParent();
      }
    }
    return null;
  }

  /** The globals of some files, which are read when the table is first asked. */
  GlobalTable table(List<Path> files) {
    return tables.computeIfAbsent(List.copyOf(files), GlobalTable::new);
  }

  private String installer(PackageJson owner, Packages packages) {
    for (PackageJson each : packages.around(owner.folder())) {
      for (Map.Entry<String, String> installer : INSTALLERS.entrySet()) {
        if (environment.disk().isFile(each.resolve(installer.getKey()))) {
          return installer.getValue();
        }
      }
    }
    return "npm install";
  }
}
