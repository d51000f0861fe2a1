package dev.coppice.server.language.php;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.gson.JsonObject;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What the workspace's {@code composer.json} and {@code composer.lock} files say. Immutable. */
final class Composer {
  private final Autoload autoload = new Autoload();

  /** For each prefix, the installed package that has it. */
  private final Map<String, String> packages = new HashMap<>();

  /** The names of the workspace's packages. */
  private final Set<String> own = new HashSet<>();

  /** By the folder of a manifest, the packages that it needs and whose prefixes are unknown. */
  private final SetMultimap<Path, String> unmapped = HashMultimap.create();

  /** Likewise the prefixes of the packages that it locks. */
  private final SetMultimap<Path, String> prefixes = HashMultimap.create();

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
        own.add(JsonFile.string(manifest.root(), "name"));
        for (String table : lock == null ? List.of("require", "require-dev") : List.<String>of()) {
          unmapped.putAll(manifest.folder(), JsonFile.object(manifest.root(), table).keySet());
        }
        for (JsonObject locked : Vendor.packagesIn(lock)) {
          JsonObject mapped = JsonFile.object(JsonFile.object(locked, "autoload"), "psr-4");
          prefixes.putAll(manifest.folder(), mapped.keySet());
          if (mapped.isEmpty()) {
            unmapped.put(manifest.folder(), JsonFile.string(locked, "name"));
          }
        }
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

  /** The same if only the project can have the class; none if another package may. */
  List<Path> ownPathsOf(String name, List<Path> foldersAround) {
    if (!autoload.claims(name)) {
      return List.of();
    }
    String vendor = name.split("\\\\", 2)[0].toLowerCase(Locale.ROOT);
    boolean shared =
        foldersAround.stream()
                .flatMap(folder -> prefixes.get(folder).stream())
                .anyMatch(prefix -> !prefix.isEmpty() && name.startsWith(prefix))
            || foldersAround.stream()
                .flatMap(folder -> unmapped.get(folder).stream())
                .anyMatch(each -> !own.contains(each) && isNamedAfter(each, vendor));
    return shared ? List.of() : pathsOf(name);
  }

  private static boolean isNamedAfter(String required, String vendor) {
    return required.replace("-", "").startsWith(vendor + "/")
        || required.contains("/" + vendor + "-");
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
