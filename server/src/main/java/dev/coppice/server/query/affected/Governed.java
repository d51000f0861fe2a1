package dev.coppice.server.query.affected;

import dev.coppice.server.index.ProjectFiles;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.worker.facts.Language;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which source files a file governs without being imported by them, such as a manifest. */
final class Governed {
  /** The starts of the names that configure each family of languages, or its usual test runners. */
  private static final Map<Language, List<String>> SETTINGS =
      Map.of(
          Language.TYPESCRIPT,
          List.of(
              "package.json",
              "package-lock.",
              "npm-shrinkwrap.",
              "yarn.lock",
              "pnpm-",
              "bun.lock",
              "tsconfig",
              "jsconfig",
              "jest.config.",
              "jest.setup.",
              "vitest.config.",
              "vitest.setup.",
              "vite.config.",
              "babel.config.",
              ".babelrc",
              ".mocharc",
              "playwright.config."),
          Language.PYTHON,
          List.of(
              "pyproject.toml",
              "setup.cfg",
              "setup.py",
              "pytest.ini",
              "tox.ini",
              "requirements",
              "poetry.lock",
              "uv.lock",
              "Pipfile"),
          Language.JAVA,
          List.of("pom.xml", "build.gradle", "settings.gradle", "gradle.properties"),
          Language.GO,
          List.of("go.mod", "go.sum", "go.work"),
          Language.RUST,
          List.of("Cargo.", "build.rs", "rust-toolchain"),
          Language.CPP,
          List.of("compile_commands.json", "CMakeLists.txt", "Makefile", "meson.build"));

  private Governed() {}

  static List<SourceFile> by(Snapshot snapshot, Path changed) {
    String name = String.valueOf(changed.getFileName());
    Set<Language> families = EnumSet.noneOf(Language.class);
    Language own = Language.ofFileName(name);
    SETTINGS.forEach(
        (family, starts) -> {
          for (String start : starts) {
            // A source file such as requirements.py merely starts like one.
            if (name.startsWith(start) && (own == null || start.contains("."))) {
              families.add(family);
            }
          }
        });
    boolean isOtherProject =
        families.isEmpty() && ProjectFiles.isProjectFile(name) && !name.startsWith(".");
    Set<Path> folders = new HashSet<>();
    if (name.equals("compile_commands.json")) {
      folders.addAll(snapshot.roots()); // It lies in a build folder.
    } else if (!families.isEmpty() || isOtherProject) {
      folders.add(changed.resolveSibling(""));
    }
    if (name.endsWith(".json")) {
      for (Path heir : heirs(snapshot, changed)) {
        folders.add(heir.resolveSibling(""));
        families.add(Language.TYPESCRIPT);
      }
    }
    List<SourceFile> governed = new ArrayList<>();
    for (Path folder : folders) {
      for (SourceFile file : snapshot.files()) {
        if ((isOtherProject || families.stream().anyMatch(file.language()::isKin))
            && file.path().startsWith(folder)) {
          governed.add(file);
        }
      }
    }
    return governed;
  }

  /**
   * The tsconfigs that may extend a file, at any remove. A package's name may mean any tsconfig.
   */
  private static Set<Path> heirs(Snapshot snapshot, Path changed) {
    Set<Path> heirs = new HashSet<>();
    Deque<Path> pending = new ArrayDeque<>(List.of(changed));
    for (Path base; (base = pending.poll()) != null; ) {
      for (Path path : snapshot.projectFiles()) {
        JsonFile config = isTsConfig(path) ? JsonFile.read(snapshot, path) : null;
        if (config != null && mayExtend(config, base) && heirs.add(path)) {
          pending.add(path);
        }
      }
    }
    return heirs;
  }

  private static boolean mayExtend(JsonFile config, Path base) {
    for (String written : JsonFile.strings(config.root().get("extends"))) {
      String full = written.endsWith(".json") ? written : written + ".json";
      try {
        if (written.startsWith(".")
            ? config.folder().resolve(full).normalize().equals(base)
            : base.endsWith(full.substring(full.lastIndexOf('/') + 1))
                || (base.endsWith("tsconfig.json") && !written.endsWith(".json"))) {
          return true;
        }
      } catch (InvalidPathException e) {
        // It names no file.
      }
    }
    return false;
  }

  private static boolean isTsConfig(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith("tsconfig") || name.startsWith("jsconfig");
  }
}
