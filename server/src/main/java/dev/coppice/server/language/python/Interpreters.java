package dev.coppice.server.language.python;

import com.google.common.hash.Hashing;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Host;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses the interpreter that a project's user would run. */
final class Interpreters {
  private static final List<String> USUAL_NAMES = List.of(".venv", "venv");

  private final Environment environment;
  private final Disk disk;
  private final Host host;

  Interpreters(Environment environment) {
    this.environment = environment;
    this.disk = environment.disk();
    this.host = environment.host();
  }

  /**
   * The environment that belongs to a project: one in its folder, or the one that Poetry or Pipenv
   * keeps for it.
   *
   * @param lister lists the project's folder, whose other changes should not renew the environment
   */
  @Nullable Interpreter own(Path project, Disk lister) {
    Interpreter found = usualIn(project);
    if (found != null) {
      return found;
    }
    for (Path each : lister.list(project, "")) {
      if (Interpreter.isEnvironment(lister, each)) {
        return Interpreter.in(environment, each);
      }
    }
    found = disk.isFile(project.resolve("pyproject.toml")) ? ofPoetry(project) : null;
    return found == null && disk.isFile(project.resolve("Pipfile")) ? ofPipenv(project) : found;
  }

  /** For a workspace folder without an environment: an active one, one above it, or the PATH's. */
  @Nullable Interpreter around(Path root) {
    Interpreter found = named("VIRTUAL_ENV");
    for (Path at = root.getParent(); found == null && at != null; at = at.getParent()) {
      found = usualIn(at);
    }
    found = found == null ? named("CONDA_PREFIX") : found;
    for (Path programs : host.paths("PATH")) {
      found = found == null ? onPath(programs, root) : found;
    }
    return found;
  }

  private @Nullable Interpreter usualIn(Path folder) {
    for (String name : USUAL_NAMES) {
      if (Interpreter.isEnvironment(disk, folder.resolve(name))) {
        return Interpreter.in(environment, folder.resolve(name));
      }
    }
    return null;
  }

  private @Nullable Interpreter named(String variable) {
    Path prefix = host.path(variable);
    return prefix == null ? null : Interpreter.in(environment, prefix);
  }

  private @Nullable Interpreter onPath(Path programs, Path root) {
    Path prefix = Objects.requireNonNullElse(programs.getParent(), programs);
    if (programs.endsWith("shims")) {
      return ofPyenv(prefix, root);
    }
    return disk.isFile(prefix.resolve("pyvenv.cfg"))
        ? Interpreter.in(environment, prefix)
        : Interpreter.behind(environment, programs, -1);
  }

  private @Nullable Interpreter ofPyenv(Path pyenv, Path root) {
    String version = host.variables().getOrDefault("PYENV_VERSION", "");
    version = version.isEmpty() ? firstLine(root.resolve(".python-version")) : version;
    version = version.isEmpty() ? firstLine(pyenv.resolve("version")) : version;
    Path chosen = null;
    for (Path each : disk.list(pyenv.resolve("versions"), version)) {
      chosen = (each.getFileName() + ".").startsWith(version + ".") ? each : chosen;
    }
    return chosen == null ? null : Interpreter.in(environment, chosen);
  }

  /** Poetry names an environment NAME-HASH-pyVERSION, after a hash of the project's path. */
  private @Nullable Interpreter ofPoetry(Path project) {
    for (Path store :
        List.of(
            place("POETRY_VIRTUALENVS_PATH", ".cache/pypoetry/virtualenvs"),
            place("POETRY_CACHE_DIR", "Library/Caches/pypoetry").resolve("virtualenvs"),
            place("XDG_CACHE_HOME", ".cache").resolve("pypoetry/virtualenvs"),
            place("LOCALAPPDATA", "AppData/Local").resolve("pypoetry/Cache/virtualenvs"))) {
      for (Path each : disk.list(store, "")) {
        if (String.valueOf(each.getFileName()).contains("-" + poetryHash(project) + "-py")) {
          return Interpreter.in(environment, each);
        }
      }
    }
    return null;
  }

  static String poetryHash(Path project) {
    boolean ignoresCase = project.getFileSystem().getSeparator().equals("\\");
    String path = ignoresCase ? project.toString().toLowerCase(Locale.ROOT) : project.toString();
    byte[] hash = Hashing.sha256().hashString(path, StandardCharsets.UTF_8).asBytes();
    return Base64.getUrlEncoder().encodeToString(hash).substring(0, 8);
  }

  /** Pipenv writes the project's path into its environment. */
  private @Nullable Interpreter ofPipenv(Path project) {
    for (Path store :
        List.of(
            place("WORKON_HOME", ".virtualenvs"),
            place("XDG_DATA_HOME", ".local/share").resolve("virtualenvs"))) {
      for (Path each : disk.list(store, "")) {
        if (firstLine(each.resolve(".project")).equals(project.toString())) {
          return Interpreter.in(environment, each);
        }
      }
    }
    return null;
  }

  private Path place(String variable, String belowHome) {
    return Objects.requireNonNullElse(host.path(variable), host.home().resolve(belowHome));
  }

  private String firstLine(Path file) {
    String text = disk.isFile(file) ? disk.consult(file) : null;
    return text == null ? "" : text.lines().findFirst().orElse("").strip();
  }
}
