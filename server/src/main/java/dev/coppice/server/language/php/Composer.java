package dev.coppice.server.language.php;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the workspace's {@code composer.json} and {@code composer.lock} files say. Immutable. */
final class Composer {
  /** For each PSR-4 prefix, with its last backslash, the folders of its classes. */
  private final Map<String, List<Path>> folders = new HashMap<>();

  /** For each prefix, the installed package that has it. */
  private final Map<String, String> packages = new HashMap<>();

  private final List<Problem> problems = new ArrayList<>();

  Composer(Snapshot layout) {
    for (Path path : layout.projectFiles()) {
      JsonFile manifest = path.endsWith("composer.json") ? JsonFile.read(layout, path) : null;
      if (manifest != null) {
        addFolders(manifest, "autoload");
        addFolders(manifest, "autoload-dev");
        if (manifest.problem() != null) {
          problems.add(manifest.problem());
        }
        JsonFile lock = JsonFile.read(layout, path.resolveSibling("composer.lock"));
        if (lock != null) {
          addPackages(lock.root().get("packages"));
          addPackages(lock.root().get("packages-dev"));
        }
      }
    }
  }

  List<Problem> problems() {
    return problems;
  }

  /** The paths at which an autoloader looks for a class. */
  List<Path> pathsOf(String name) {
    List<Path> paths = new ArrayList<>();
    for (int end = name.length(); end >= 0; end--) {
      if (end == 0 || name.charAt(end - 1) == '\\') {
        for (Path folder : folders.getOrDefault(name.substring(0, end), List.of())) {
          Path path = PathProbe.join(folder, name.substring(end).replace('\\', '/') + ".php");
          if (path != null) {
            paths.add(path);
          }
        }
      }
    }
    return paths;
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

  private void addFolders(JsonFile manifest, String section) {
    JsonObject prefixes = JsonFile.object(JsonFile.object(manifest.root(), section), "psr-4");
    for (String prefix : prefixes.keySet()) {
      for (String written : JsonFile.strings(prefixes.get(prefix))) {
        Path folder = PathProbe.join(manifest.folder(), written);
        if (folder != null) {
          folders.computeIfAbsent(prefix, unused -> new ArrayList<>()).add(folder);
        }
      }
    }
  }

  private void addPackages(@Nullable JsonElement list) {
    for (JsonElement each : list instanceof JsonArray array ? array : new JsonArray()) {
      if (each instanceof JsonObject locked) {
        for (String prefix :
            JsonFile.object(JsonFile.object(locked, "autoload"), "psr-4").keySet()) {
          packages.putIfAbsent(prefix, JsonFile.string(locked, "name"));
        }
      }
    }
  }
}
