package dev.coppice.server.language.php;

import com.google.gson.JsonObject;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the workspace's {@code composer.json} and {@code composer.lock} files say. Immutable. */
final class Composer {
  private final Autoload autoload = new Autoload();

  /** For each prefix, the installed package that has it. */
  private final Map<String, String> packages = new HashMap<>();

  private final List<Problem> problems = new ArrayList<>();

  Composer(Snapshot layout) {
    for (Path path : layout.projectFiles()) {
      JsonFile manifest = path.endsWith("composer.json") ? JsonFile.read(layout, path) : null;
      if (manifest != null) {
        autoload.add(manifest.folder(), JsonFile.object(manifest.root(), "autoload"));
        autoload.add(manifest.folder(), JsonFile.object(manifest.root(), "autoload-dev"));
        if (manifest.problem() != null) {
          problems.add(manifest.problem());
        }
        JsonFile lock = JsonFile.read(layout, path.resolveSibling("composer.lock"));
        Vendor.packagesIn(lock).forEach(this::addPackage);
      }
    }
  }

  List<Problem> problems() {
    return problems;
  }

  /** The paths at which an autoloader looks for a class. */
  List<Path> pathsOf(String name) {
    return autoload.classPaths(name);
  }

  /** The locked package that has a name; else its vendor's namespace, or PHP itself. */
  String packageOf(String name) {
    for (int end = name.lastIndexOf('\\'); end > 0; end = name.lastIndexOf('\\', end - 1)) {
      String locked = packages.get(name.substring(0, end + 1));
      if (locked != null) {
        return locked;
      }
    }
    return name.indexOf('\\') < 0 ? "php" : name.substring(0, name.indexOf('\\'));
  }

  private void addPackage(JsonObject locked) {
    for (String prefix : JsonFile.object(JsonFile.object(locked, "autoload"), "psr-4").keySet()) {
      packages.putIfAbsent(prefix, JsonFile.string(locked, "name"));
    }
  }
}
