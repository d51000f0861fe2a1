package dev.coppice.server.query.uses;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.project.Subprojects;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Symbols;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a word may mean, as a path or as the dotted name of a module or a class. It
 * goes by the word's last parts, so it needs no search path. For one thread.
 */
final class FileNames {
  private static final CharMatcher SEPARATOR = CharMatcher.anyOf("./\\:$@");
  private static final Splitter PARTS = Splitter.on(SEPARATOR).omitEmptyStrings();
  private static final int MOST_PARTS = 4;

  private final Subprojects subprojects;
  private final Snapshot snapshot;

  /** By the last parts of their names, and then by path. */
  private final Map<String, NavigableMap<String, Path>> files = new HashMap<>();

  private final Map<String, NavigableMap<String, Path>> folders = new HashMap<>();
  private final Set<Path> sourceFolders = new HashSet<>();

  /** By path without the ending, and by folder for the file that stands for one. */
  private final ListMultimap<Path, Path> modules = ArrayListMultimap.create();

  /** The last part of every key, with which most words are ruled out. */
  private final Set<String> lastParts = new HashSet<>();

  FileNames(Subprojects subprojects, Collection<Path> paths) {
    this.subprojects = subprojects;
    this.snapshot = subprojects.inventory().snapshot();
    paths.forEach(this::add);
  }

  private void add(Path path) {
    List<String> parts = PARTS.splitToList(snapshot.relative(path));
    put(files, parts, path);
    String name = Inventory.nameOf(path);
    SourceFile file = snapshot.file(path);
    Language language = file != null ? file.language() : Language.ofFileName(name);
    Path folder = Inventory.folderOf(path);
    modules.put(path, path);
    if (language == null || !name.contains(".")) {
      return;
    }
    List<String> bare = parts.subList(0, parts.size() - 1);
    String stem = name.substring(0, name.lastIndexOf('.'));
    put(files, bare, path);
    modules.put(folder.resolve(stem), path);
    if (language.has(Feature.RUNS_ON_LOAD) && language.has(Feature.PATH_IMPORTS)) {
      // Code names what the compiler makes of it.
      put(files, Stream.concat(bare.stream(), Stream.of("js")).toList(), path);
      modules.put(folder.resolve(stem + ".js"), path);
    }
    if (language.namesItsFolder(stem)) {
      put(files, bare.subList(0, bare.size() - 1), path);
      modules.put(folder, path);
    }
    for (Path at = folder; !snapshot.relative(at).isEmpty() && sourceFolders.add(at); ) {
      put(folders, PARTS.splitToList(snapshot.relative(at)), at);
      at = Inventory.folderOf(at);
    }
    if (file != null && !file.summary().packageName().isEmpty()) {
      addTypes(file);
    }
  }

  /** A type's package need not be its folder, nor its name its file's. */
  private void addTypes(SourceFile file) {
    Symbols symbols = file.summary().symbols();
    for (int row = 0; row < symbols.count(); row++) {
      if (symbols.kind(row).isType() && symbols.container(row) < 0) {
        String name = file.summary().packageName() + "." + symbols.names().get(row);
        put(files, PARTS.splitToList(name), file.path());
      }
    }
  }

  private void put(Map<String, NavigableMap<String, Path>> table, List<String> parts, Path path) {
    for (int count = 2; count <= Math.min(MOST_PARTS, parts.size()); count++) {
      String key = String.join("/", parts.subList(parts.size() - count, parts.size()));
      table.computeIfAbsent(key, unused -> new TreeMap<>()).put(path.toString(), path);
      lastParts.add(parts.get(parts.size() - 1));
    }
  }

  /** The files that a word in a file may mean. What follows a file's name is a member of it. */
  Collection<Path> files(Path user, String word) {
    if (SEPARATOR.matchesNoneOf(word)) {
      return List.of();
    }
    Path near = word.contains("/") ? beside(user, word) : null;
    if (near != null && modules.containsKey(near)) {
      return modules.get(near);
    }
    List<String> parts = PARTS.splitToList(word);
    for (int end = parts.size(); end >= 2; end--) {
      Collection<Path> found = find(files, user, parts.subList(0, end));
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  /** The folders of source that a word names, up to its first wildcard. */
  Collection<Path> folders(Path user, String word) {
    String plain = word.replaceFirst("[^/]*\\*.*|[^/.]*\\$$", "");
    if (SEPARATOR.matchesAllOf(plain)) {
      return word.matches("\\.?/.*[*$].*|\\./") ? List.of(Inventory.folderOf(user)) : List.of();
    }
    for (Path base : List.of(user, Inventory.folderOf(user), subprojects.home(user).resolve("."))) {
      Path near = beside(base, CharMatcher.is('.').trimTrailingFrom(plain));
      if (near != null && sourceFolders.contains(near)) {
        return List.of(near);
      }
    }
    return find(folders, user, PARTS.splitToList(plain));
  }

  private static @Nullable Path beside(Path user, String word) {
    return PathProbe.join(Inventory.folderOf(user), CharMatcher.anyOf("/\\").trimLeadingFrom(word));
  }

  private Collection<Path> find(
      Map<String, NavigableMap<String, Path>> table, Path user, List<String> parts) {
    if (parts.isEmpty() || !lastParts.contains(parts.get(parts.size() - 1))) {
      return List.of();
    }
    for (int count = Math.min(MOST_PARTS, parts.size()); count >= 2; count--) {
      NavigableMap<String, Path> found =
          table.get(String.join("/", parts.subList(parts.size() - count, parts.size())));
      if (found != null) {
        return nearest(user, found);
      }
    }
    return List.of();
  }

  /** Those in the user's own package, if it has any. */
  Collection<Path> nearest(Path user, NavigableMap<String, Path> namesakes) {
    Collection<Path> own = Inventory.below(namesakes, subprojects.home(user));
    return own.isEmpty() ? namesakes.values() : own;
  }
}
