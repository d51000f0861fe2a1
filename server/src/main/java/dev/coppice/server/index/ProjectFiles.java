package dev.coppice.server.index;

import java.util.Set;

/** The files that are no source, but tell a resolver how to read a project. */
public final class ProjectFiles {
  private static final Set<String> NAMES =
      Set.of(
          ".coppice.json",
          "package.json",
          "deno.json",
          "deno.jsonc",
          "pnpm-workspace.yaml",
          "pyproject.toml",
          "setup.cfg",
          "pytest.ini",
          ".pytest.ini",
          "pytest.toml",
          ".pytest.toml",
          "tox.ini",
          "pom.xml",
          "build.gradle",
          "build.gradle.kts",
          "go.mod",
          "go.work",
          "Cargo.toml",
          "compile_commands.json",
          "composer.json",
          "Gemfile");

  private ProjectFiles() {}

  public static boolean isProjectFile(String name) {
    return NAMES.contains(name)
        || name.endsWith(".csproj")
        || name.endsWith(".gemspec")
        || (name.endsWith(".json") && (name.startsWith("tsconfig") || name.startsWith("jsconfig")));
  }
}
