package dev.coppice.server.language.php;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.PathProbe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the {@code autoload} sections of some packages say about where their classes lie. */
final class Autoload {
  /** For each PSR-4 prefix, with its last backslash, the folders of its classes. */
  private final Map<String, List<Path>> psr4 = new HashMap<>();

  /** For each PSR-0 prefix, the folders below which a class's whole name is its path. */
  private final Map<String, List<Path>> psr0 = new TreeMap<>();

  private final List<Path> files = new ArrayList<>();

  void add(Path root, JsonObject section) {
    addPrefixes(root, JsonFile.object(section, "psr-4"), psr4);
    addPrefixes(root, JsonFile.object(section, "psr-0"), psr0);
    files.addAll(paths(root, section.get("files")));
  }

  /** The files that are loaded at the start, which is how functions are. */
  List<Path> files() {
    return files;
  }

  /** The paths at which an autoloader looks for a class, in order. */
  List<Path> classPaths(String name) {
    return pathsOf(name, ".php");
  }

  /** Whether a PSR-4 prefix other than the empty one starts a name. */
  boolean claims(String name) {
    return psr4.keySet().stream().anyMatch(prefix -> !prefix.isEmpty() && name.startsWith(prefix));
  }

  /** The folders that may hold a namespace's classes. The name is empty or ends in a backslash. */
  List<Path> folders(String namespace) {
    return pathsOf(namespace, "");
  }

  /** The next parts of the prefixes that lie inside a namespace. */
  Stream<String> innerNamespaces(String namespace) {
    return Stream.concat(psr4.keySet().stream(), psr0.keySet().stream())
        .filter(prefix -> prefix.startsWith(namespace))
        .map(prefix -> prefix.substring(namespace.length()))
        .filter(rest -> rest.contains("\\"))
        .map(rest -> rest.substring(0, rest.indexOf('\\')));
  }

  private List<Path> pathsOf(String name, String ending) {
    List<Path> paths = new ArrayList<>();
    for (int end = name.length(); end >= 0; end--) {
      if (end == 0 || name.charAt(end - 1) == '\\') {
        addBelow(
            psr4.getOrDefault(name.substring(0, end), List.of()),
            name.substring(end) + ending,
            paths);
      }
    }
    int last = name.lastIndexOf('\\') + 1;
    String spelt = name.substring(0, last) + name.substring(last).replace('_', '\\') + ending;
    psr0.forEach(
        (prefix, folders) -> addBelow(name.startsWith(prefix) ? folders : List.of(), spelt, paths));
    return paths;
  }

  private static void addBelow(List<Path> folders, String written, List<Path> paths) {
    for (Path folder : folders) {
      Path path = PathProbe.joinWritten(folder, written);
      if (path != null) {
        paths.add(path);
      }
    }
  }

  private static void addPrefixes(Path root, JsonObject prefixes, Map<String, List<Path>> table) {
    for (String prefix : prefixes.keySet()) {
      table
          .computeIfAbsent(prefix, unused -> new ArrayList<>())
          .addAll(paths(root, prefixes.get(prefix)));
    }
  }

  private static List<Path> paths(Path root, @Nullable JsonElement written) {
    List<Path> paths = new ArrayList<>();
    JsonFile.strings(written).forEach(each -> addBelow(List.of(root), each, paths));
    return paths;
  }
}
