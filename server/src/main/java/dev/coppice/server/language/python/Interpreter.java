package dev.coppice.server.language.python;

import com.google.common.base.Splitter;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Environment;
import dev.coppice.server.resolve.PathProbe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An installed Python or a virtual environment, as its folders show it. It is never run.
 *
 * @param prefix its top folder
 * @param minor the N of Python 3.N
 * @param standard the folder with the standard library's sources, if there is one
 * @param sites the folders into which packages are installed, in the order in which it searches
 */
record Interpreter(Path prefix, int minor, @Nullable Path standard, List<Path> sites) {
  /** The version that is assumed where nothing tells it. */
  static final int USUAL_MINOR = 14;

  private static final Pattern VERSION = Pattern.compile("(?<![\\d.])3\\.(\\d{1,3})");

  /** Whether a folder is a virtual environment or one of conda's. */
  static boolean isEnvironment(Disk disk, Path folder) {
    return disk.isFile(folder.resolve("pyvenv.cfg")) || disk.isFolder(folder.resolve("conda-meta"));
  }

  /** The environment or installation in a folder, if there is one. */
  static @Nullable Interpreter in(Environment environment, Path prefix) {
    Disk disk = environment.disk();
    Path file = prefix.resolve("pyvenv.cfg");
    if (!disk.isFile(file)) {
      return installed(environment, prefix, -1);
    }
    Map<String, String> settings = new HashMap<>();
    for (String line : Objects.requireNonNullElse(disk.consult(file), "").lines().toList()) {
      List<String> pair = Splitter.on('=').limit(2).trimResults().splitToList(line);
      settings.put(pair.get(0), pair.get(pair.size() - 1));
    }
    int minor =
        minorIn(settings.getOrDefault("version", settings.getOrDefault("version_info", "")));
    List<Path> sites = new ArrayList<>();
    for (Path lib : libraryFolders(disk, prefix, minor)) {
      if (disk.isFolder(lib.resolve("site-packages"))) {
        sites.add(lib.resolve("site-packages"));
        minor = minor < 0 ? minorOf(lib) : minor;
      }
    }
    Path home = PathProbe.join(prefix, settings.getOrDefault("home", ""));
    Interpreter base = home == null ? null : behind(environment, home, minor);
    if (base != null && "true".equalsIgnoreCase(settings.get("include-system-site-packages"))) {
      sites.addAll(base.sites);
    }
    return new Interpreter(
        prefix, minor < 0 ? USUAL_MINOR : minor, base == null ? null : base.standard, sites);
  }

  /** The installation whose program is in a folder, of one version or with -1 of any. */
  static @Nullable Interpreter behind(Environment environment, Path programs, int minor) {
    for (String name : List.of("python3." + minor, "python3", "python", "python.exe")) {
      Path program = environment.disk().real(programs.resolve(name));
      Path folder = program == null ? null : program.getParent();
      if (program != null && folder != null) {
        Path prefix = folder.endsWith("bin") ? folder.resolveSibling("") : folder;
        Interpreter found = installed(environment, prefix, minor < 0 ? minorOf(program) : minor);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private static @Nullable Interpreter installed(Environment environment, Path prefix, int wanted) {
    Disk disk = environment.disk();
    for (Path lib : libraryFolders(disk, prefix, wanted)) {
      if (disk.isFile(lib.resolve("os.py"))) {
        int minor = Math.max(wanted, minorOf(lib));
        String versioned = "lib/python3." + minor;
        List<Path> sites =
            new ArrayList<>(
                List.of(
                    environment.host().home().resolve(".local/" + versioned + "/site-packages"),
                    // Debian's and Fedora's places.
                    prefix.resolve("local/" + versioned + "/dist-packages"),
                    prefix.resolve("local/" + versioned + "/site-packages"),
                    prefix.resolve("lib/python3/dist-packages"),
                    lib.resolve("site-packages"),
                    prefix.resolve(versioned + "/site-packages")));
        sites.removeIf(site -> !disk.isFolder(site));
        return new Interpreter(prefix, minor < 0 ? USUAL_MINOR : minor, lib, sites);
      }
    }
    return null;
  }

  /** The folders such as {@code lib/python3.12}, the newest first, and then that of Windows. */
  private static List<Path> libraryFolders(Disk disk, Path prefix, int minor) {
    List<Path> folders = new ArrayList<>(disk.list(prefix.resolve("lib"), "python3."));
    folders.addAll(disk.list(prefix.resolve("lib"), "pypy3."));
    folders.addAll(disk.list(prefix.resolve("lib64"), "python3."));
    folders.removeIf(folder -> minor >= 0 && minorOf(folder) != minor);
    folders.sort(Comparator.comparingInt(folder -> -minorOf(folder)));
    folders.add(prefix.resolve("Lib"));
    return folders;
  }

  private static int minorOf(Path path) {
    return minorIn(String.valueOf(path.getFileName()));
  }

  /** The N of the first 3.N in a text, or -1. */
  static int minorIn(String text) {
    Matcher version = VERSION.matcher(text);
    return version.find() ? Integer.parseInt(version.group(1)) : -1;
  }
}
